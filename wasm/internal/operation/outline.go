package operation

import (
	"cmp"
	"path"

	"example.com/runner/wasm/abi"
	"example.com/runner/wasm/internal/defaults"
	"example.com/runner/wasm/internal/detect"
	"example.com/runner/wasm/internal/lang"
	"example.com/runner/wasm/internal/layout"
	"example.com/runner/wasm/internal/lex"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/walk"
)

func outlineFiles(fsys mounted, req abi.OutlineRequest) (*abi.Outline, error) {
	if err := checkVersion(req.Version); err != nil {
		return nil, err
	}
	if req.Limits == nil {
		req.Limits = new(defaults.Limits())
	}
	req.Detect = orBuiltin(req.Detect, defaults.Detect)
	tree := walk.Unlisted(fsys.FS, *req.Limits)
	reply := &abi.Outline{Version: abi.Version, Files: make([]abi.FileOutline, len(req.Paths))}
	for i, name := range req.Paths {
		reply.Files[i] = outlineFile(tree, req.Detect, path.Clean(name), req.Code)
		reply.Files[i].Path = name
		if req.Code {
			reply.Files[i].Manifest, reply.Files[i].Dependencies = dependenciesOf(tree, req.Detect, path.Clean(name))
		}
		if !req.Calls {
			reply.Files[i].Calls = nil
		}
	}
	return reply, nil
}

func outlineFile(tree *walk.Tree, tables *abi.Detect, name string, withCode bool) (file abi.FileOutline) {
	file.Language, file.TestFile = detect.Classify(tables, name)
	language := lang.Of(tables.Languages[file.Language].Syntax)
	if language.Grammar == nil {
		file.Unread = cmp.Or(file.Language, "this kind of file") + " is not read"
		return file
	}
	text, refusal := tree.ReadUnlisted(name)
	if refusal != "" {
		file.Unread = refusal
		return file
	}
	tokens := lex.Append(nil, language.Syntax, name, text)
	if withCode {
		file.Code, file.Docs = layout.Strip(&language.Layout, text, tokens)
	}
	found, detail := outline.ReadFull(language.Grammar, name, text, tokens, file.TestFile)
	file.Package, file.TestOnly, file.Calls = found.Package, detail.TestOnly, detail.Calls
	file.Tests = append([]abi.Test{}, detail.Tests...)
	file.Definitions = make([]abi.Definition, len(found.Symbols))
	for i, s := range found.Symbols {
		file.Definitions[i] = abi.Definition{
			Name: s.Name, Owners: outline.Parts(outline.Join(s.Scope, s.Parent)),
			Kind: s.Kind, Lines: abi.Lines{First: s.First, Last: s.Last},
		}
	}
	return file
}
