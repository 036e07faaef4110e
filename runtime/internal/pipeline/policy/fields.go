package policy

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	syntax "text/template/parse"

	"example.com/runner/runtime/internal/base/fault"
	"example.com/runner/runtime/internal/pipeline/facts"
)

// CheckTemplates finds the fields that a step's or a task's template names and no run has. It
// follows types and renders nothing, so it also sees the branches that a sample would not take.
// What a function returns, and an item of a computed list, are not followed.
func (p *Policy) CheckTemplates() error {
	var mistakes []error
	seen, outputs := map[string]bool{}, names(p.Outputs())
	check := func(source string, item reflect.Type, at ...string) {
		if err := checkFields(source, item, outputs); err != nil && !seen[pathKey(at)] {
			seen[pathKey(at)] = true
			mistakes = append(mistakes, p.Mistake(at, "%v", err))
		}
	}
	for _, name := range names(p.Steps) {
		step := p.Steps[name]
		var item reflect.Type
		if list, err := new(fieldCheck).follow(factsType, strings.Split(step.Each, ".")); err == nil {
			item = elementOf(list)
		}
		bodyItem := item
		if step.Verb == "dispatch" && !step.HasTeamRole() {
			bodyItem = reflect.TypeFor[facts.Prompt]()
		}
		check(p.Templates[step.Template], bodyItem, "templates", step.Template)
		check(step.To, item, "steps", name, "to")
		check(step.Message, item, "steps", name, "message")
		check(step.Reads, item, "steps", name, "reads")
		check(step.Sweep, item, "steps", name, "sweep")
	}
	for _, name := range []string{SummaryTemplate, AnnotationsTemplate} {
		check(p.Templates[name], reflect.TypeFor[facts.Summary](), "templates", name)
	}
	for _, plan := range names(p.Plans) {
		for _, task := range names(p.Plans[plan].Tasks) {
			check(p.Plans[plan].Tasks[task].Title, nil, "plans", plan, "tasks", task, "title")
		}
	}
	return errors.Join(mistakes...)
}

var factsType = reflect.TypeFor[facts.Facts]()

// fieldCheck walks one template. A nil type is one that it cannot know.
type fieldCheck struct {
	source string
	item   reflect.Type
	// outputs names the steps that write a file.
	outputs []string
	err     error
}

type variables map[string]reflect.Type

func checkFields(source string, item reflect.Type, outputs []string) error {
	parsed := syntax.New("")
	parsed.Mode = syntax.SkipFuncCheck
	if _, err := parsed.Parse(source, "", "", map[string]*syntax.Tree{}); err != nil {
		return err
	}
	check := fieldCheck{source: source, item: item, outputs: outputs}
	check.list(parsed.Root, factsType, variables{"$": factsType})
	return check.err
}

func (c *fieldCheck) list(list *syntax.ListNode, dot reflect.Type, vars variables) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *syntax.ActionNode:
			c.typeOf(node.Pipe, dot, vars)
		case *syntax.TemplateNode:
			if node.Pipe != nil {
				c.typeOf(node.Pipe, dot, vars)
			}
		case *syntax.IfNode:
			c.branch(&node.BranchNode, dot, vars)
		case *syntax.WithNode:
			c.branch(&node.BranchNode, dot, vars)
		case *syntax.RangeNode:
			c.branch(&node.BranchNode, dot, vars)
		}
	}
}

func (c *fieldCheck) branch(node *syntax.BranchNode, dot reflect.Type, outer variables) {
	vars := maps.Clone(outer)
	inner := c.typeOf(node.Pipe, dot, vars)
	switch node.NodeType {
	case syntax.NodeIf:
		inner = dot
	case syntax.NodeRange:
		inner = elementOf(inner)
		if declared := node.Pipe.Decl; len(declared) > 0 {
			vars[declared[0].Ident[0]] = nil
			vars[declared[len(declared)-1].Ident[0]] = inner
		}
	}
	c.list(node.List, inner, maps.Clone(vars))
	c.list(node.ElseList, dot, maps.Clone(vars))
	for name, known := range outer {
		if known != nil && strings.Contains(c.source, name+" =") {
			outer[name] = nil // it may have been given a value of another type
		}
	}
}

func (c *fieldCheck) typeOf(node syntax.Node, dot reflect.Type, vars variables) (result reflect.Type) {
	var err error
	switch node := node.(type) {
	case *syntax.DotNode:
		return dot
	case *syntax.FieldNode:
		result, err = c.follow(dot, node.Ident)
	case *syntax.VariableNode:
		result, err = c.follow(vars[node.Ident[0]], node.Ident[1:])
	case *syntax.ChainNode:
		result, err = c.follow(c.typeOf(node.Node, dot, vars), node.Field)
	case *syntax.PipeNode:
		for _, command := range node.Cmds {
			err = firstError(err, c.checkOutput(command.Args))
			result = c.typeOf(command.Args[0], dot, vars)
			for _, argument := range command.Args[1:] {
				c.typeOf(argument, dot, vars)
			}
		}
		for _, declared := range node.Decl {
			vars[declared.Ident[0]] = result
		}
	}
	if err != nil && c.err == nil {
		c.err = fmt.Errorf("line %d of the template: %s: %w", 1+strings.Count(c.source[:node.Position()], "\n"), node, err)
	}
	return result
}

// checkOutput refuses a call that asks for the output of a step which has none.
func (c *fieldCheck) checkOutput(call []syntax.Node) error {
	if function := call[0].String(); len(call) < 2 || function != "output" && function != "folder" {
		return nil
	}
	if step, isLiteral := call[1].(*syntax.StringNode); isLiteral && !slices.Contains(c.outputs, step.Text) {
		return fmt.Errorf("no step named %q writes a file; %s", step.Text, fault.Hint(step.Text, c.outputs))
	}
	return nil
}

func (c *fieldCheck) follow(t reflect.Type, path []string) (reflect.Type, error) {
	for _, name := range path {
		for t != nil && t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t == nil || t.Kind() == reflect.Interface {
			return nil, nil
		}
		if t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		}
		if t.Kind() != reflect.Struct {
			return nil, fmt.Errorf("a %s has no field %q", strings.Replace(t.Kind().String(), "slice", "list", 1), name)
		}
		fields := variables{}
		for _, field := range reflect.VisibleFields(t) {
			if key := facts.FieldName(field); key != "" && key != "-" {
				fields[key] = field.Type
			}
		}
		if t == factsType {
			fields["item"] = c.item
		}
		var known bool
		if t, known = fields[name]; !known {
			return nil, fmt.Errorf("there is no field %q; %s", name, fault.Hint(name, names(fields)))
		}
	}
	return t, nil
}

func elementOf(t reflect.Type) reflect.Type {
	if t != nil && (t.Kind() == reflect.Slice || t.Kind() == reflect.Map) {
		return t.Elem()
	}
	return nil
}
