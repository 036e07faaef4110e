package install

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/lazy"
	"example.com/runner/runtime/internal/base/text"
	"example.com/runner/stages"
	"example.com/runner/wasm/abi"
)

// WorkflowPath is the file that [GitHub] installs.
const WorkflowPath = ".github/workflows/runner.yml"

// GitHub expands ${{ }} even within quotes, so only text of these forms becomes a value in the workflow.
var (
	exactVersion = lazy.MustCompile(`^\d+(\.\d+)*(\.x)?$`)
	versionRange = lazy.MustCompile(`^(([<>]=?|[~^])? ?\d+(\.[\dx*]+)*( \|\| | |$))+$`)
	plainPath    = lazy.MustCompile(`^[\w ./@+-]+$`)
	sourceURL    = lazy.MustCompile(`^https://[\w.:-]+/[\w./~%+-]+(#\w[\w./+-]*)?$`)
	sourceLine   = lazy.MustCompile(`(?m)^ +SOURCE: "(.*)"\r?$`)
)

// GitHub returns the workflow for a stack. source is runner's git URL; without one, that of the
// installed workflow stays, or else a repository variable gives it.
func GitHub(scan *abi.Scan, source string, installed []byte) (Harness, error) {
	if source != "" && !sourceURL().MatchString(source) {
		return Harness{}, fault.Usage("source= takes an https git URL with no user or password, such as %s",
			"https://example.com/runner.git#v1.0.0")
	}
	if old := sourceLine().FindSubmatch(installed); source == "" && old != nil && sourceURL().Match(old[1]) {
		source = string(old[1])
	}
	w := &workflow{Source: source, Submodules: len(scan.Submodules) > 0}
	if scan.Setup != nil {
		w.needs = scan.Setup.Needs
	}
	helpers := template.FuncMap{"quote": text.YAML}
	parsed, err := template.New("workflow").Delims("[[", "]]").Funcs(helpers).Parse(stages.GitHubWorkflow)
	if err != nil {
		return Harness{}, err
	}
	var body strings.Builder
	if err := parsed.Execute(&body, w); err != nil {
		return Harness{}, err
	}
	entries := []entry{{what: "workflow", part: digestFile{body: body.String(), commentStart: "#"}}}
	return Harness{FirstUse: w.nextSteps(), files: []file{{path: WorkflowPath, entries: entries}}}, nil
}

// workflow is what the template sees.
type workflow struct {
	Source     string
	Submodules bool
	needs      []abi.Need
	// met are the tools that the template has asked for so far.
	met []string
}

// tool is a needed tool, with the first version of each form that the project asks for.
type tool struct {
	Name, Exact, Range string
	// GoMod is the go.mod of a package that needs it.
	GoMod string
}

// Tool returns nil unless the project needs a tool, or one of those that come with it.
func (w *workflow) Tool(name string, bundled ...string) *tool {
	w.met = append(append(w.met, name), bundled...)
	var found *tool
	for _, need := range w.needs {
		if need.Kind != abi.NeedTool || need.Name != name && !slices.Contains(bundled, need.Name) {
			continue
		}
		if found = cmp.Or(found, &tool{Name: name}); need.Name == name {
			found.add(need)
		}
	}
	return found
}

func (t *tool) add(need abi.Need) {
	version := strings.Join(strings.Fields(strings.ReplaceAll(need.Version, ",", " ")), " ")
	version = strings.TrimPrefix(version, "v")
	t.Exact = cmp.Or(t.Exact, exactVersion().FindString(version))
	t.Range = cmp.Or(t.Range, versionRange().FindString(version))
	for _, manifest := range need.Manifests {
		if path.Base(manifest) == "go.mod" {
			t.GoMod = cmp.Or(t.GoMod, plainPath().FindString(manifest))
		}
	}
}

// Each returns those of the tools that the project needs.
func (w *workflow) Each(names ...string) (tools []*tool) {
	for _, name := range names {
		if found := w.Tool(name); found != nil {
			tools = append(tools, found)
		}
	}
	return tools
}

// Unmet names the needs for which the template has had no step.
func (w *workflow) Unmet() (unmet []string) {
	for _, need := range w.needs {
		isMet := need.Kind == abi.NeedTool && slices.Contains(w.met, need.Name)
		if named := need.Kind + " " + strconv.Quote(need.Name); !isMet && !slices.Contains(unmet, named) {
			unmet = append(unmet, named)
		}
	}
	return unmet
}

func (w *workflow) nextSteps() string {
	var steps []string
	if w.Source == "" {
		steps = append(steps, "Set the repository variable RUNNER_SOURCE to runner's git URL, or run this again with source=URL.")
	}
	if unmet := w.Unmet(); unmet != nil {
		steps = append(steps, "Add to the workflow what the tests need of these: "+strings.Join(unmet, ", ")+".")
	}
	return strings.Join(append(steps, `Commit the workflow, and make "prove" a required check of the branch.`), "\n")
}
