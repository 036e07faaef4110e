package record

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/runtime/internal/pipeline/policy"
	"example.com/runner/wasm/abi"
)

// Intent is a piece of work to open a record for. Its empty settings come from the scope and the scan.
type Intent struct {
	Slug         string
	Request      string
	ScopeName    string
	Scope        policy.Scope
	Plan         Plan
	Scan         *abi.Scan
	Depth        string
	TestStrategy string
	ProjectType  string
}

func (in Intent) projectType() (name, source string) {
	if in.ProjectType != "" {
		return title(in.ProjectType), byUser
	}
	return title(in.Scan.ProjectType), byScan
}

// Create carries out the three initialization stages and starts the first stage after them.
func (s *Space) Create(in Intent) (*Record, error) {
	if _, err := s.Records(); err != nil {
		return nil, err
	}
	taken, err := s.Files.List(s.IntentsDir())
	if err != nil {
		return nil, err
	}
	base := s.Now.Format("060102") + "-" + in.Slug
	r := &Record{Name: base, space: s, slug: in.Slug, repos: in.Scan.Repos}
	for n := 2; slices.Contains(taken, r.Name); n++ {
		r.Name = base + "-" + strconv.Itoa(n)
	}
	s.records = append(s.records, r)

	// The space's memory folder is AI-DLC's to make: it fills only one that is absent.
	s.Files.Mkdir(s.dir() + "/knowledge")
	s.Files.Mkdir(s.dir() + "/codekb")
	var folders []string
	for _, phase := range policy.Phases {
		if len(in.Plan.inPhase(phase).executed()) > 0 {
			folders = append(folders, phase)
		}
	}
	folders = append(folders, "verification")
	for _, folder := range folders {
		s.Files.Mkdir(r.Path(folder))
	}
	s.Files.Write(r.Path(descriptionFile), append(rawJSON(cmp.Or(in.Request, noDescription)), '\n'))

	r.State = parseState([]byte(newState(in, s.timestamp())))
	r.logCreation(in, folders)
	return r, r.Save()
}

func (r *Record) logCreation(in Intent, folders []string) {
	request := "/aidlc " + cmp.Or(in.Request, in.ScopeName)
	initial, stack := in.Plan.inPhase(policy.Phases[0]), StackOf(in.Scan)
	first, total := in.Plan.executed()[len(initial)], len(in.Plan.executed())
	scanned := title(in.Scan.ProjectType)
	projectType, source := in.projectType()
	stage := func(stage Planned, details, event string, fields ...string) {
		r.log("STAGE_STARTED", "Stage", stage.Slug, "Agent", stage.Agent)
		r.log(event, fields...)
		r.log("STAGE_COMPLETED", "Stage", stage.Slug, "Details", details)
	}

	r.log("WORKFLOW_STARTED", "Scope", in.ScopeName, "Request", request, "Repos", strings.Join(in.Scan.Repos, ", "))
	r.log("PHASE_STARTED", "Phase", policy.Phases[0], "Stage count", strconv.Itoa(len(initial)), "Scope", in.ScopeName)
	for _, phase := range policy.Phases {
		if !slices.Contains(folders, phase) {
			r.log("PHASE_SKIPPED", "Phase", phase, "Scope", in.ScopeName, "Reason", "scope "+in.ScopeName+" excludes "+phase)
		}
	}

	made := "Made the folders " + strings.Join(folders, ", ")
	stage(initial[0], made, "WORKSPACE_SCAFFOLDED", "Request", request, "Details", made)

	submodules, details := "", "Deterministic rule-based scan"
	if len(in.Scan.Submodules) > 0 {
		submodules = fmt.Sprintf("%d declared, %d uninitialized", len(in.Scan.Submodules), len(uninitialized(in.Scan)))
	}
	if stack.Submodules != "" {
		details += "; " + stack.Submodules
	}
	stage(initial[1], fmt.Sprintf("Classified %s; languages=%s; frameworks=%s", scanned, stack.Languages, stack.Frameworks),
		"WORKSPACE_SCANNED", "Project Type", scanned, "Languages", stack.Languages, "Frameworks", stack.Frameworks,
		"Build System", stack.BuildSystem, "Nested Root", strings.Join(in.Scan.NestedRoots, ", "),
		"Submodules", submodules, "Details", details)

	stage(initial[2], fmt.Sprintf("State initialized: %s scope, %d stages, routing to %s", in.ScopeName, total, first.Slug),
		"WORKSPACE_INITIALISED", "Request", request, "Project Type", projectType,
		"Project Type Source", source, "Scope", in.ScopeName,
		"Languages", stack.Languages, "Frameworks", stack.Frameworks, "Build System", stack.BuildSystem,
		"Details", fmt.Sprintf("%d stages in scope, routing to %s", total, first.Slug))

	r.logBoundary(policy.Phases[0], first.Phase)
	r.log("STAGE_STARTED", "Stage", first.Slug, "Agent", first.Agent)
}

func (r *Record) logBoundary(from, to string) {
	finished, _ := r.State.Count()
	r.log("PHASE_COMPLETED", "From phase", from, "To phase", to, "Stages completed", strconv.Itoa(finished))
	r.log("PHASE_VERIFIED", "Phase boundary", from+" → "+to)
	r.log("PHASE_STARTED", "Phase", to, "Scope", r.State.Get("Scope"))
}
