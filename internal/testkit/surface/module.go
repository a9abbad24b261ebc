package surface

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// Module is the type-checked source of some of a module's packages, and of all
// that they import from that module.
type Module struct {
	path     string
	fset     *token.FileSet
	info     *types.Info
	packages map[string]*types.Package
	files    map[*types.Package][]*ast.File
	// compiled gives the packages of other modules, from the build cache.
	compiled types.Importer
}

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
	Module                  struct {
		Path string
		Main bool
	}
}

// Load reads the packages in the given folders of the module at root. It needs
// what go build needs, and no git history.
func Load(root string, folders ...string) (*Module, error) {
	all, err := list(root, folders)
	if err != nil {
		return nil, err
	}
	m := &Module{
		fset:     token.NewFileSet(),
		info:     &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
		packages: map[string]*types.Package{},
		files:    map[*types.Package][]*ast.File{},
	}
	exports := map[string]string{}
	m.compiled = importer.ForCompiler(m.fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, p := range all {
		if !p.Module.Main {
			exports[p.ImportPath] = p.Export
			continue
		}
		m.path = p.Module.Path
		if err := m.check(p); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// list returns the packages and their dependencies, each after those it imports.
func list(root string, folders []string) ([]listed, error) {
	cmd := exec.Command("go", "list", "-deps", "-export", "-buildvcs=false", "-json=ImportPath,Dir,Export,GoFiles,Module")
	for _, folder := range folders {
		cmd.Args = append(cmd.Args, "./"+folder)
	}
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = root, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w: %s", err, &stderr)
	}
	var all []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

func (m *Module) check(p listed) error {
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(m.fset, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	pkg, err := (&types.Config{Importer: m}).Check(p.ImportPath, m.fset, files, m.info)
	m.packages[p.ImportPath], m.files[pkg] = pkg, files
	return err
}

// Import implements types.Importer.
func (m *Module) Import(path string) (*types.Package, error) {
	if pkg, ok := m.packages[path]; ok {
		return pkg, nil
	}
	return m.compiled.Import(path)
}

// inFolder returns the package in one of the folders that were given to Load.
func (m *Module) inFolder(folder string) *types.Package { return m.packages[m.path+"/"+folder] }

// nodes returns every node of type N in a package's source.
func nodes[N ast.Node](m *Module, pkg *types.Package) []N {
	var found []N
	for _, file := range m.files[pkg] {
		for node := range ast.Preorder(file) {
			if n, ok := node.(N); ok {
				found = append(found, n)
			}
		}
	}
	return found
}
