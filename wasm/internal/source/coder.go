package source

import (
	"encoding/binary"
	"unsafe"

	"example.com/runner/wasm/internal/locate"
	"example.com/runner/wasm/internal/outline"
	"example.com/runner/wasm/internal/probe"
)

// coder writes values to out or, if reading, fills them from in: one description of each type serves
// both ways. Strings that are read share the memory of in. Past its end everything reads as zero.
type coder struct {
	reading bool
	in      string
	out     []byte
}

// take returns what was written, and starts afresh.
func (c *coder) take() string {
	written := string(c.out)
	c.out = c.out[:0]
	return written
}

// share returns what was written without a copy. Nothing more may be written.
func (c *coder) share() string { return unsafe.String(unsafe.SliceData(c.out), len(c.out)) }

func (c *coder) number(value uint64) uint64 {
	if !c.reading {
		c.out = binary.AppendUvarint(c.out, value)
		return value
	}
	value = 0
	for i := range len(c.in) {
		if value |= uint64(c.in[i]&0x7f) << (7 * i); c.in[i] < 0x80 {
			c.in = c.in[i+1:]
			return value
		}
	}
	c.in = ""
	return 0
}

// int and string read most values without a further call, which costs more than the reading in WebAssembly.
func (c *coder) int(value *int) {
	switch in := c.in; {
	case len(in) > 0 && in[0] < 0x80:
		*value, c.in = int(in[0]), in[1:]
	case len(in) > 1 && in[1] < 0x80:
		*value, c.in = int(in[0]&0x7f)|int(in[1])<<7, in[2:]
	default:
		*value = int(c.number(uint64(*value)))
	}
}

func (c *coder) bool(value *bool) {
	var bit uint64
	if *value {
		bit = 1
	}
	*value = c.number(bit) == 1
}

func (c *coder) string(value *string) {
	if in := c.in; len(in) > 0 && in[0] < 0x80 && int(in[0]) < len(in) {
		*value, c.in = in[1:1+in[0]], in[1+in[0]:]
	} else if length := c.length(len(*value)); c.reading {
		*value, c.in = c.in[:length], c.in[length:]
	} else {
		c.out = append(c.out, *value...)
	}
}

// length is never more than what is left to read.
func (c *coder) length(length int) int {
	if coded := c.number(uint64(length)); c.reading {
		return int(min(coded, uint64(len(c.in))))
	}
	return length
}

// sized codes a list's length, and returns the list to range over.
func sized[T any](c *coder, list *[]T) []T {
	if length := c.length(len(*list)); c.reading && length > 0 {
		*list = make([]T, length)
	}
	return *list
}

func (c *coder) job(header *string, files *[]*File) {
	c.string(header)
	for i, file := range sized(c, files) {
		if c.reading {
			file = new(File)
			(*files)[i] = file
		}
		c.string(&file.Path)
		c.string(&file.Syntax)
		c.bool(&file.Test)
	}
}

func (c *coder) keys(k *keys) {
	k.shape, k.hits, k.index = c.number(k.shape), c.number(k.hits), c.number(k.index)
}

func (c *coder) entry(e *entry) {
	c.string(&e.path)
	c.string(&e.refusal)
	e.content, e.metaHash = c.number(e.content), c.number(e.metaHash)
	c.string(&e.shape)
	c.string(&e.hits)
	c.string(&e.index)
}

func (c *coder) shape(s *Summary) {
	c.int(&s.Lines)
	if c.head(&s.Outline); !c.reading {
		c.symbols(&s.Outline.Symbols)
		c.refs(&s.Outline.Refs)
	} else if symbols := c.in; symbols != "" {
		s.Outline.ReadSymbols = func(f *outline.File) {
			c := &coder{in: symbols, reading: true}
			c.symbols(&f.Symbols)
			f.ReadRefs = func(f *outline.File) { (&coder{in: c.in, reading: true}).refs(&f.Refs) }
		}
	}
}

func (c *coder) hits(hits *[]probe.Hit) {
	for i := range sized(c, hits) {
		hit := &(*hits)[i]
		c.string(&hit.Key)
		c.string(&hit.Name)
		c.int(&hit.Count)
		c.int(&hit.Line)
	}
}

func (c *coder) head(f *outline.File) {
	c.string(&f.Doc)
	c.string(&f.Package)
	c.int(&f.Main)
	c.bindings(&f.Exports)
	for i := range sized(c, &f.Imports) {
		imported := &f.Imports[i]
		c.string(&imported.Path)
		c.int(&imported.Line)
		imported.Form = outline.Form(c.number(uint64(imported.Form)))
		c.string(&imported.Alias)
		c.bindings(&imported.Names)
		c.string(&imported.Scope)
		c.bool(&imported.Weak)
	}
}

func (c *coder) symbols(symbols *[]outline.Symbol) {
	for i := range sized(c, symbols) {
		symbol := &(*symbols)[i]
		c.string(&symbol.Name)
		c.string(&symbol.Kind)
		c.int(&symbol.Line)
		c.int(&symbol.First)
		c.int(&symbol.Last)
		c.string(&symbol.Doc)
		c.bool(&symbol.Exported)
		c.string(&symbol.Parent)
		c.string(&symbol.Base)
		c.string(&symbol.Scope)
	}
}

func (c *coder) refs(refs *[]outline.Ref) {
	for i := range sized(c, refs) {
		ref := &(*refs)[i]
		c.string(&ref.Name)
		c.string(&ref.Scope)
		c.int(&ref.Line)
	}
}

func (c *coder) bindings(list *[]outline.Binding) {
	for i := range sized(c, list) {
		c.string(&(*list)[i].Name)
		c.string(&(*list)[i].As)
	}
}

func (c *coder) index(x *locate.Index) {
	c.string(&x.Table)
	c.int(&x.Bytes)
	c.int(&x.FunctionLines)
	c.bool(&x.HasTests)
	c.bool(&x.Generated)
}
