package abi

// GateRules mirror #DetectGates, which documents every field.
type GateRules struct {
	Kinds       map[string]GateKind `json:"kinds"`
	Events      []string            `json:"events"`
	EveryChange []string            `json:"everyChange"`
	NotKeys     []string            `json:"notKeys"`
	NotJobs     []string            `json:"notJobs"`
	Launchers   []string            `json:"launchers"`
	Avoid       []string            `json:"avoid"`
}

// GateKind is one kind of check that CI may run, such as that of the format.
type GateKind struct {
	Row
	Names []string          `json:"names"`
	Tools map[string]string `json:"tools"`
}
