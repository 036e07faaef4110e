package landmine

import (
	"path"
	"strings"

	"github.com/kballard/go-shellquote"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/manifest"
	"example.com/runner/wasm/internal/matcher"
)

// script is a command that the repository defines.
type script struct {
	name, body string
	// run is how to call it, in folder.
	run, folder string
	evidence    string
}

func (s *search) readScripts() {
	add := func(m *manifest.Manifest, runner string) {
		for _, found := range m.Scripts {
			s.scripts = append(s.scripts, script{
				name: found.Name, body: found.Body, run: runner + " " + shellquote.Join(found.Name), folder: path.Dir(m.Path),
				evidence: (&matcher.Place{Path: m.Path, Line: found.Line}).String(),
			})
		}
	}
	for _, p := range s.project.Packages {
		for _, m := range p.Manifests {
			if name := path.Base(m.Path); name == "package.json" || name == "composer.json" {
				add(m, p.Tool+" run")
			}
		}
	}
	for _, runner := range [...][3]string{
		{"[Mm]akefile", "make", "make"}, {"[Jj]ustfile", "just", "just"}, {"Taskfile.y*ml", "taskfile", "task"},
	} {
		for _, place := range s.finder.Find([]abi.Sign{{Config: runner[:1]}}) {
			parsed, _ := manifest.Parse(runner[1], place.Path, s.finder.Text(place.Path)) // a broken file has no scripts
			add(parsed, runner[2])
		}
	}
}

// call says what to run, and where.
func (c *script) call() string {
	if c.folder == "." {
		return matcher.Quote(c.run)
	}
	return matcher.Quote(c.run) + " in " + matcher.Quote(c.folder+"/")
}

func (c *script) covers(file string) bool {
	return c.folder == "." || strings.HasPrefix(file, c.folder+"/")
}

// scriptNamed returns the script nearest above a file whose name fits a pattern, or nil.
func (s *search) scriptNamed(patterns []string, file string) *script {
	var best *script
	for i := range s.scripts {
		if c := &s.scripts[i]; c.covers(file) && glob.Any(patterns, c.name) && (best == nil || len(c.folder) > len(best.folder)) {
			best = c
		}
	}
	return best
}
