package affected

import (
	"path"
	"slices"
	"strings"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/glob"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/language"
	"example.com/runner/wasm/internal/layout"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/resolve"
	"example.com/runner/wasm/internal/source"
	"example.com/runner/wasm/internal/walk"
)

// readDocuments returns those of the changed files that are inert by their names, but that code embeds or reads.
func (f *finder) readDocuments(changed []string, project *detect.Result) []abi.ReadDocument {
	var documents []abi.ReadDocument
	clues := &clues{calls: f.rules.Reading.Calls}
	for _, file := range changed {
		if f.isInert(file) {
			documents = append(documents, abi.ReadDocument{Path: file, Examples: true})
			clues.add(file)
		}
	}
	for i := 0; len(documents) > 0 && i < len(f.files); i++ {
		f.addReader(documents, &f.files[i], clues)
	}
	for i := range documents {
		if d := &documents[i]; d.Readers == nil && glob.AnyPath(f.rules.Reading.Resources, d.Path) {
			d.Readers, d.Examples = manifestsOf(project, f.packageOf(d.Path)), false
		}
	}
	return slices.DeleteFunc(documents, func(d abi.ReadDocument) bool { return d.Readers == nil })
}

func manifestsOf(project *detect.Result, folder string) []string {
	manifests := []string{}
	for _, p := range project.Scan.Packages {
		if p.Path == folder {
			manifests = append(manifests, p.Manifest)
		}
	}
	return manifests
}

// addReader adds a source to the readers of each document that it embeds or reads.
func (f *finder) addReader(documents []abi.ReadDocument, file *source.File, clues *clues) {
	rules := lang.Of(file.Syntax)
	if rules.Syntax == nil || glob.AnyPath(f.rules.Reading.Ignored, file.Path) {
		return
	}
	text, _ := f.tree.Borrow(file.Path, 0) // a refusal was reported when the file was summarised
	mayEmbed := rules.EmbedMark != "" && strings.Contains(text, rules.EmbedMark)
	if !mayEmbed && !clues.areIn(text) {
		return
	}
	code := &layout.File{Text: text, Tokens: lex.Append(nil, rules.Syntax, file.Path, text)}
	reads := findReads(code, &f.rules.Reading)
	var embeds []language.Embed
	if rules.Embeds != nil {
		embeds = rules.Embeds(code)
	}
	for i := range documents {
		d := &documents[i]
		asData := slices.ContainsFunc(reads, func(r read) bool { return r.takes(d.Path, file.Path, text) })
		asDocs := false
		for _, embed := range embeds {
			if f.isEmbedded(d.Path, embed, file.Path) {
				asData, asDocs = asData || !embed.AsDocs, true
			}
		}
		// An import by an alias is known to the graph alone.
		asData = asData || !asDocs && slices.Contains(f.dependents[node{path: d.Path}], link{to: node{path: file.Path}})
		if asData || asDocs {
			d.Readers, d.Examples = append(d.Readers, file.Path), d.Examples && !asData
		}
	}
}

func (f *finder) isEmbedded(document string, embed language.Embed, reader string) bool {
	from := walk.Parent(reader)
	if strings.HasPrefix(embed.Pattern, "/") {
		from = f.packageOf(reader)
	}
	pattern := path.Join(from, embed.Pattern)
	for at := document; at != "." && embed.Pattern != ""; at = walk.Parent(at) {
		if at == pattern || glob.Match(pattern, at) {
			return true
		}
		if name := path.Base(at); embed.SkipsHidden && (name[0] == '.' || name[0] == '_') {
			break
		}
	}
	return false
}

// isFromAbove reports whether a path or a glob leads to a target from a folder that holds the reader.
func isFromAbove(name, target, reader string) bool {
	return slices.ContainsFunc(resolve.Above(reader), func(folder string) bool {
		joined := path.Join(folder, name)
		return joined == target || glob.Match(joined, target)
	})
}
