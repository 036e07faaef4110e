package proof

import (
	"context"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/proof/change"
	"example.com/runner/runtime/internal/proof/testrun"
	"example.com/runner/wasm/shell"
)

// Fingerprint identifies the working tree, so that evidence can be told to be stale.
type Fingerprint struct {
	config  *Config
	sources *sources
	// code covers all but the documents, and read the documents that code reads. read is slow to find.
	code, read string
	documents  []string
}

// TakeFingerprint needs only the config's Disk, Filter, Scan and Affected.
func TakeFingerprint(ctx context.Context, config *Config) (*Fingerprint, error) {
	scan, err := config.Scan(ctx)
	if err != nil {
		return nil, err
	}
	return newFingerprint(config, readSources(config.Disk, scan, config.Filter, 0)), nil
}

func newFingerprint(config *Config, current *sources) *Fingerprint {
	f := &Fingerprint{config: config, sources: current}
	var code []string
	for _, name := range current.files {
		if config.Filter.Rules.IsDocument(name) && !config.Testing.IsCode(name) {
			f.documents = append(f.documents, name)
		} else {
			code = append(code, name, current.hashes[name])
		}
	}
	f.code = change.Digest(code...)
	return f
}

// Sources is the digest of all the sources.
func (f *Fingerprint) Sources() string { return f.sources.digest }

// Tested is the digest of the sources that a command can depend on. It is empty if that may be all of them.
func (f *Fingerprint) Tested(ctx context.Context, command testrun.Command) (string, error) {
	words := strings.Fields(command.Run)
	readsCode := func(gate string) bool { return shell.Find(words, gate) != nil }
	codeGate := len(shell.Split(command.Run)) == 1 && slices.ContainsFunc(f.config.Filter.Rules.CodeGates, readsCode)
	if command.Kind != testKind && !codeGate {
		return "", nil
	}
	err := f.readDocuments(ctx)
	return f.code + f.read, err
}

func (f *Fingerprint) readDocuments(ctx context.Context) error {
	if f.read != "" {
		return nil
	}
	var read []string
	if len(f.documents) > 0 {
		found, err := f.config.Affected(ctx, f.documents)
		if err != nil {
			return err
		}
		for _, document := range found.Documents {
			read = append(read, document.Path, f.sources.hashes[document.Path])
		}
	}
	f.read = change.Digest(read...)[:8]
	return nil
}

// Holds says whether evidence with these two digests is of the working tree.
func (f *Fingerprint) Holds(ctx context.Context, sources, tested string) bool {
	if sources == f.Sources() {
		return true
	}
	// Where the documents cannot be looked at, the evidence is stale, and verify meets the error.
	return strings.HasPrefix(tested, f.code) && f.readDocuments(ctx) == nil && tested == f.code+f.read
}
