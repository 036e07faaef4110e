package policy

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"
	cuejson "cuelang.org/go/encoding/json"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/base/text"
)

// MaxFileBytes is the largest policy file that is read.
const MaxFileBytes = 1 << 20

// File is one of the user's policy files.
type File struct {
	Name string
	Data []byte
	// Extended says that another file extends it, and OfTeam that it applies only with a team.
	Extended, OfTeam bool
}

// sections are a policy's top-level fields.
type sections map[string]json.RawMessage

// Load unifies the user's files, the earliest layer first, with the built-in policy. Every error is a
// usage error that starts at the user's own file and line.
//
// Only the sections that the files name are evaluated. Their built-in values become defaults and
// meet the files first; the result then meets the schema. In one pass, the schema's defaults for
// new entries would cancel the built-in ones.
func Load(files ...File) (*Policy, error) {
	if len(files) == 0 {
		return Builtin(), nil
	}
	ctx := cuecontext.New()
	definitions, schema, err := loadDefinitions(ctx)
	if err != nil {
		return nil, err
	}
	policy := &Policy{origins: origins{}}
	var all sections
	if err := json.Unmarshal(builtinJSON, &all); err != nil {
		return nil, err
	}
	explain := explainer{policy: policy, schema: schema, builtin: all}

	var layers []layer
	top := layer{value: ctx.CompileString("{}")}
	for _, file := range files {
		syntax, _, err := parse(file)
		if errors.Is(err, fault.ErrUsage) {
			return nil, err
		} else if err != nil {
			return nil, explain.unification(err)
		}
		policy.origins.index(nil, syntax)
		top = top.with(file, ctx.BuildFile(syntax), policy.origins)
		layers = append(layers, top)
	}
	user := top.value
	defaults, err := defaultsFor(user, all, policy)
	if err != nil {
		return nil, err
	}
	chosen, err := concrete(user.Unify(ctx.BuildExpr(defaults)))
	if err != nil {
		return nil, explain.unification(err)
	}
	data := ctx.CompileBytes(chosen)
	if data.LookupPath(fieldPath([]string{"extends"})).Exists() {
		return nil, policy.Mistake([]string{"extends"}, extendsForm)
	}
	if err := policy.checkVerbs(definitions, data); err != nil {
		return nil, err
	}
	checked, err := concrete(schema.Unify(data))
	if err != nil {
		return nil, explain.violation(err, data)
	}

	var changed sections
	if err := json.Unmarshal(checked, &changed); err != nil {
		return nil, err
	}
	maps.Copy(all, changed)
	whole, err := json.Marshal(all)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(whole, policy); err != nil {
		return nil, err
	}
	if err := policy.checkLayers(layers, chosen, schema); err != nil {
		return nil, err
	}
	policy.Secrets = Builtin().Secrets.With(policy.Secrets)
	policy.warnOfSteps()
	if !policy.Views {
		policy.dropViews()
	}
	if err := policy.validate(); err != nil {
		return policy, err
	}
	policy.warnOfCommands()
	for _, scope := range policy.ScopeNames() {
		if warning := policy.NoPlanNamed(scope); warning != "" {
			policy.Warnings = append(policy.Warnings, warning)
		}
	}
	return policy, nil
}

// parse returns a file without its extends, and the entries of that.
func parse(file File) (*ast.File, []parent, error) {
	if len(file.Data) > MaxFileBytes {
		return nil, nil, fault.Usage("%s:1: a policy file may hold at most 1 MiB; move what is not policy out of it", file.Name)
	}
	// CUE ends no comment at a lone CR.
	source := strings.ReplaceAll(text.LF(text.Decode(file.Data)), "\r", "\n")
	syntax, err := parseSource(file.Name, source)
	if err != nil {
		return nil, nil, err
	}
	parents, err := takeExtends(syntax)
	return syntax, parents, err
}

// parseSource refuses any import that could reach beyond the evaluation.
func parseSource(name, source string) (*ast.File, error) {
	syntax, err := parser.ParseFile(name, source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for spec := range syntax.ImportSpecs() {
		path, _ := strconv.Unquote(spec.Path.Value)
		if first, _, _ := strings.Cut(path, "/"); first == "tool" || strings.Contains(first, ".") {
			return nil, fault.Usage("%s: cannot import %q: a policy may use only the pure packages of CUE's standard library", place(spec.Pos()), path)
		}
	}
	return syntax, checkRepeats(syntax)
}

// checkRepeats bounds the one builtin that can ask for all memory in a single step, which no
// watchdog would see coming.
func checkRepeats(syntax *ast.File) (err error) {
	const most = 1000
	bounded := map[ast.Node]bool{}
	ast.Walk(syntax, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 2 {
			if literal, ok := call.Args[1].(*ast.BasicLit); ok {
				count, countErr := strconv.Atoi(literal.Value)
				bounded[call.Fun] = countErr == nil && count <= most
			}
		} else if selector, ok := node.(*ast.SelectorExpr); ok && !bounded[node] {
			if name, _, _ := ast.LabelName(selector.Sel); name == "Repeat" {
				err = fault.Usage("%s: Repeat takes a plain number of at most %d here", place(node.Pos()), most)
			}
		}
		return err == nil
	}, nil)
	return err
}

func concrete(value cue.Value) ([]byte, error) {
	if err := value.Validate(cue.Concrete(true)); err != nil {
		return nil, err
	}
	return value.MarshalJSON()
}

// defaultsFor returns the built-in sections that the user's files name, with each value a default.
func defaultsFor(user cue.Value, builtin sections, policy *Policy) (ast.Expr, error) {
	named := sections{}
	for name, section := range builtin {
		if policy.IsSet(name) || user.LookupPath(cue.MakePath(cue.Str(name))).Exists() {
			named[name] = section
		}
	}
	data, err := json.Marshal(named)
	if err != nil {
		return nil, err
	}
	values, err := cuejson.Extract("", data)
	if err != nil {
		return nil, err
	}
	return policy.soften(nil, values, user), nil
}

func (p *Policy) soften(path []string, value ast.Expr, user cue.Value) ast.Expr {
	object, ok := value.(*ast.StructLit)
	if !ok {
		anything := ast.NewIdent("_")
		// Two defaults would cancel each other, and the user's is the one that is meant.
		// A value that cannot be worked out yet refers to a built-in one, which is a default too.
		if p.IsSet(path...) && user.Err() != nil {
			return anything
		}
		if op, _ := user.Expr(); user.Exists() && (op == cue.OrOp || user.IncompleteKind() != cue.ListKind) {
			if _, has := user.Default(); has {
				return anything
			}
		}
		return ast.NewBinExpr(token.OR, &ast.UnaryExpr{Op: token.MUL, X: value}, anything)
	}
	for _, decl := range object.Elts {
		field := decl.(*ast.Field)
		name, _, _ := ast.LabelName(field.Label)
		field.Value = p.soften(append(slices.Clone(path), name), field.Value, user.LookupPath(cue.MakePath(cue.Str(name))))
	}
	return object
}
