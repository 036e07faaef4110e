package facts

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/expr-lang/expr/types"
)

// Data is facts as a policy sees them: maps, lists and scalars under their JSON names.
type Data struct {
	values  map[string]any
	outputs Outputs
	watch   func() func()
}

// Begin marks an evaluation of a policy's own code.
func (d Data) Begin() (done func()) {
	if d.watch == nil {
		return func() {}
	}
	return d.watch()
}

// Data converts the facts. Unlike JSON it leaves no field out, so any name that type-checks exists.
func (f *Facts) Data() Data {
	return Data{plain(reflect.ValueOf(*f), f.Lists).(map[string]any), f.Outputs, f.Watch}
}

// With returns the data with item bound to one element of a step's each.
func (d Data) With(item any) Data { return d.with("item", item) }

// Item returns the element that With bound, or nil.
func (d Data) Item() any { return d.values["item"] }

// WithFile returns the data with the file that a check reads.
func (d Data) WithFile(file File) Data { return d.with("file", plain(reflect.ValueOf(file), nil)) }

// WithExcerpts returns the data with the code that a prompt quotes.
func (d Data) WithExcerpts(excerpts string) Data { return d.with("excerpts", excerpts) }

func (d Data) with(name string, value any) Data {
	d.values = maps.Clone(d.values)
	d.values[name] = value
	return d
}

func plain(v reflect.Value, lists *Lists) any {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return plain(reflect.Zero(v.Type().Elem()), lists)
		}
		return plain(v.Elem(), lists)
	case reflect.Struct:
		object := make(map[string]any, v.NumField())
		for _, field := range jsonFields(v.Type()) {
			object[field.Name] = plain(v.FieldByIndex(field.Index), lists)
		}
		return object
	case reflect.Map:
		object := make(map[string]any, v.Len())
		for key, value := range v.Seq2() {
			object[key.String()] = plain(value, lists)
		}
		return object
	case reflect.Slice:
		if list, shared := lists.convert(v); shared {
			return list
		}
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plain(v.Index(i), lists)
		}
		return list
	case reflect.String:
		return v.String()
	default:
		return v.Interface()
	}
}

// shape is the static type of what plain makes.
func shape(t reflect.Type) types.Type {
	switch t.Kind() {
	case reflect.Pointer:
		return shape(t.Elem())
	case reflect.Struct:
		object := types.Map{}
		for _, field := range jsonFields(t) {
			object[field.Name] = shape(field.Type)
		}
		return object
	case reflect.Map:
		return types.Map{types.Extra: shape(t.Elem())}
	case reflect.Slice:
		return types.Array(shape(t.Elem()))
	case reflect.String:
		return types.String
	case reflect.Interface:
		return types.Any
	default:
		return types.TypeOf(reflect.Zero(t).Interface())
	}
}

// knownFields remembers the results of jsonFields, since reading the tags is most of a conversion.
var knownFields sync.Map

// jsonFields returns the fields of a struct, and of those that it embeds, under their JSON names.
func jsonFields(t reflect.Type) []reflect.StructField {
	if known, found := knownFields.Load(t); found {
		return known.([]reflect.StructField)
	}
	var fields []reflect.StructField
	for field := range t.Fields() {
		if field.Anonymous {
			for _, inner := range jsonFields(field.Type) {
				inner.Index = slices.Concat(field.Index, inner.Index)
				fields = append(fields, inner)
			}
		} else if field.Name = FieldName(field); field.Name != "" && field.Name != "-" {
			fields = append(fields, field)
		}
	}
	knownFields.Store(t, fields)
	return fields
}

// FieldName is what a policy calls a field: its JSON name, unless a "fact" tag says otherwise. "-" hides it.
func FieldName(field reflect.StructField) string {
	name, _, _ := strings.Cut(cmp.Or(field.Tag.Get("fact"), field.Tag.Get("json")), ",")
	return name
}
