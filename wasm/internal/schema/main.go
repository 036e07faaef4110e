// Schema writes wasm/schema.json from the types and comments of package abi.
// Run it from the root of the repository, as `just wasm` does.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"example.com/runner/wasm/abi"
)

func main() {
	log.SetFlags(0)
	data, err := generate("wasm/abi")
	if err == nil {
		err = os.WriteFile("wasm/schema.json", data, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type generator struct {
	// comments is keyed by "Type" and "Type.Field".
	comments map[string]string
	defs     map[string]*jsonschema.Schema
	// inReply makes each field required that is always written.
	inReply bool
}

func generate(source string) ([]byte, error) {
	comments, err := readComments(source)
	if err != nil {
		return nil, err
	}
	g := &generator{comments: comments, defs: map[string]*jsonschema.Schema{}}
	root := &jsonschema.Schema{
		Schema:      "https://json-schema.org/draft/2020-12/schema",
		Title:       "Messages",
		Description: "The request and the reply of each stable operation of runner's module.",
		Type:        "object",
		Properties:  map[string]*jsonschema.Schema{},
		Defs:        g.defs,
	}
	// Requests come first, so that a type in both requires no more than the module does.
	for _, op := range abi.Operations() {
		root.Properties[op.Name+"Request"] = g.schemaOf(reflect.TypeOf(op.Request))
	}
	g.inReply = true
	for _, op := range abi.Operations() {
		root.Properties[op.Name+"Reply"] = g.schemaOf(reflect.TypeOf(op.Reply))
	}
	data, err := json.MarshalIndent(root, "", "\t")
	return append(data, '\n'), err
}

func (g *generator) schemaOf(t reflect.Type) *jsonschema.Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return g.schemaOf(t.Elem())
	case reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: g.schemaOf(t.Elem())}
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return &jsonschema.Schema{Type: "string", ContentEncoding: "base64"}
		}
		return &jsonschema.Schema{Type: "array", Items: g.schemaOf(t.Elem())}
	case reflect.Struct:
		if g.defs[t.Name()] == nil {
			g.define(t)
		}
		return &jsonschema.Schema{Ref: "#/$defs/" + t.Name()}
	}
	names := map[reflect.Kind]string{
		reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer", reflect.Float64: "number",
	}
	if names[t.Kind()] == "" {
		log.Fatalf("a message holds a %v, which has no schema yet", t)
	}
	return &jsonschema.Schema{Type: names[t.Kind()]}
}

func (g *generator) define(t reflect.Type) {
	object := &jsonschema.Schema{Type: "object", Description: g.comments[t.Name()], Properties: map[string]*jsonschema.Schema{}}
	g.defs[t.Name()] = object
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		owner := t
		if depth := len(field.Index) - 1; depth > 0 {
			owner = t.FieldByIndex(field.Index[:depth]).Type
		}
		property := g.schemaOf(field.Type)
		description := g.comments[owner.Name()+"."+field.Name]
		// Generators make a new type of a reference that has a description beside it.
		if property.Ref != "" && description != "" {
			property = &jsonschema.Schema{AllOf: []*jsonschema.Schema{property}}
		}
		property.Description = description
		if field.Tag.Get("abi") == "nullable" {
			property.Type, property.Types = "", []string{property.Type, "null"}
		}
		if field.Tag.Get("abi") == "required" || g.inReply && options == "" {
			object.Required = append(object.Required, name)
		}
		object.Properties[name] = property
		object.PropertyOrder = append(object.PropertyOrder, name)
	}
}

func readComments(dir string) (map[string]string, error) {
	comments := map[string]string{}
	names, _ := filepath.Glob(filepath.Join(dir, "*.go")) // the pattern is valid
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declared := range file.Decls {
			if declared, ok := declared.(*ast.GenDecl); ok && declared.Tok == token.TYPE {
				spec := declared.Specs[0].(*ast.TypeSpec)
				comments[spec.Name.Name] = plain(declared.Doc)
				addFieldComments(comments, spec)
			}
		}
	}
	return comments, nil
}

var word = regexp.MustCompile(`\w+`)

// addFieldComments gives a field with no comment the one above it, if that names it.
func addFieldComments(comments map[string]string, spec *ast.TypeSpec) {
	fields, ok := spec.Type.(*ast.StructType)
	if !ok {
		return
	}
	var above string
	for _, field := range fields.Fields.List {
		if field.Doc != nil {
			above = plain(field.Doc)
		}
		for _, name := range field.Names {
			if field.Doc != nil || slices.Contains(word.FindAllString(above, -1), name.Name) {
				comments[spec.Name.Name+"."+name.Name] = above
			}
		}
	}
}

var docLink = regexp.MustCompile(`\[([A-Z][\w.]*)\]`)

func plain(comment *ast.CommentGroup) string {
	return docLink.ReplaceAllString(strings.Join(strings.Fields(comment.Text()), " "), "$1")
}
