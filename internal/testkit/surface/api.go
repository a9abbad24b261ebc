package surface

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// API lists what the packages in the given folders export. Each of the module's
// types that can be reached from there gets a section too, wherever it is declared.
func (m *Module) API(folders ...string) Surface {
	a := &api{module: m}
	var s Surface
	for _, folder := range folders {
		section := Section{Heading: "package " + folder}
		for _, object := range exported(m.inFolder(folder)) {
			section.Facts = append(section.Facts, a.declaration(object))
		}
		s = append(s, section)
	}
	var typeSections Surface
	for i := 0; i < len(a.reached); i++ { // describing one type can reach more
		typeSections = append(typeSections, a.describe(a.reached[i]))
	}
	slices.SortFunc(typeSections, byHeading)
	return append(s, typeSections...)
}

// api spells out types, and notes those of the module that it meets.
type api struct {
	module  *Module
	reached []*types.Named
}

func exported(pkg *types.Package) []types.Object {
	var objects []types.Object
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			objects = append(objects, object)
		}
	}
	return objects
}

func (a *api) declaration(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		return fmt.Sprintf("const %s %s = %s", object.Name(), a.spell(object.Type()), object.Val().ExactString())
	case *types.Func:
		return "func " + object.Name() + a.signature(object.Signature())
	case *types.TypeName:
		return "type " + object.Name() + " = " + a.spell(object.Type())
	}
	return "var " + object.Name() + " " + a.spell(object.Type())
}

// describe lists a type's fields, methods and constants.
func (a *api) describe(t *types.Named) Section {
	section := Section{Heading: "type " + a.spell(t)}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		section.Facts = a.fields(fields)
	} else {
		section.Facts = []string{"is " + a.spell(t.Underlying())}
	}
	onValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj()
		if !method.Exported() {
			continue
		}
		fact := a.declaration(method)
		if onValue.Lookup(method.Pkg(), method.Name()) == nil {
			fact += ", on a pointer"
		}
		section.Facts = append(section.Facts, fact)
	}
	for _, object := range exported(t.Obj().Pkg()) {
		if _, isConst := object.(*types.Const); isConst && types.Identical(object.Type(), t) {
			section.Facts = append(section.Facts, a.declaration(object))
		}
	}
	return section
}

func (a *api) fields(t *types.Struct) []string {
	facts := []string{"is a struct"}
	if types.Comparable(t) {
		facts = append(facts, "can be compared with ==")
	}
	for i := range t.NumFields() {
		field := t.Field(i)
		if !field.Exported() {
			continue
		}
		fact := "field " + field.Name() + " " + a.spell(field.Type())
		if field.Embedded() {
			fact += ", embedded"
		}
		facts = append(facts, fact)
		if tag, ok := reflect.StructTag(t.Tag(i)).Lookup("json"); ok {
			facts = append(facts, fmt.Sprintf("field %s is tagged json:%q", field.Name(), tag))
		}
	}
	return facts
}

// spell writes a type without aliases, parameter names or import paths, none
// of which matter to code that uses it through the public packages.
func (a *api) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if a.module.files[t.Obj().Pkg()] != nil && !slices.Contains(a.reached, t) {
			a.reached = append(a.reached, t)
		}
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Map:
		return "map[" + a.spell(t.Key()) + "]" + a.spell(t.Elem())
	case *types.Signature:
		return "func" + a.signature(t)
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name()+a.signature(method.Signature()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	}
	return types.TypeString(types.Unalias(t), (*types.Package).Name)
}

func (a *api) signature(t *types.Signature) string {
	params, results := a.spellEach(t.Params()), a.spellEach(t.Results())
	if t.Variadic() {
		last := len(params) - 1
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	text := "(" + strings.Join(params, ", ") + ")"
	if len(results) > 1 {
		return text + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.TrimSpace(text + " " + strings.Join(results, ""))
}

func (a *api) spellEach(tuple *types.Tuple) []string {
	var names []string
	for v := range tuple.Variables() {
		names = append(names, a.spell(v.Type()))
	}
	return names
}
