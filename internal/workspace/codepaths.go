package workspace

import (
	"path/filepath"
	"strings"
)

// CodePaths returns how an entry may name a file of the code: from the top of the checkout and,
// in a package's memory, from the package. A file elsewhere, or one of memory's own, has none.
func (ws *Workspace) CodePaths(file string) []string {
	code := ws.Code()
	rel, err := filepath.Rel(code.Root, ws.Abs(file))
	if err != nil || !filepath.IsLocal(rel) {
		dir, _ := filepath.EvalSymlinks(filepath.Dir(ws.Abs(file))) // then it is elsewhere
		rel, err = filepath.Rel(code.Root, filepath.Join(dir, filepath.Base(file)))
	}
	fromTop := filepath.ToSlash(rel)
	if err != nil || !filepath.IsLocal(rel) || !ws.Outside() && ws.Owns(fromTop) {
		return nil
	}
	if fromPackage, inside := strings.CutPrefix(fromTop, code.Package+"/"); inside {
		return []string{fromTop, fromPackage}
	}
	return []string{fromTop}
}
