package checkout

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/runtime/internal/files/git"
)

// ClaudeMemory returns the folder in which Claude Code keeps its memory of a project, or "" if
// there is no home folder. Only the user's own settings can move it, never a file that git tracks.
func ClaudeMemory(root string) string {
	home, _ := os.UserHomeDir()
	config, name := os.Getenv("CLAUDE_CONFIG_DIR"), os.Getenv("CLAUDE_CODE_PROJECT_DIR_NAME")
	if config == "" || !regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`).MatchString(name) {
		name = projectName(mainCheckout(root))
	}
	if config == "" && home == "" {
		return ""
	} else if config == "" {
		config = filepath.Join(home, ".claude")
	}
	dir := filepath.Join(config, "projects", name, "memory")

	for _, folder := range []string{root, mainCheckout(root)} {
		local := resolved(filepath.Join(folder, ".claude", "settings.local.json"))
		if moved := memorySetting(local, home); moved != "" && untracked(local) {
			return resolved(moved)
		}
	}
	return resolved(cmp.Or(memorySetting(resolved(filepath.Join(config, "settings.json")), home), dir))
}

// memorySetting returns the folder that a settings file names, or "".
func memorySetting(file, home string) string {
	var settings struct{ AutoMemoryDirectory string }
	if text.ReadJSON([]byte(read(file)), &settings) != nil {
		return ""
	}
	if rest, ok := strings.CutPrefix(settings.AutoMemoryDirectory, "~/"); ok && home != "" {
		return filepath.Join(home, rest)
	} else if filepath.IsAbs(settings.AutoMemoryDirectory) {
		return settings.AutoMemoryDirectory
	}
	return ""
}

// untracked says whether a file is known not to have come with a checkout.
func untracked(file string) bool {
	dir, ctx := filepath.Dir(file), context.Background()
	if top(dir) == "" {
		return true
	}
	repo, _ := git.Open(ctx, dir) // without git's word, it is not known
	if repo == nil {
		return false
	}
	tracked, err := repo.TrackedAt(ctx, []string{"."})
	return err == nil && !slices.ContainsFunc(tracked, func(name string) bool {
		return strings.EqualFold(name, filepath.Base(file))
	})
}

// mainCheckout returns the checkout that a folder and all its worktrees belong to.
func mainCheckout(root string) string {
	root = resolved(root)
	checkout := top(root)
	if checkout == "" {
		return root
	}
	if common := CommonDir(checkout); filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	return checkout
}

// projectName follows Claude Code, which works on UTF-16 code units.
func projectName(path string) string {
	const longest = 200
	if goruntime.GOOS == "darwin" {
		path = norm.NFC.String(path)
	}
	var name []byte
	var hash int32
	for _, unit := range utf16.Encode([]rune(path)) {
		hash = 31*hash + int32(unit)
		if (unit|0x20 < 'a' || unit|0x20 > 'z') && (unit < '0' || unit > '9') {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	if len(name) <= longest {
		return string(name)
	}
	return string(name[:longest]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}
