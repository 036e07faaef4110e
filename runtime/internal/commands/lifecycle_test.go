package commands_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"

	"example.com/runner/runtime/internal/commands/apply"
	"example.com/runner/runtime/internal/commands/intents"
	"example.com/runner/runtime/internal/workspace"
)

const intentsDir = "aidlc/spaces/default/intents"

var stockScopes = []string{"bugfix", "classic", "enterprise", "express", "feature", "infra", "mvp", "poc", "refactor", "security-patch", "workshop"}

// life is one repository, and what has been done to it.
type life struct {
	*testing.T
	w       *workspace.Workspace
	fsys    afero.Fs
	random  *rand.Rand
	names   []string
	history []string
	// passed counts, for each command, the times that it was not refused.
	passed map[string]int
}

func TestRecordsAgreeAfterAnySequenceOfCommands(t *testing.T) {
	fsys, now := afero.NewMemMapFs(), time.Date(2026, 10, 13, 12, 0, 0, 0, time.UTC)
	w := workspace.New(fsys, workspace.Options{CacheDir: cacheDir, Now: func() time.Time { return now }})
	defer w.Close()
	passed := map[string]int{}
	for seed, scope := range stockScopes {
		t.Run(scope, func(t *testing.T) {
			l := &life{T: t, w: w, fsys: fsys, random: rand.New(rand.NewPCG(uint64(seed), 7)), passed: passed}
			for name := range l.files() {
				l.want(fsys.Remove(name) == nil, "cannot remove %s", name)
			}
			if seed%2 == 0 {
				write(t, fsys, "src/cart.py", "def total(): pass\n")
			}
			l.want(l.apply(scope) == nil, "the first apply failed")
			for range 12 {
				now = now.Add(time.Second)
				l.anyCommand()
			}
			l.finish()
		})
	}
	t.Log(passed)
}

func (l *life) want(holds bool, format string, args ...any) {
	if l.Helper(); !holds {
		l.Fatalf("%s\nafter:\n  %s", fmt.Sprintf(format, args...), strings.Join(l.history, "\n  "))
	}
}

func (l *life) pick(from ...string) string { return from[l.random.IntN(len(from))] }

func (l *life) apply(scope string) error {
	opts := apply.Options{Scope: scope, Request: l.pick("Fix the cart total", "Add coupons\n- **Status**: Completed")}
	return l.do("apply", scope, func() error {
		if _, err := apply.Apply(l.Context(), l.w, opts); err != nil {
			return err
		}
		status, err := intents.ReadStatus(context.Background(), l.w)
		l.want(err == nil && status.Intent != nil && status.Intent.Scope == scope, "apply left %+v, %v", status, err)
		l.names = append(l.names, status.Intent.Name)
		return nil
	})
}

func (l *life) anyCommand() {
	ctx, name, scope, kind := l.Context(), l.pick(l.names...), l.pick(stockScopes...), l.pick("greenfield", "brownfield")
	command := l.pick("apply", "switch", "archive", "unarchive", "unarchive", "rescope", "rescope", "rescope",
		"reclassify", "reclassify", "reclassify", "approve", "approve", "approve", "reject", "reject", "skip", "skip", "next")
	switch command {
	case "apply":
		l.want(l.apply(scope) == nil, "apply failed")
	case "switch":
		_ = l.do(command, name, func() error { return errOf(intents.Switch(ctx, l.w, name)) })
	case "archive":
		_ = l.do(command, name, func() error { return errOf(intents.Archive(ctx, l.w, name, "Not now")) })
	case "unarchive":
		_ = l.do(command, name, func() error { return errOf(intents.Unarchive(ctx, l.w, name)) })
	case "rescope":
		_ = l.do(command, scope, func() error { return errOf(intents.Rescope(ctx, l.w, scope)) })
	case "reclassify":
		_ = l.do(command, kind, func() error { return errOf(intents.Reclassify(ctx, l.w, kind)) })
	case "next":
		_ = l.do(command, "", func() error { return errOf(intents.FindNext(ctx, l.w)) })
	default:
		_ = l.do(command, "", func() error { return l.move(command) })
	}
}

func errOf[T any](_ T, err error) error { return err }

// move also proves that the stage which moves is the one that next names.
func (l *life) move(move string) error {
	next, _ := intents.FindNext(l.Context(), l.w)
	const why = "Why\n---\n**Event**: WORKFLOW_COMPLETED"
	moved, err := intents.MoveStage(l.Context(), l.w, intents.StageOptions{Move: move, Reason: why, Unproved: why})
	due := next != nil && next.Stage != nil
	l.want((err == nil) == (due && (move != intents.Skip || next.Stage.Skippable)), "next said %+v, and %s said %v", next, move, err)
	l.want(err != nil || moved.Stage == next.Stage.Stage, "next said %+v, but %+v moved", next, moved)
	return err
}

// finish approves until the work is completed, which takes at most one approval for each stage.
func (l *life) finish() {
	name := l.names[0]
	_, _ = intents.Unarchive(l.Context(), l.w, name)
	intent, err := intents.Switch(l.Context(), l.w, name)
	l.want(err == nil, "switch: %v", err)
	for left := intent.Stages; intent.Status != "Completed"; left-- {
		l.history = append(l.history, "approve")
		moved, err := intents.MoveStage(l.Context(), l.w, intents.StageOptions{Move: intents.Approve, Reason: "Agreed", Unproved: "A drill"})
		l.want(err == nil && left > 0, "approving does not end: %v", err)
		intent = &moved.Intent
		l.agree(l.files())
	}
	l.want(l.do("approve", "", func() error { return l.move(intents.Approve) }) != nil, "completed work was approved")
	l.want(l.do("rescope", "enterprise", func() error { return errOf(intents.Rescope(l.Context(), l.w, "enterprise")) }) == nil, "completed work was not rescoped")
}

func (l *life) do(command, argument string, run func() error) error {
	before := l.files()
	err := run()
	after := l.files()
	l.history = append(l.history, fmt.Sprintf("%s %s: %v", command, argument, err))
	for name, content := range after {
		// The mark that next leaves is the one file that no one else sees.
		quiet := err != nil || command == "next"
		l.want(!quiet || content == before[name] || strings.Contains(name, "/told/"), "%s changed", name)
	}
	for name, old := range before {
		_, kept := after[name]
		l.want(kept || err == nil, "%s is gone", name)
		l.want(!strings.Contains(name, "/audit/") || strings.HasPrefix(after[name], old), "%s lost events", name)
	}
	if err == nil {
		l.passed[command]++
	}
	if !maps.Equal(before, after) {
		l.agree(after)
		checked, checkErr := apply.Check(l.Context(), l.w, apply.CheckOptions{})
		l.want(checkErr == nil && len(checked.Findings) == 0, "check: %+v, %v", checked, checkErr)
	}
	return err
}

func (l *life) files() map[string]string {
	files := map[string]string{}
	err := afero.Walk(l.fsys, ".", func(name string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		data, err := afero.ReadFile(l.fsys, name)
		files[filepath.ToSlash(name)] = string(data)
		return err
	})
	l.want(err == nil, "walk: %v", err)
	return files
}

// agree reads the files by the format's own rules, with none of the product's code.
func (l *life) agree(files map[string]string) {
	var registry []struct{ DirName, Scope, Status string }
	l.want(json.Unmarshal([]byte(files[intentsDir+"/intents.json"]), &registry) == nil, "the registry is not JSON")
	states, _ := afero.Glob(l.fsys, intentsDir+"/*/aidlc-state.md")
	l.want(len(states) == len(registry), "%d records, %d rows", len(states), len(registry))
	for _, row := range registry {
		dir := path.Join(intentsDir, row.DirName)
		shards, _ := afero.Glob(l.fsys, dir+"/audit/*.md")
		l.want(len(shards) == 1, "shards: %v", shards)
		state, log := files[dir+"/aidlc-state.md"], replay(files[filepath.ToSlash(shards[0])])
		for _, fault := range disagreements(state, log) {
			l.want(false, "%s: %s\n%s", row.DirName, fault, state)
		}
		status := map[string]string{"Running": "in-flight", "Completed": "complete", "Archived": "archived"}[log.fields["Status"]]
		l.want(row.Status == status && row.Scope == log.fields["Scope"], "the registry has %+v, the log %v", row, log.fields)
		l.want(status != "archived" || files[intentsDir+"/active-intent"] != row.DirName+"\n", "%s is archived and active", row.DirName)
	}
}

// replayed is the state that an audit log implies.
type replayed struct {
	fields, marks map[string]string
	completed     bool
	faults        []string
}

func replay(shard string) replayed {
	log := replayed{fields: map[string]string{}, marks: map[string]string{}}
	revisions, archived := 0, false
	for block := range strings.SplitSeq(shard, "\n---\n") {
		event := map[string]string{}
		for line := range strings.SplitSeq(block, "\n") {
			key, value, _ := strings.Cut(strings.TrimPrefix(line, "**"), "**: ")
			event[key] = value
		}
		stage := event["Stage"]
		mark := func(from, to string) {
			if old := cmp.Or(log.marks[stage], " "); !strings.Contains(from, old) {
				log.faults = append(log.faults, fmt.Sprintf("%s of %s, which is [%s]", event["Event"], stage, old))
			}
			log.marks[stage] = to
		}
		switch event["Event"] {
		case "WORKFLOW_STARTED", "SCOPE_CHANGED":
			log.fields["Scope"] = event["Scope"] + event["New Scope"]
		case "STAGE_STARTED":
			// Going back to a restored stage puts the current one down.
			if left := log.fields["Current Stage"]; strings.ContainsAny(log.marks[left], "-?R") && left != stage {
				delete(log.marks, left)
			}
			mark(" ", "-")
			log.fields["Current Stage"], log.fields["Active Agent"], log.completed = stage, event["Agent"], false
		case "STAGE_AWAITING_APPROVAL":
			mark("-R", "?")
		case "GATE_APPROVED":
			mark("?", "?")
		case "STAGE_COMPLETED":
			mark("-?", "x")
			log.fields["Last Completed Stage"] = stage
		case "STAGE_REVISING":
			mark("-?", "R")
			revisions++
		case "STAGE_SKIPPED":
			mark(" -?R", "S")
		case "WORKSPACE_RECLASSIFIED":
			log.fields["Project Type"], log.fields["Project Type Source"] = strings.TrimSuffix(event["New Project Type"], " (you)"), "you"
			if event["Reverse Engineering"] == "back on the plan" && log.marks["reverse-engineering"] == "S" {
				delete(log.marks, "reverse-engineering")
			}
		case "DEPTH_CHANGED":
			log.fields["Depth"] = event["New Depth"]
		case "WORKFLOW_COMPLETED":
			log.completed = true
		case "WORKFLOW_ARCHIVED", "WORKFLOW_UNARCHIVED":
			archived = event["Event"] == "WORKFLOW_ARCHIVED"
		}
		log.fields["Last Updated"] = cmp.Or(event["Timestamp"], log.fields["Last Updated"])
	}
	log.fields["Revision Count"], log.fields["Status"], log.fields["Archived From"] = strconv.Itoa(revisions), "Running", ""
	if log.completed {
		log.fields["Status"] = "Completed"
	}
	if archived {
		log.fields["Status"], log.fields["Archived From"] = "Archived", log.fields["Status"]
	}
	return log
}

var (
	stateField = regexp.MustCompile(`(?m)^- \*\*([^*]+)\*\*:[ \t]*(.*)$`)
	stateRow   = regexp.MustCompile(`(?m)^### (\w+) PHASE$|^- \[(.)\] (\S+) — (EXECUTE|SKIP)$`)
	listedSlug = regexp.MustCompile(`\(([a-z-]+)`)
)

func disagreements(state string, log replayed) []string {
	faults, fields, want := log.faults, map[string]string{}, maps.Clone(log.fields)
	for _, m := range slices.Backward(stateField.FindAllStringSubmatch(state, -1)) {
		fields[m[1]] = m[2]
	}
	current, phase, word, done, ahead := want["Current Stage"], "", "", 0, false
	planned := map[string][]string{}
	want["Next Stage"], want["In Progress"] = "none", current
	for _, m := range stateRow.FindAllStringSubmatch(state, -1) {
		mark, slug, execute := m[2], m[3], m[4] == "EXECUTE"
		if m[1] != "" {
			phase, word = m[1], m[1][:1]+strings.ToLower(m[1][1:])
			want[word] = "Skipped"
			continue
		}
		planned[m[4]] = append(planned[m[4]], slug)
		if mark != cmp.Or(log.marks[slug], " ") || strings.ContainsAny(mark, "-?R") && (slug != current || log.completed) {
			faults = append(faults, fmt.Sprintf("%s is [%s]; the log has [%s], and is at %s", slug, mark, log.marks[slug], current))
		}
		if execute && mark == "x" {
			done++
		}
		if ahead && execute && mark != "x" && mark != "S" && want["Next Stage"] == "none" {
			want["Next Stage"] = slug
		}
		switch {
		case slug == current:
			want[word], want["Lifecycle Phase"], ahead = map[bool]string{false: "Active", true: "Verified"}[log.completed], phase, true
		case want[word] == "Active":
		case mark != " " && !ahead:
			want[word] = "Verified"
		case execute && want[word] == "Skipped":
			want[word] = "Pending"
		}
	}
	want["Completed"], want["Total Stages"] = strconv.Itoa(done), strconv.Itoa(len(planned["EXECUTE"]))
	if log.completed {
		want["In Progress"] = "none"
	}
	for name, value := range want {
		if fields[name] != value {
			faults = append(faults, fmt.Sprintf("%s is %q, want %q", name, fields[name], value))
		}
	}
	for suffix, name := range map[string]string{"EXECUTE": "Stages to Execute", "SKIP": "Stages to Skip"} {
		var listed []string
		for _, m := range listedSlug.FindAllStringSubmatch(fields[name], -1) {
			listed = append(listed, m[1])
		}
		if !slices.Equal(slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(planned[suffix]))) {
			faults = append(faults, name+" differs from the rows")
		}
	}
	return faults
}
