package projects

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/workspace/catalog"
)

// Matching returns the projects that a query means, in their order. A closer
// kind of match hides the looser ones: the whole path or name, the name's start,
// a part of the name, its letters in order, and last a part of the path.
func Matching(known []catalog.Project, query string) []catalog.Project {
	lower := strings.ToLower(query)
	for _, fits := range []func(p catalog.Project, name string) bool{
		func(p catalog.Project, _ string) bool {
			return p.Workspace.Folder() == filepath.Clean(query) || p.Name == query
		},
		func(p catalog.Project, name string) bool {
			return name == lower || strings.EqualFold(p.Workspace.Name(), query)
		},
		func(_ catalog.Project, name string) bool { return strings.HasPrefix(name, lower) },
		func(_ catalog.Project, name string) bool { return strings.Contains(name, lower) },
		func(_ catalog.Project, name string) bool { return inOrder(name, lower) },
		func(p catalog.Project, _ string) bool {
			return strings.Contains(strings.ToLower(p.Workspace.Folder()), lower)
		},
	} {
		if found := slices.DeleteFunc(slices.Clone(known), func(p catalog.Project) bool { return !fits(p, strings.ToLower(p.Name)) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

func inOrder(name, letters string) bool {
	for _, letter := range letters {
		var found bool
		_, name, found = strings.Cut(name, string(letter))
		if !found {
			return false
		}
	}
	return true
}
