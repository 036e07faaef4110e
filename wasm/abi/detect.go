package abi

// Detect holds the detection tables. cue/detect_schema.cue documents every field.
type Detect struct {
	// MinorShare is the percentage of the primary language's files that another needs to be named.
	MinorShare    int                         `json:"minorShare"`
	Folders       map[string]FolderRule       `json:"folders"`
	Generated     []string                    `json:"generated"`
	Projections   []string                    `json:"projections"`
	Languages     map[string]LanguageDef      `json:"languages"`
	Ecosystems    map[string]Ecosystem        `json:"ecosystems"`
	Frameworks    map[string]Framework        `json:"frameworks"`
	Traits        map[string]map[string]Trait `json:"traits"`
	Kinds         map[string]CommandKind      `json:"kinds"`
	TaskRunners   map[string]TaskRunner       `json:"taskRunners"`
	Watchers      map[string]Watcher          `json:"watchers"`
	Idle          []string                    `json:"idle"`
	CI            CI                          `json:"ci"`
	Writers       map[string]Writer           `json:"writers,omitempty"`
	Lookups       []string                    `json:"lookups,omitempty"`
	Recursive     []string                    `json:"recursive,omitempty"`
	Orchestrators []string                    `json:"orchestrators,omitempty"`
	Shells        []string                    `json:"shells,omitempty"`
	Setup         *SetupRules                 `json:"setup,omitempty"`
	Gates         *GateRules                  `json:"gates,omitempty"`
	Boilerplate   []string                    `json:"boilerplate,omitempty"`
	Bundles       []string                    `json:"bundles,omitempty"`
	Instructions  *Instructions               `json:"instructions,omitempty"`
	// Commands corrects what was detected, by package path and kind. An empty command removes it.
	Commands map[string]map[string]string `json:"commands,omitempty"`
}

// Row is what the entries of every extensible table share. Rows are tried by order, then by name.
type Row struct {
	Enabled bool `json:"enabled"`
	Order   int  `json:"order"`
}

// Rank returns the row itself, so that generic code can sort any table.
func (r Row) Rank() Row { return r }

// The roles of a folder.
const (
	FolderExcluded = "excluded"
	FolderRootOnly = "excludedAtRoot"
	FolderOutput   = "output"
	FolderFixture  = "fixture"
	FolderSample   = "sample"
	FolderAssets   = "assets"
	FolderTest     = "test"
	FolderSource   = "source"
)

// FolderRule gives a role to folders by name.
type FolderRule struct {
	Row
	Role      string   `json:"role"`
	Names     []string `json:"names"`
	Beside    string   `json:"beside,omitempty"`
	NotBeside string   `json:"notBeside,omitempty"`
	Unless    []string `json:"unless,omitempty"`
}

// LanguageDef says which files are written in a language.
type LanguageDef struct {
	Row
	Extensions []string `json:"extensions"`
	Shared     []string `json:"shared,omitempty"`
	Syntax     string   `json:"syntax,omitempty"`
	Tests      []string `json:"tests,omitempty"`
	Auxiliary  bool     `json:"auxiliary,omitempty"`
	// Lookalike, if set, tells the files of another kind that share an extension.
	Lookalike *Lookalike `json:"lookalike,omitempty"`
}

// Lookalike says which files are opened, and how those start that are not of the language.
type Lookalike struct {
	Files  []string `json:"files"`
	Starts []string `json:"starts"`
}

// Instructions says where people state commands for coding agents.
type Instructions struct {
	Files    []string `json:"files"`
	Warnings []string `json:"warnings"`
}

// Signal is a fact about a package. All the fields that are set must hold.
type Signal struct {
	File         string `json:"file,omitempty"`
	Contains     string `json:"contains,omitempty"`
	Dep          string `json:"dep,omitempty"`
	Key          string `json:"key,omitempty"`
	Prefix       string `json:"prefix,omitempty"`
	Extension    string `json:"extension,omitempty"`
	MemberScript string `json:"memberScript,omitempty"`
	Tests        bool   `json:"tests,omitempty"`
	Members      bool   `json:"members,omitempty"`
	Inherited    bool   `json:"inherited,omitempty"`
	InMembers    bool   `json:"inMembers,omitempty"`
	Source       string `json:"source,omitempty"`
	Lacks        string `json:"lacks,omitempty"`
}

// Ecosystem is a family of manifests and of the tools that read them.
type Ecosystem struct {
	Row
	Languages         []string                          `json:"languages,omitempty"`
	Manifests         map[string]ManifestRule           `json:"manifests"`
	Tools             map[string]Tool                   `json:"tools"`
	Scripts           map[string]string                 `json:"scripts,omitempty"`
	Programs          []string                          `json:"programs,omitempty"`
	Commands          map[string]map[string]CommandRule `json:"commands,omitempty"`
	Outermost         bool                              `json:"outermost,omitempty"`
	Assets            bool                              `json:"assets,omitempty"`
	Fallback          bool                              `json:"fallback,omitempty"`
	NeedsDependencies bool                              `json:"needsDependencies,omitempty"`
	BuildFiles        []string                          `json:"buildFiles,omitempty"`
}

// ManifestRule says how to read the files that fit its key.
type ManifestRule struct {
	Row
	Format    string   `json:"format"`
	Companion bool     `json:"companion,omitempty"`
	NotBeside string   `json:"notBeside,omitempty"`
	Dev       bool     `json:"dev,omitempty"`
	Below     string   `json:"below,omitempty"`
	Mentions  []string `json:"mentions,omitempty"`
	Joins     bool     `json:"joins,omitempty"`
}

// Tool is a build system or package manager.
type Tool struct {
	Row
	Label      string            `json:"label,omitempty"`
	Manifests  []string          `json:"manifests,omitempty"`
	Declared   []Signal          `json:"declared,omitempty"`
	Locks      []string          `json:"locks,omitempty"`
	When       []Signal          `json:"when,omitempty"`
	Default    bool              `json:"default,omitempty"`
	Exec       string            `json:"exec,omitempty"`
	Wrapper    string            `json:"wrapper,omitempty"`
	Run        string            `json:"run,omitempty"`
	Short      map[string]string `json:"short,omitempty"`
	Separator  string            `json:"separator,omitempty"`
	GroupFlags map[string]string `json:"groupFlags,omitempty"`
}

// CommandRule is a command that a package supports when one of the signals holds.
type CommandRule struct {
	Row
	Run       string   `json:"run"`
	Member    string   `json:"member,omitempty"`
	Tools     []string `json:"tools,omitempty"`
	When      []Signal `json:"when,omitempty"`
	CI        []string `json:"ci,omitempty"`
	OnlyCI    bool     `json:"onlyCI,omitempty"`
	Keep      []string `json:"keep,omitempty"`
	KeepPaths bool     `json:"keepPaths,omitempty"`
	Otherwise string   `json:"otherwise,omitempty"`
	Switches  []string `json:"switches,omitempty"`
	// KeepValues are the flags to take over from CI together with the word that follows.
	KeepValues []string `json:"keepValues,omitempty"`
}

// Framework says how to tell that a package is built on a framework.
type Framework struct {
	Row
	Ecosystem string   `json:"ecosystem,omitempty"`
	Deps      []string `json:"deps,omitempty"`
	Files     []string `json:"files,omitempty"`
	When      []Signal `json:"when,omitempty"`
	Leads     bool     `json:"leads,omitempty"`
}

// Trait says how to tell that a package has one value of a trait.
type Trait struct {
	Row
	Ecosystem string   `json:"ecosystem,omitempty"`
	Runs      []string `json:"runs,omitempty"`
	Deps      []string `json:"deps,omitempty"`
	When      []Signal `json:"when,omitempty"`
	Path      bool     `json:"path,omitempty"`
	Additive  bool     `json:"additive,omitempty"`
}

// CommandKind says which scripts and targets do one job, such as testing.
type CommandKind struct {
	Row
	Names       []string `json:"names"`
	CINames     []string `json:"ciNames,omitempty"`
	NotNames    []string `json:"notNames,omitempty"`
	Avoid       []string `json:"avoid,omitempty"`
	Files       []string `json:"files,omitempty"`
	LongRunning bool     `json:"longRunning,omitempty"`
	ReadOnly    bool     `json:"readOnly,omitempty"`
	// Others do not do the job, whatever script they stand in. Loose scripts do it if they make one of the calls.
	Others Scripts `json:"others,omitzero"`
	Loose  Scripts `json:"loose,omitzero"`
}

// Scripts are patterns of scripts' names, and the calls that go with them.
type Scripts struct {
	Names []string `json:"names,omitempty"`
	Calls []string `json:"calls,omitempty"`
}

// TaskRunner is a file of named tasks that belongs to no ecosystem.
type TaskRunner struct {
	Row
	Files  []string `json:"files"`
	Format string   `json:"format"`
	Run    string   `json:"run"`
}

// Watcher is a command, named by its key, that keeps running unless told otherwise.
type Watcher struct {
	Row
	Unless []string `json:"unless"`
	Add    string   `json:"add"`
}

// Writer says how to tell that a command changes files.
type Writer struct {
	Row
	Calls      []string `json:"calls,omitempty"`
	With       []string `json:"with,omitempty"`
	Unless     []string `json:"unless,omitempty"`
	When       []Signal `json:"when,omitempty"`
	Add        string   `json:"add,omitempty"`
	LastResort bool     `json:"lastResort,omitempty"`
}

// Action says which command a CI action runs.
type Action struct {
	Run       string   `json:"run"`
	Inputs    []string `json:"inputs,omitempty"`
	Otherwise string   `json:"otherwise,omitempty"`
}

// CI says where to find the commands that continuous integration runs.
type CI struct {
	Files      []string          `json:"files"`
	NotFiles   []string          `json:"notFiles"`
	Keys       []string          `json:"keys"`
	Setup      []string          `json:"setup"`
	Scoping    []string          `json:"scoping"`
	ValueFlags []string          `json:"valueFlags"`
	Actions    map[string]Action `json:"actions,omitempty"`
	Negations  []string          `json:"negations,omitempty"`
}
