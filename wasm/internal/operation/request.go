package operation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"sort"
	"strings"

	"example.com/runner/wasm/abi"
)

// mostUnknown bounds the keys that one reply warns of.
const mostUnknown = 20

// typed makes an operation of a function over its own messages.
func typed[Request, Reply any](do func(mounted, Request) (*Reply, error)) operation {
	return func(tree mounted, raw []byte) (any, error) {
		var request Request
		unknown, err := decode(raw, &request)
		if err != nil {
			return nil, err
		}
		reply, err := do(tree, request)
		if err == nil {
			addWarnings(reply, unknown)
		}
		return reply, err
	}
}

// decode reads a request, and returns the keys that it does not know.
func decode(raw []byte, request any) (unknown []string, err error) {
	// A request may hold large tables, so one that is in order is read only once.
	strict := json.NewDecoder(bytes.NewReader(raw))
	strict.DisallowUnknownFields()
	value := reflect.ValueOf(request).Elem()
	isWhole := strict.Decode(request) == nil && len(bytes.TrimSpace(raw[strict.InputOffset():])) == 0
	if isWhole && !lacksRequired(value) {
		return nil, nil
	}
	if err := json.Unmarshal(raw, request); err != nil {
		return nil, fmt.Errorf("read the request: %w", err)
	}
	var given any
	_ = json.Unmarshal(raw, &given) // it has just been read
	var found keys
	found.compare("", given, value.Type())
	sort.Strings(found.unknown)
	unknown = found.unknown[:min(len(found.unknown), mostUnknown)]
	switch {
	case len(found.missing) == 0:
		return unknown, nil
	case len(unknown) == 0:
		return nil, fmt.Errorf("the request needs the key %q", found.missing[0])
	}
	return nil, fmt.Errorf("the request needs the key %q; it has %q, which the module does not know", found.missing[0], unknown[0])
}

func isRequired(field reflect.StructField) bool { return field.Tag.Get("abi") == "required" }

// lacksRequired says that a required field is empty, in a struct or in the items of its required lists.
func lacksRequired(value reflect.Value) bool {
	for i := range value.NumField() {
		field := value.Field(i)
		if !isRequired(value.Type().Field(i)) {
			continue
		}
		if field.IsZero() {
			return true
		}
		holdsStructs := field.Kind() == reflect.Slice && field.Type().Elem().Kind() == reflect.Struct
		for j := 0; holdsStructs && j < field.Len(); j++ {
			if lacksRequired(field.Index(j)) {
				return true
			}
		}
	}
	return false
}

// keys are paths into a request, such as "files[0].path".
type keys struct{ unknown, missing []string }

func (k *keys) compare(at string, given any, t reflect.Type) {
	object, _ := given.(map[string]any)
	switch t.Kind() {
	case reflect.Pointer:
		k.compare(at, given, t.Elem())
	case reflect.Slice:
		items, _ := given.([]any)
		for i, item := range items {
			k.compare(fmt.Sprintf("%s[%d].", strings.TrimSuffix(at, "."), i), item, t.Elem())
		}
	case reflect.Map:
		for key, item := range object {
			k.compare(at+key+".", item, t.Elem())
		}
	case reflect.Struct:
		k.compareFields(at, object, t)
	}
}

func (k *keys) compareFields(at string, object map[string]any, t reflect.Type) {
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		isGiven := false
		for key, item := range object {
			// As for encoding/json, letter case does not matter.
			if name != "" && name != "-" && strings.EqualFold(key, name) {
				isGiven = true
				delete(object, key)
				k.compare(at+key+".", item, field.Type)
			}
		}
		if !isGiven && isRequired(field) {
			k.missing = append(k.missing, at+name)
		}
	}
	for key := range object {
		k.unknown = append(k.unknown, at+key)
	}
}

// addWarnings names unknown keys in a reply. Those of the stable operations all have the field.
func addWarnings(reply any, unknown []string) {
	field := reflect.ValueOf(reply).Elem().FieldByName("Warnings")
	for _, key := range unknown {
		if field.IsValid() {
			warning := abi.Warning{Message: fmt.Sprintf("the request's key %q is not known, and was ignored", key)}
			field.Set(reflect.Append(field, reflect.ValueOf(warning)))
		}
	}
}
