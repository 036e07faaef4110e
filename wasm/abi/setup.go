package abi

// Setup says what must be done, and what must be there, before a project's tests can run.
type Setup struct {
	// Steps are in the order in which to run them.
	Steps []SetupStep `json:"steps"`
	Needs []Need      `json:"needs"`
	// Contributing is what the project's tools ask of each change, such as a changelog fragment.
	Contributing []ContributionRule `json:"contributing"`
}

// SetupStep is a package's install command, or a command that CI runs before the tests.
type SetupStep struct {
	Run      string `json:"run"`
	Dir      string `json:"dir"`
	Evidence string `json:"evidence"`
	FromCI   bool   `json:"fromCI"`
	// Manifests name the packages that it serves.
	Manifests []string `json:"manifests"`
	// Calls are the simple commands behind a script or target. They are for recognising what it does.
	Calls []string `json:"calls,omitempty"`
	// Database, if set, is the command by which the step touches a database.
	Database string `json:"database,omitempty"`
	// NotRun, if set, says why the step is only shown.
	NotRun string `json:"notRun,omitempty"`
}

// The kinds of a [Need].
const (
	NeedTool     = "tool"
	NeedSystem   = "system"
	NeedService  = "service"
	NeedVariable = "variable"
)

// Need is something that no step supplies.
type Need struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Version is a tool's version or range, as it is written.
	Version  string `json:"version,omitempty"`
	Evidence string `json:"evidence"`
	// Manifests name the packages that need it. With none, all do.
	Manifests []string `json:"manifests,omitempty"`
}

// ContributionRule is a demand on each change, in words that follow "A change needs".
type ContributionRule struct {
	// Name is its key in detect.setup.contributing, such as "changesets".
	Name     string `json:"name"`
	Text     string `json:"text"`
	Evidence string `json:"evidence"`
	// Demanded is set if CI or the guide for contributors insists on it.
	Demanded bool `json:"demanded"`
}

// SetupRules mirror #DetectSetup, which documents every field.
type SetupRules struct {
	Installs     map[string]Install          `json:"installs"`
	Groups       []string                    `json:"groups"`
	Tools        map[string]SetupTool        `json:"tools"`
	Tests        map[string][]string         `json:"tests"`
	Prepares     []string                    `json:"prepares"`
	Databases    []string                    `json:"databases"`
	NotDatabases []string                    `json:"notDatabases"`
	InstallHooks []string                    `json:"installHooks"`
	Covered      []string                    `json:"covered"`
	Checks       []string                    `json:"checks"`
	System       []string                    `json:"system"`
	Compose      []string                    `json:"compose"`
	NotVariables []string                    `json:"notVariables"`
	Contributing map[string]ContributionSign `json:"contributing"`
}

// Install is one way to install a package's dependencies.
type Install struct {
	Row
	Ecosystem    string            `json:"ecosystem"`
	Tools        []string          `json:"tools,omitempty"`
	When         []Signal          `json:"when,omitempty"`
	Run          []string          `json:"run"`
	Needs        []string          `json:"needs,omitempty"`
	GroupFlags   map[string]string `json:"groupFlags,omitempty"`
	Requirements []string          `json:"requirements,omitempty"`
	Programs     []string          `json:"programs,omitempty"`
}

// SetupTool says where a tool's version is asked for, and how to learn the one that is installed.
type SetupTool struct {
	Row
	Ask     string            `json:"ask"`
	Names   []string          `json:"names,omitempty"`
	Keys    []string          `json:"keys,omitempty"`
	Actions []string          `json:"actions,omitempty"`
	Input   string            `json:"input,omitempty"`
	AtLeast map[string]string `json:"atLeast,omitempty"`
}

// ContributionSign says how to tell that a project has a [ContributionRule].
type ContributionSign struct {
	Row
	Text     string   `json:"text"`
	When     []Signal `json:"when"`
	Demanded []Signal `json:"demanded,omitempty"`
}
