package surface

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// jsonFacts lists what encoding/json makes of a type: a line for each key at
// any depth, such as ".entries[].line: number".
func jsonFacts(t types.Type) []string {
	var w jsonWalk
	w.value("", pointee(t), "")
	slices.Sort(w.facts)
	return w.facts
}

type jsonWalk struct {
	facts []string
	// enclosing holds the structs being listed, so that one that contains itself is listed once.
	enclosing []*types.Struct
}

// value lists the value at path, and all that is in it. remark ends its own line.
func (w *jsonWalk) value(path string, t types.Type, remark string) {
	kind := jsonKind(t)
	w.facts = append(w.facts, cmp.Or(path, ".")+": "+kind+remark)
	if !strings.HasPrefix(kind, "object") && !strings.HasPrefix(kind, "array") {
		return
	}
	switch t := pointee(t).Underlying().(type) {
	case *types.Struct:
		w.object(path, t)
	case *types.Map:
		w.value(path+".*", t.Elem(), "")
	case interface{ Elem() types.Type }:
		w.value(path+"[]", t.Elem(), "")
	}
}

func (w *jsonWalk) object(path string, t *types.Struct) {
	if slices.Contains(w.enclosing, t) {
		return
	}
	w.enclosing = append(w.enclosing, t)
	for _, key := range jsonKeys(t) {
		if key.omittable {
			w.value(path+"."+key.name, pointee(key.value), optional) // a nil pointer is left out, not null
		} else {
			w.value(path+"."+key.name, key.value, "")
		}
	}
	w.enclosing = w.enclosing[:len(w.enclosing)-1]
}

func jsonKind(t types.Type) string {
	switch {
	case pointee(t) != t:
		return jsonKind(pointee(t)) + " or null"
	case hasMethod(t, "MarshalText"): // as time.Time has
		return "string"
	case hasMethod(t, "MarshalJSON"), types.IsInterface(t):
		return "any"
	}
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Map:
		return "object"
	case *types.Slice:
		if types.Identical(t.Elem(), types.Typ[types.Byte]) {
			return "string"
		}
	case *types.Basic:
		return basicKind(t)
	}
	return "array"
}

func basicKind(t *types.Basic) string {
	switch {
	case t.Info()&types.IsBoolean != 0:
		return "boolean"
	case t.Info()&types.IsString != 0:
		return "string"
	case t.Info()&types.IsInteger != 0:
		return "integer"
	}
	return "number"
}

// jsonKey is a struct's field as encoding/json sees it.
type jsonKey struct {
	name      string
	value     types.Type
	omittable bool
	// depth counts the embedded structs that the field is in.
	depth  int
	tagged bool
}

// jsonKeys returns the keys of a struct. Of fields with the same key,
// encoding/json takes the least deep, then the tagged one, and in a tie none.
func jsonKeys(t *types.Struct) []jsonKey {
	all := flatten(t, 0)
	var keys []jsonKey
	for i, key := range all {
		others := slices.Delete(slices.Clone(all), i, i+1)
		if !slices.ContainsFunc(others, key.hiddenBy) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (k jsonKey) hiddenBy(other jsonKey) bool {
	switch {
	case other.name != k.name:
		return false
	case other.depth != k.depth:
		return other.depth < k.depth
	}
	return other.tagged || !k.tagged
}

// flatten returns a struct's fields, with those of the structs that it embeds.
func flatten(t *types.Struct, depth int) []jsonKey {
	var keys []jsonKey
	for i := range t.NumFields() {
		field, tag := t.Field(i), reflect.StructTag(t.Tag(i)).Get("json")
		options := strings.Split(tag, ",")
		name, options := options[0], options[1:]
		inner, isStruct := pointee(field.Type()).Underlying().(*types.Struct)
		embedsStruct := field.Embedded() && isStruct
		switch {
		case tag == "-":
		case embedsStruct && name == "":
			viaPointer := pointee(field.Type()) != field.Type()
			for _, key := range flatten(inner, depth+1) {
				key.omittable = key.omittable || viaPointer
				keys = append(keys, key)
			}
		case field.Exported() || embedsStruct:
			key := jsonKey{name: cmp.Or(name, field.Name()), value: field.Type(), depth: depth, tagged: name != ""}
			key.omittable = slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero")
			if slices.Contains(options, "string") {
				key.value = types.Typ[types.String]
			}
			keys = append(keys, key)
		}
	}
	return keys
}

// pointee returns what a pointer points to, and any other type as it is.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func hasMethod(t types.Type, name string) bool { return types.NewMethodSet(t).Lookup(nil, name) != nil }
