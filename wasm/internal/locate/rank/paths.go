package rank

import (
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/runner/wasm/internal/locate"
)

// A name that fits more files than this, equally well, names none of them.
const maxNamesakes = 3

// isDocument reports whether a word without an extension can name a file, as README does.
func (x *Ranker) isDocument(word string) bool {
	return slices.Contains(x.rules.Documents, strings.ToLower(word)) || len(word) > 5 && word == strings.ToUpper(word)
}

// weighPaths marks the sources that the request names, and returns the other files that it names.
func (r *Ranking) weighPaths() (others []*Candidate) {
	var trace []*Candidate
	outward := 0
	listed, resolved := map[string]int{}, map[string][]int{}
	for _, mention := range r.search.Paths {
		files, known := resolved[mention.Text]
		if !known {
			files = r.filesNamed(mention.Text)
			resolved[mention.Text] = files
		}
		for _, i := range files {
			var c *Candidate
			if file := r.files[i].Path; i < r.sources {
				c = &r.all[i]
			} else {
				if listed[file] == 0 {
					others = append(others, &Candidate{file: i})
					listed[file] = len(others)
				}
				c = others[listed[file]-1]
			}
			c.named, c.inTitle = true, c.inTitle || mention.Title
			if mention.Line == 0 {
				c.Evidence[paths] = max(c.Evidence[paths], 1/float64(len(files)))
				continue
			}
			if c.line == 0 || mention.Outward {
				c.line = mention.Line
			}
			if !r.files[i].Test {
				// The depth for now: the lowest is the innermost frame.
				if c.Evidence[frames] == 0 {
					trace = append(trace, c)
					c.Evidence[frames] = float64(len(trace))
				}
				if mention.Outward {
					outward--
					c.Evidence[frames] = float64(outward)
				}
			}
		}
		if files == nil && mention.Line == 0 {
			for _, i := range r.moduleNamed(mention.Text) {
				r.all[i].Evidence[paths] = max(r.all[i].Evidence[paths], 0.5)
			}
		}
	}
	sort.Slice(trace, func(i, j int) bool { return trace[i].Evidence[frames] < trace[j].Evidence[frames] })
	for depth, c := range trace {
		c.Evidence[frames] = 2 / float64(depth+2)
	}
	return others
}

// filesNamed returns the files whose path ends most like a written one.
func (r *Ranking) filesNamed(written string) []int {
	if base := path.Base(written); !strings.Contains(written, "/") && !strings.Contains(base, ".") && !r.isDocument(base) {
		return nil
	}
	parts := strings.Split(strings.ToLower(path.Clean(written)), "/")
	return r.closest(r.named[parts[len(parts)-1]], parts[:len(parts)-1], false)
}

// moduleNamed returns the file that a name such as shop.cart.Total or shop/cart leads to.
func (r *Ranking) moduleNamed(written string) []int {
	parts := strings.Split(strings.ReplaceAll(strings.ToLower(written), ".", "/"), "/")
	for last := min(len(parts), 16) - 1; last > 0; last-- {
		if files := r.closest(r.named["/"+parts[last]], parts[:last], true); files != nil {
			return files
		}
	}
	return nil
}

// closest picks among namesakes: by the folders written before the name, then by those that the
// request stresses elsewhere, as in "the README of the billing plugin", then the root's.
func (r *Ranking) closest(files []int, folders []string, module bool) (best []int) {
	most := 0
	for _, i := range files {
		fit := r.closeness(i, folders, module)
		if fit == 0 {
			continue
		}
		if fit > most {
			most, best = fit, nil
		}
		if fit == most {
			best = append(best, i)
		}
	}
	if len(best) > maxNamesakes {
		return nil
	}
	return best
}

// closeness scores one namesake. 0 rules it out.
func (r *Ranking) closeness(i int, folders []string, module bool) int {
	file := r.files[i].Path
	if !module && len(folders) > 0 && !mayLieIn(file, folders[len(folders)-1]) {
		return 0
	}
	same, folder := sharedFolders(file, folders, module)
	// A namesake in another folder is most likely a library's.
	if same == 0 && (module || len(folders) > 0 && folder != ".") {
		return 0
	}
	fit := 8*same + 1
	if folder == "." {
		fit += 2
	} else if len(folders) == 0 && r.search.Stresses(path.Base(folder)) {
		fit += 4
	}
	if !r.files[i].Test && !r.files[i].Sample {
		fit++
	}
	return fit
}

// mayLieIn is a quick way past most namesakes, for a trace of thousands of paths.
func mayLieIn(file, folder string) bool {
	slash := strings.LastIndexByte(file, '/')
	return slash <= 0 || slash >= len(folder) && strings.EqualFold(file[slash-len(folder):slash], folder)
}

// sharedFolders counts the last of the folders that lead to the file, and returns the folder above those.
func sharedFolders(file string, folders []string, module bool) (same int, above string) {
	above = path.Dir(file)
	if module && !strings.HasPrefix(path.Base(file), locate.Stem(file)) {
		above = path.Dir(above)
	}
	for same < len(folders) && above != "." && strings.EqualFold(path.Base(above), folders[len(folders)-1-same]) {
		same, above = same+1, path.Dir(above)
	}
	return same, above
}
