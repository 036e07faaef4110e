package replay

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"example.com/runner/runtime/internal/base/paths"
)

// confirmMaven refuses a run of some modules that would take a changed one from the local repository.
func (s *survey) confirmMaven(r *run) error {
	for _, words := range r.commands {
		at := slices.IndexFunc(words, func(word string) bool { return word == "-pl" || word == "--projects" })
		if !paths.Match([]string{"mvn", "mvnw", "mvnd"}, program(words[0])) ||
			slices.Contains(words, "-am") || slices.Contains(words, "--also-make") {
			continue
		}
		built := []string{r.dir}
		if at >= 0 && at+1 < len(words) {
			built = nil
			for selector := range strings.SplitSeq(words[at+1], ",") {
				built = append(built, s.mavenModule(r.dir, selector))
			}
		}
		for _, name := range r.changed {
			module := s.project(name, []string{"pom.xml"})
			_, below := paths.Within(r.dir, module)
			if module == "" || slices.Contains(built, module) || at < 0 && below ||
				!strings.HasPrefix(name, path.Join(module, "src/main")) {
				continue
			}
			own := readPOM(s.read(path.Join(module, "pom.xml")))
			if slices.ContainsFunc(built, func(dir string) bool {
				return slices.Contains(readPOM(s.read(path.Join(dir, "pom.xml"))).Dependencies, own.Artifact)
			}) {
				return fmt.Errorf("the tests would take %s from Maven's local repository, and not build it from %s; "+
					"run them from the parent project with -pl and -am", own.Artifact, s.shown(name))
			}
		}
	}
	return nil
}

// mavenModule returns the folder that a -pl selector names, by path or as [GROUP]:ARTIFACT.
func (s *survey) mavenModule(dir, selector string) string {
	if _, artifact, ok := strings.Cut(selector, ":"); ok {
		for folder := range s.folders {
			if readPOM(s.read(path.Join(folder, "pom.xml"))).Artifact == artifact {
				return folder
			}
		}
	}
	return path.Join(dir, selector)
}

type pom struct {
	Artifact     string   `xml:"artifactId"`
	Dependencies []string `xml:"dependencies>dependency>artifactId"`
}

func readPOM(data []byte) (p pom) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil } // names are ASCII
	_ = decoder.Decode(&p)                                                                     // Maven will say what is wrong with it
	return p
}
