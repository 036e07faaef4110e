package detect

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/shell"
)

// readingForm returns the flags that keep a command from writing, and what it does even with them.
func (s *scanner) readingForm(p *pkg, command words) (flags []string, remains effect) {
	if slices.Contains(s.tables.Idle, command[0]) || slices.Contains(s.tables.Lookups, command[0]) {
		return nil, reads
	}
	for _, writer := range s.writers {
		switch {
		case !s.isWriting(p, command, writer.def):
		case writer.def.Add != "":
			flags = append(flags, writer.def.Add)
		case writer.def.LastResort:
			remains = max(remains, installs)
		default:
			remains = writes
		}
	}
	return flags, remains
}

func (s *scanner) isWriting(p *pkg, command words, writer *abi.Writer) bool {
	if len(writer.Calls) > 0 && !slices.ContainsFunc(writer.Calls, command.runs) {
		return false
	}
	if len(writer.With) > 0 && !command.has(writer.With) || command.has(writer.Unless) {
		return false
	}
	if len(writer.When) == 0 {
		return len(writer.Calls)+len(writer.With) > 0
	}
	// Tools look for their configuration in the folders above, too.
	for at := p.folder.path; ; at = path.Dir(at) {
		for _, holder := range s.packagesIn(at) {
			if _, configured := s.anySignal(holder, writer.When); configured {
				return true
			}
		}
		if at == "." {
			return false
		}
	}
}

func (s *scanner) packagesIn(at string) []*pkg {
	if f := s.folders[at]; f != nil {
		return f.packages
	}
	return nil
}

func (w words) has(patterns []string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return shell.Match(patterns, word) })
}

// runs reports whether the command makes the call. An argument such as src/black names no program.
func (w words) runs(call string) bool {
	found := shell.Find(w, call)
	return found != nil && (found[0] == 0 || !strings.Contains(w[found[0]], "/") || strings.Contains(w[found[0]], "bin/"))
}

// plain takes a variable to hold the program that it is named after, as $(GO) and $(GOLANGCI_LINT) do.
func (w words) plain() words {
	plain := slices.Clone(w)
	for i, word := range plain {
		if strings.HasPrefix(word, "$") && !strings.Contains(word, "/") &&
			(strings.HasSuffix(word, ")") || strings.HasSuffix(word, "}")) {
			plain[i] = strings.ReplaceAll(strings.ToLower(strings.Trim(word, "$(){}")), "_", "-")
		}
	}
	return plain
}
