package affected

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/layout"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/walk"
)

// read is a line that reads a file.
type read struct {
	// names are its strings, and last the path that they make together.
	names []string
	// isCall is set if it holds a call that reads, and not only the source's own place.
	isCall bool
}

// holes start the part of a path that is filled in at run time.
const holes = "{$%*#"

func findReads(f *layout.File, rules *abi.Reading) (reads []read) {
	var line read
	anchored := false
	for i, token := range f.Tokens {
		text := f.At(i)
		if token.Kind == lex.Word {
			line.isCall = line.isCall || slices.Contains(rules.Calls, text)
			anchored = anchored || slices.Contains(rules.Anchors, text)
		} else if name := f.Unquoted(i); name != "" {
			line.names = append(line.names, name)
		}
		// A formatter moves the arguments of a long call to the next line.
		if token.Kind == lex.Comment || text == "(" || !f.EndsLine(i) {
			continue
		}
		if len(line.names) > 0 && (line.isCall || anchored) {
			line.names = append(line.names, path.Join(line.names...))
			reads = append(reads, line)
		}
		line, anchored = read{}, false
	}
	return reads
}

// takes reports whether the line names a document, or its folder and no other file.
func (r read) takes(document, reader, text string) bool {
	folder := walk.Parent(document)
	namesFolder, namesOther := false, false
	for _, name := range r.names {
		// Where the rest of the path is put together elsewhere, the source must name the folder.
		endsPath := strings.HasSuffix(document, "/"+name) && strings.Contains(text, path.Base(folder))
		isPath := strings.Contains(name, "/") || !strings.HasPrefix(name, "*")
		if endsPath || isPath && isFromAbove(name, document, reader) {
			return true
		}
		fixed, extension := name, path.Ext(strings.TrimRight(name, "."))
		if hole := strings.IndexAny(name, holes); hole >= 0 {
			fixed = path.Dir(name[:hole])
		}
		if strings.ContainsAny(extension, "}*") {
			extension = ""
		}
		isOneFile := fixed == name && path.Base(name) != extension
		namesOther = namesOther || extension != "" && (isOneFile || extension != path.Ext(document))
		namesFolder = namesFolder || strings.Trim(fixed, "./") != "" && isFromAbove(fixed, folder, reader)
	}
	return r.isCall && namesFolder && !namesOther
}
