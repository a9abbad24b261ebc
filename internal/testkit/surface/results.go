package surface

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
)

// Outputs lists the JSON that each command of the program in folder can print,
// in a section for each type of result.
//
// A command is a struct literal with a constant name and a function, run, whose
// first result is an interface. Outputs reads the source to find the types that
// run puts in that interface. Running the commands would show only the keys
// that a particular run happens to fill.
func (m *Module) Outputs(folder string) Surface {
	var s Surface
	for _, literal := range nodes[*ast.CompositeLit](m, m.inFolder(folder)) {
		name, run := m.info.Types[fieldOf(literal, "name")].Value, fieldOf(literal, "run")
		if name == nil || run == nil {
			continue
		}
		t := tracer{module: m, wanted: firstResult(m.info.TypeOf(run)), visited: map[types.Object]bool{}}
		t.follow(run)
		for _, result := range t.found {
			section := Section{Heading: "json of " + constant.StringVal(name), Facts: jsonFacts(result)}
			listed := slices.ContainsFunc(s, func(other Section) bool {
				return other.Heading == section.Heading && slices.Equal(other.Facts, section.Facts)
			})
			if !listed {
				s = append(s, section)
			}
		}
	}
	slices.SortStableFunc(s, byHeading)
	return s
}

// fieldOf returns the value that a struct literal gives to a field, or nil.
func fieldOf(literal *ast.CompositeLit, field string) ast.Expr {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == field {
			return pair.Value
		}
	}
	return nil
}

// tracer follows a value of an interface type back to where it was made. What
// it cannot follow is missing from the surface, so the check fails and says so.
type tracer struct {
	module  *Module
	wanted  types.Type // the interface
	visited map[types.Object]bool
	found   []types.Type
}

// follow notes the types that an expression can give, or can return if it is a function.
func (t *tracer) follow(expr ast.Expr) {
	result := firstResult(t.module.info.TypeOf(expr))
	if !types.IsInterface(result) {
		if !t.module.info.Types[expr].IsNil() && types.AssignableTo(result, t.wanted) {
			t.found = append(t.found, result)
		}
		return
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.FuncLit:
		t.followReturns(expr.Body)
	case *ast.CallExpr:
		t.follow(expr.Fun)
		for _, arg := range expr.Args { // a wrapper returns what the function given to it does
			if _, isFunc := t.module.info.TypeOf(arg).Underlying().(*types.Signature); isFunc {
				t.follow(arg)
			}
		}
	case *ast.SelectorExpr:
		t.followName(expr.Sel)
	case *ast.Ident:
		t.followName(expr)
	}
}

// firstResult returns the first result of a call or of a function, through any
// functions that it returns, and any other type as it is.
func firstResult(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Signature:
		return firstResult(t.Results())
	case *types.Tuple:
		if t.Len() > 0 {
			return firstResult(t.At(0).Type())
		}
	}
	return t
}

func (t *tracer) followReturns(body *ast.BlockStmt) {
	ast.Inspect(body, func(node ast.Node) bool {
		if statement, ok := node.(*ast.ReturnStmt); ok && len(statement.Results) > 0 {
			t.follow(statement.Results[0])
		}
		_, isOtherFunction := node.(*ast.FuncLit)
		return !isOtherFunction
	})
}

// followName follows what a function returns, or what is assigned to a variable.
func (t *tracer) followName(name *ast.Ident) {
	info := t.module.info
	object := info.ObjectOf(name)
	if t.visited[object] {
		return
	}
	t.visited[object] = true
	for _, function := range nodes[*ast.FuncDecl](t.module, object.Pkg()) {
		if function.Name.Pos() == object.Pos() {
			t.followReturns(function.Body)
		}
	}
	for _, assignment := range nodes[*ast.AssignStmt](t.module, object.Pkg()) {
		for i, value := range assignment.Rhs {
			if target, ok := assignment.Lhs[i].(*ast.Ident); ok && info.ObjectOf(target) == object {
				t.follow(value)
			}
		}
	}
}
