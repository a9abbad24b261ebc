package recall

import "github.com/daybook/daybook/internal/store"

// Label sets the project's name on results from a store, in the place of its
// folder's name, which another project may share.
func (x *Searcher) Label(s *store.Store, project string) {
	for i, m := range x.members {
		if m.store != nil && m.store.Root == s.Root {
			x.members[i].project = project
		}
	}
}
