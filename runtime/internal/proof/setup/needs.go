package setup

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/runner/wasm/abi"
)

// The statuses of a need.
const (
	Present      = "present"
	Missing      = "missing"
	OtherVersion = "other-version"
	Unchecked    = "unchecked"
)

// Checked is a need, checked on this machine.
type Checked struct {
	abi.Need
	Status string
	// Found is the version that is installed, if it was asked for.
	Found string
}

// Machine is where needs are looked for.
type Machine struct {
	Root  string
	Tools map[string]abi.SetupTool
	// Ask allows running a tool to learn its version.
	Ask bool
	// Defined holds the variables that the workspace's own files set.
	Defined []string
	// Python, if set, is the one that the project's environment has.
	Python string
}

// Check gives each need once. Of a tool's versions, the first counts.
func (m Machine) Check(ctx context.Context, needs []abi.Need) []Checked {
	checked := []Checked{}
	for _, need := range needs {
		if need.Kind == abi.NeedTool {
			need.Name = m.ToolName(need.Name)
		}
		at := slices.IndexFunc(checked, func(c Checked) bool { return c.Kind == need.Kind && c.Name == need.Name })
		if at < 0 {
			checked = append(checked, Checked{Need: need, Status: Unchecked})
		} else if checked[at].Version == "" && need.Version != "" {
			checked[at].Need = need
		}
	}
	for i := range checked {
		switch need := &checked[i]; need.Kind {
		case abi.NeedTool:
			need.Status, need.Found = m.checkTool(ctx, need.Need)
		case abi.NeedVariable:
			need.Status = Missing
			if _, set := os.LookupEnv(need.Name); set || slices.Contains(m.Defined, need.Name) {
				need.Status = Present
			}
		}
	}
	return checked
}

// ToolName returns the table's name for a tool, if it has one.
func (m Machine) ToolName(name string) string {
	name = strings.ToLower(name)
	for known, tool := range m.Tools {
		if slices.Contains(tool.Names, name) {
			return known
		}
	}
	return name
}

var (
	// A policy names the program, so it can be given no argument but one that asks for its version.
	question   = regexp.MustCompile(`^([\w.+-]+) (-{0,2}(?:short-)?version)$`)
	number     = regexp.MustCompile(`\d+(\.\d+)+`)
	comparison = regexp.MustCompile(`^\s*(>=|<=|==|~=|~>|[<>=^~])?\s*v?(\d+(?:\.\d+)*)(?:\.[x*])*\s*,?`)
)

func (m Machine) checkTool(ctx context.Context, need abi.Need) (status, found string) {
	ask := question.FindStringSubmatch(m.Tools[need.Name].Ask)
	if ask == nil || !m.Tools[need.Name].Enabled {
		return Unchecked, ""
	}
	if need.Name == python && m.Python != "" {
		ask[1] = m.Python
	}
	program, err := exec.LookPath(ask[1])
	switch {
	case err != nil:
		return Missing, ""
	case need.Version == "":
		return Present, ""
	case !m.Ask:
		return Unchecked, ""
	}
	found = m.version(ctx, program, ask[2])
	return judgeVersion(found, need.Version), found
}

// version is empty if the program does not say which it is.
func (m Machine) version(ctx context.Context, program, argument string) string {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, argument)
	// Version managers go by the folder, and must not fetch a version just to say which it is.
	cmd.Dir, cmd.WaitDelay = filepath.Clean(m.Root), time.Second
	cmd.Env = append(os.Environ(), "COREPACK_ENABLE_NETWORK=0", "GOTOOLCHAIN=local", "RUSTUP_AUTO_INSTALL=0")
	out, err := cmd.CombinedOutput()
	if err != nil {
		return ""
	}
	return number.FindString(string(out))
}

// judgeVersion reads the ranges that npm, Python and Composer share. Any other, such as lts/*, is unchecked.
func judgeVersion(found, wanted string) string {
	if found == "" {
		return Unchecked
	}
	status := OtherVersion
	for alternative := range strings.FieldsFuncSeq(wanted, func(r rune) bool { return r == '|' }) {
		fits := true
		for alternative != "" {
			match := comparison.FindStringSubmatch(alternative)
			if match == nil {
				break
			}
			fits, alternative = fits && satisfies(parts(found), match[1], parts(match[2])), alternative[len(match[0]):]
		}
		if alternative != "" {
			status = Unchecked
		} else if fits {
			return Present
		}
	}
	return status
}

func satisfies(have []int, operator string, want []int) bool {
	order := func(n int) int { return slices.Compare(have[:min(n, len(have))], want[:min(n, len(want))]) }
	whole := order(len(want))
	switch operator {
	case ">=":
		return whole >= 0
	case ">":
		return slices.Compare(have, want) > 0
	case "<=":
		return whole <= 0
	case "<":
		return whole < 0
	case "^":
		return whole >= 0 && order(1) == 0
	case "~":
		return whole >= 0 && order(min(2, len(want))) == 0
	case "~=", "~>":
		return whole >= 0 && order(len(want)-1) == 0
	}
	return whole == 0
}

func parts(version string) []int {
	var numbers []int
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part) // the patterns allow only digits
		numbers = append(numbers, n)
	}
	return numbers
}
