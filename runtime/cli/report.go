package cli

import (
	"fmt"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/commands/prove"
	"example.com/runner/runtime/internal/pipeline/facts"
	"example.com/runner/runtime/internal/proof/verdict"
)

// reportLines is the most that a run of the repository's commands prints, since an agent pays for each line.
const reportLines = 60

// report gathers what such a run has to say, and prints as much as fits.
type report struct {
	*cli
	announced int
	// listed keeps a name that several tasks share from being said for each.
	listed map[string]bool
	lines  []reportLine
}

// reportLine is dropped before any of a lower rank.
type reportLine struct {
	text string
	rank int
}

func (c *cli) newReport() *report { return &report{cli: c, listed: map[string]bool{}} }

// announce shows a command before it runs.
func (r *report) announce(run prove.Run) {
	shown := strings.TrimSpace(run.Task + " $ " + inFolder(run.Command, run.Dir))
	if run.Where != "" {
		shown += "  (" + run.Where + ")"
	}
	// Trials repeat a command many times.
	if run.Where != "" && r.listed[shown] {
		return
	}
	r.listed[shown] = true
	r.announced++
	fmt.Fprintln(r.errOut, shown)
}

func (r *report) add(rank int, format string, args ...any) {
	const widest = 240
	text := []rune(fmt.Sprintf(format, args...))
	if rank > 0 && len(text) > widest {
		text = append(text[:widest-1], '…')
	}
	r.lines = append(r.lines, reportLine{string(text), rank})
}

func (r *report) heading(format string, args ...any) { r.add(0, format, args...) }

// addList gives each of the first names a line, and counts the rest.
func (r *report) addList(what string, names []string) {
	const most = 10
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return r.listed[what+name] })
	for _, name := range names {
		r.listed[what+name] = true
	}
	for i, name := range names[:min(most, len(names))] {
		r.add(2+i, "  %s: %s", what, line(name))
	}
	if len(names) > most {
		r.add(2, "  %s: %d more, which --json lists", what, len(names)-most)
	}
}

func (r *report) addOutput(output string) {
	const most = 15
	lines := strings.FieldsFunc(output, func(c rune) bool { return c == '\n' })
	for _, text := range lines[max(0, len(lines)-most):] {
		r.add(4, "  | %s", text)
	}
}

var redWords = map[string]string{
	"seen":     "red, then green",
	"replay":   "red on the base, then green",
	"new-code": "does not build on the base, then green",
}

func (r *report) addProof(proof *facts.Proof, failures []verdict.Failure) {
	const messageLines, frames = 8, 4
	for i, failure := range failures {
		r.add(1+i, "  failed: %s", line(failure.Name))
		lines := strings.FieldsFunc(failure.Message, func(c rune) bool { return c == '\n' })
		for n, text := range lines[:min(messageLines, len(lines))] {
			r.add(1+2*i+n, "    | %s", text)
		}
		if len(lines) > messageLines {
			r.add(1+2*i+messageLines, "    | …")
		}
		if len(failure.Frames) > 0 {
			r.add(1+2*i, "    at %s", line(strings.Join(failure.Frames[:min(frames, len(failure.Frames))], ", ")))
		}
	}
	byWords := map[string][]string{}
	for _, test := range proof.Tests {
		words := map[string]string{"skipped": "skipped", "not-run": "did not run"}[test.Status]
		if test.Status == "passed" {
			words = redWords[test.Red]
		}
		byWords[words] = append(byWords[words], inFile(test.Name, test.File))
	}
	for _, words := range []string{redWords["seen"], redWords["replay"], redWords["new-code"], "skipped", "did not run"} {
		r.addList(words, byWords[words])
	}
	var findings, vanished []string
	for _, finding := range proof.NewFindings {
		findings = append(
			findings,
			strings.TrimSuffix(fmt.Sprintf("%s:%d", finding.Path, finding.Line), ":0")+": "+finding.Message,
		)
	}
	for _, test := range proof.Vanished {
		vanished = append(vanished, vanishedWords(test))
	}
	if proof.NoReplay == "" {
		r.addList("new", findings)
	} else {
		r.addList("finding", findings)
	}
	r.addList("no longer runs", vanished)
	r.addList("failing already", proof.OldFailures)
	r.addList("flaky", proof.Flaky)
	r.addList("changed test", proof.Altered)
	if proof.OldFindings > 0 {
		r.add(2, "  the base has %s already", count(proof.OldFindings, "finding"))
	}
}

func inFile(name, file string) string {
	if file == "" || file == "." {
		return name
	}
	return name + " in " + file
}

func vanishedWords(test facts.VanishedTest) string {
	if test.Reason == "" {
		return fmt.Sprintf("%s (%s)", inFile(test.Name, test.File), test.How)
	}
	return fmt.Sprintf("%s (%s: %s)", inFile(test.Name, test.File), test.How, test.Reason)
}

func (r *report) addRewrite(rewrite *verdict.Rewrite) {
	if rewrite == nil {
		return
	}
	r.addList("changed", rewrite.Changed)
	r.addList("created", rewrite.Created)
	r.addList("too large to have been kept", rewrite.Lost)
	if rewrite.Saved != "" {
		r.heading("  To put back what they held, run this in the workspace's root: tar -xmf %s", rewrite.Saved)
	}
	r.add(1, `  To name another command, put in .runner/policy.cue, for example: detect: commands: ".": lint: "…"`)
}

// print drops the lines of the highest ranks until the rest fit, and ends with the log and the last lines.
func (r *report) print(log string, last ...string) {
	const least, notices = 20, 3
	if log != "" {
		last = slices.Insert(last, 0, "Log: "+log)
	}
	room, dropped := max(least, reportLines-r.announced-len(last)-notices), 0
	for len(r.lines) > room {
		worst := 0
		for i, l := range r.lines {
			if l.rank >= r.lines[worst].rank {
				worst = i
			}
		}
		r.lines = slices.Delete(r.lines, worst, worst+1)
		dropped++
	}
	for _, l := range r.lines {
		r.printf("%s\n", l.text)
	}
	if dropped > 0 {
		r.printf("  (%s left out; --json has them)\n", count(dropped, "line"))
	}
	for _, text := range last {
		r.printf("%s\n", text)
	}
}
