package detect

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/shell"
)

// filesSearched bounds how many files a signal's pattern makes us open.
const filesSearched = 8

// evidence is where a fact was seen.
type evidence struct {
	file string
	line int
	// dependency is set if the fact is that the package has it.
	dependency *manifest.Dependency
	// found is the name, less its extension, of the file that a signal's pattern led to.
	found string
}

func (e evidence) String() string { return e.file + ":" + strconv.Itoa(e.line) }

// anySignal returns the evidence of the first signal that holds.
func (s *scanner) anySignal(p *pkg, signals []abi.Signal) (evidence, bool) {
	for _, signal := range signals {
		if !p.fits(signal) {
			continue
		}
		for holder := p; holder != nil; holder = holder.workspace {
			if seen, ok := s.lookUp(holder, signal); ok {
				return seen, true
			}
			if !signal.Inherited {
				break
			}
		}
		for i := 0; signal.InMembers && i < len(p.members); i++ {
			if seen, ok := s.lookUp(p.members[i], signal); ok {
				return seen, true
			}
		}
	}
	return evidence{}, false
}

// fits tests the parts of a signal that are about the package's files and members.
func (p *pkg) fits(signal abi.Signal) bool {
	if signal.Tests && !p.hasTests || signal.Members && len(p.members) == 0 ||
		signal.Extension != "" && !p.extensions[signal.Extension] {
		return false
	}
	if signal.MemberScript == "" {
		return true
	}
	for _, member := range p.members {
		if member.hasScript(signal.MemberScript) {
			return true
		}
	}
	return false
}

// lookUp tests the parts of a signal that have a place. The most telling one is the evidence.
func (s *scanner) lookUp(p *pkg, signal abi.Signal) (seen evidence, ok bool) {
	seen, ok = evidence{file: p.manifests[0].Path, line: 1}, true
	if p.manifest != "" {
		seen.file = p.manifest
	}
	// The dependency is the cheapest part to test, and spares the search for files.
	var declared evidence
	if signal.Dep != "" {
		if declared, ok = p.findDependency(signal.Dep, true); !ok {
			return evidence{}, false
		}
	}
	switch {
	case strings.HasPrefix(signal.File, "**/"):
		seen, ok = s.findFile(s.filesBelow(p.folder, signal.File), signal.Contains, signal.Lacks)
	case signal.File != "":
		seen, ok = s.findFile(s.matching(p.folder.path, signal.File), signal.Contains, signal.Lacks)
	case signal.Source != "":
		seen, ok = s.findFile(p.sourcesNamed(signal.Source), signal.Contains, signal.Lacks)
	}
	found := strings.TrimSuffix(path.Base(seen.file), path.Ext(seen.file))
	if ok && signal.Key != "" {
		seen, ok = p.findKey(signal.Key, signal.Prefix)
	}
	if ok && signal.Dep != "" {
		seen = declared
	}
	seen.found = found
	return seen, ok
}

// filesBelow returns the first few files at any depth that fit a pattern, and are not among tests.
func (s *scanner) filesBelow(f *folder, pattern string) (files []string) {
	prefix := strings.TrimPrefix(f.path+"/", "./")
	ending := pattern[strings.LastIndexAny(pattern, "*?]/")+1:]
	first, _ := slices.BinarySearch(s.tree.Files, prefix)
	for _, file := range s.tree.Files[first:] {
		if !strings.HasPrefix(file, prefix) || len(files) == filesSearched {
			break
		}
		if !strings.HasSuffix(file, ending) || !glob.Match(pattern, file[len(prefix):]) {
			continue
		}
		if home := s.folder(path.Dir(file)); !home.excluded && !home.test {
			files = append(files, file)
		}
	}
	return files
}

func (p *pkg) sourcesNamed(pattern string) []string {
	var files []string
	for _, file := range p.sources {
		if !file.Test && glob.Match(pattern, path.Base(file.Path)) {
			files = append(files, file.Path)
		}
	}
	return files
}

// findFile returns the first of the files that holds the one text, and not the other. Either may be empty.
func (s *scanner) findFile(files []string, contains, lacks string) (evidence, bool) {
	for _, file := range files[:min(len(files), filesSearched)] {
		if contains == "" && lacks == "" {
			return evidence{file: file, line: 1}, true
		}
		text, _ := s.tree.Read(file) // an unreadable file is listed as skipped
		if at := strings.Index(text, contains); at >= 0 && (lacks == "" || !strings.Contains(text, lacks)) {
			return evidence{file: file, line: 1 + strings.Count(text[:min(at+1, len(text))], "\n")}, true
		}
	}
	return evidence{}, false
}

func (p *pkg) findKey(key, prefix string) (evidence, bool) {
	for _, m := range p.manifests {
		if node := m.Document.Find(key); node != nil && strings.HasPrefix(strings.ToLower(node.Value), strings.ToLower(prefix)) {
			return evidence{file: m.Path, line: node.Line}, true
		}
	}
	return evidence{}, false
}

func (p *pkg) findDependency(pattern string, devCounts bool) (evidence, bool) {
	for _, m := range p.declaring {
		for i := range m.Dependencies {
			dependency := &m.Dependencies[i]
			if (devCounts || !dependency.Dev) && shell.Match([]string{pattern}, dependency.Name) {
				return evidence{file: m.Path, line: dependency.Line, dependency: dependency}, true
			}
		}
	}
	return evidence{}, false
}

func (p *pkg) hasScript(name string) bool {
	for _, m := range p.manifests {
		for _, script := range m.Scripts {
			if script.Name == name {
				return true
			}
		}
	}
	return false
}
