package mention

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
)

const maxName = 300

// literal reports whether a name is no pattern, variable, address or stand-in.
func (c *checker) literal(name, punctuation string) bool {
	if name == "" || len(name) > maxName || strings.Contains(name, "...") || strings.Contains(name, "path/to") {
		return false
	}
	start, last := 0, ' '
	for i, r := range name + "/" {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if !inWord && r != '/' && !strings.ContainsRune(punctuation, r) {
			return false
		}
		if !inWord || unicode.IsUpper(r) && unicode.IsLower(last) {
			if slices.Contains(c.rules.Placeholders, strings.ToLower(strings.TrimLeft(name[start:i], "/"+punctuation))) {
				return false
			}
			start = i
		}
		last = r
	}
	return true
}

// path checks a word that may be a path, seen from a folder.
func (c *checker) path(word, from string) {
	// A line number, a test's name or an anchor may follow.
	word = word[:strings.IndexAny(word+":", ":#")]
	name := strings.TrimSuffix(strings.TrimPrefix(word, "./"), "/")
	if !fs.ValidPath(name) || !c.literal(name, "._-") || c.ends(name) {
		return
	}
	first, _, nested := strings.Cut(name, "/")
	isFile, mayBePath := c.classify(word, name)
	if !mayBePath {
		return
	}
	usual := slices.Contains(c.rules.Folders.Usual, first)
	places := c.placesOf(name, from, isFile || usual || strings.HasSuffix(word, "/"))
	plainlyOurs := isFile && (usual || !nested)
	mayBeForeign := c.foreign && (strings.Count(name, "/") < 2 || !c.isFolder(path.Dir(name)))
	if (len(places) > 0 || plainlyOurs) && !mayBeForeign {
		c.gone(word, name, append(places, path.Join(from, name), name))
	}
}

// classify judges a word by its shape. name is the word without "./" and a last "/".
func (c *checker) classify(word, name string) (isFile, mayBePath bool) {
	extension := path.Ext(name)
	if !strings.Contains(name, "/") && (extension != ".sh" || word == name) {
		return false, false
	}
	isFile = extension != "" && (c.extensions[extension] || extension == ".sh")
	// Any other extension is a symbol of a package, or a kind of file that is not kept here.
	return isFile, isFile || extension == ""
}

// placesOf returns the paths that a name may mean: one for each base that has its first folder.
func (c *checker) placesOf(name, from string, surelyPath bool) []string {
	first, rest, _ := strings.Cut(name, "/")
	second, _, _ := strings.Cut(rest, "/")
	bases := []string{from, c.folder}
	for base := c.folder; base != "."; {
		base = path.Dir(base)
		bases = append(bases, base)
	}
	var places []string
	for _, base := range append(bases, c.packages...) {
		// Two bare words, as in "tools/list", are as often a route, a branch or a package.
		if c.isFolder(path.Join(base, first)) && (surelyPath || c.isFolder(path.Join(base, first, second))) {
			places = append(places, path.Join(base, name))
		}
	}
	return places
}

// gone reports a word, unless what it names may be made at one of the places. The likeliest is first.
func (c *checker) gone(word, name string, places []string) {
	if hasPart(name, c.rules.Folders.Made) {
		return
	}
	for _, place := range places {
		if c.hidden(place) || c.ignored(place) {
			return
		}
	}
	if c.wanted(word) {
		c.report("", word, c.near(places[0]))
	}
}

// link checks a link's target. A page may lie outside the tree, so its links count as plain paths.
func (c *checker) link(target string) {
	target = strings.ReplaceAll(target[:strings.IndexAny(target+"#", "#?")], "%20", " ")
	if c.page {
		for strings.HasPrefix(target, "../") {
			target = target[len("../"):]
		}
		if !strings.HasPrefix(target, "modules/") {
			c.path(target, ".")
		}
		return
	}
	// With no extension it may be a route of a site, or a page of the forge.
	if path.Ext(path.Base(target)) == "" && !strings.HasSuffix(target, "/") || !c.literal(target, "._- ") {
		return
	}
	place := path.Join(c.folder, target)
	name := path.Clean(strings.TrimPrefix(target, "/"))
	if path.IsAbs(target) {
		c.path(strings.TrimPrefix(target, "/"), ".")
	} else if first, _, _ := strings.Cut(name, "/"); fs.ValidPath(place) && place != "." && !c.ends(place) && !c.ends(name) &&
		!strings.HasPrefix(first, "www.") && (c.extensions[path.Ext(name)] || strings.HasSuffix(target, "/")) {
		c.gone(target, place, []string{place})
	}
}

// imported follows an "@path". Only Markdown is taken for one, since people and packages start with "@" too.
func (c *checker) imported(name string, excused bool) {
	if c.page || path.IsAbs(name) {
		return
	}
	switch place := path.Join(c.folder, name); {
	case path.Ext(name) == ".md" && c.ends(place):
		c.enqueue(place)
	case excused:
	case path.Ext(name) == ".md":
		c.link(name)
	case path.Ext(name) != "":
		c.path(name, c.folder)
	}
}
