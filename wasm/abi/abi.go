// Package abi holds the JSON messages that a host and the scanner module exchange.
//
// The module is a WASI command. Its first argument is the operation, the request arrives on
// stdin, the reply leaves on stdout, and the tree is mounted read-only at [Mount]. On failure it
// exits 1 and writes the cause to stderr. Within one [Version], fields are only ever added.
//
// [Operations] lists the stable operations. An empty request stands for {}.
// The other operations, and their messages, serve package runtime and may change in any release.
package abi

// Version is the version of the messages. A request may leave it out; every reply states it.
const Version = 1

// Mount is where the module looks for the tree.
const Mount = "/repo"

// Operation is a stable operation, with an empty value of each of its messages.
// A request's field with the tag abi:"required" must be given, and a reply's with abi:"nullable" may be null.
type Operation struct {
	Name           string
	Request, Reply any
}

// Operations lists the stable operations.
func Operations() []Operation {
	return []Operation{
		{"scan", ScanRequest{}, Scan{}},
		{"map", MapRequest{}, CodeMap{}},
		{"graph", GraphRequest{}, Graph{}},
		{"locate", LocateRequest{}, Located{}},
		{"affected", AffectedRequest{}, Affected{}},
		{"outline", OutlineRequest{}, Outline{}},
		{"hunks", HunksRequest{}, Hunks{}},
		{"merge", MergeRequest{}, Merged{}},
	}
}

// Tree is the part of a request that says how to read the mounted tree. Its zero value works.
type Tree struct {
	Version int `json:"version,omitempty"`
	// Ignore holds the ignore rules that lie outside the mount, weakest first.
	Ignore []IgnoreFile `json:"ignore,omitempty"`
	// Detect replaces the detection tables that the module was built with.
	Detect *Detect `json:"detect,omitempty"`
	// Limits replaces the limits that the module was built with.
	Limits *Limits `json:"limits,omitempty"`
}

// IgnoreFile is a file of git ignore rules that the module cannot reach.
type IgnoreFile struct {
	// Prefix leads from the folder that the rules apply to down to the mount; empty if they are one.
	Prefix string `json:"prefix,omitempty"`
	Text   string `json:"text"`
}

// Limits bound the work on one tree.
type Limits struct {
	// FileBytes is the largest file that is read. A larger one is skipped and named.
	FileBytes int `json:"fileBytes"`
	// Files is the most files that a tree may hold, ignored ones aside. A larger tree is refused.
	Files int `json:"files"`
	// Depth is the deepest folder that is entered. A deeper one is skipped and named.
	Depth int `json:"depth"`
}
