package transcript

import "github.com/daybook/daybook/internal/store"

// Of returns the project that a store belongs to, with all of its worktrees.
func Of(s *store.Store) Project {
	p := Project{Home: s.UserHome(), Root: s.Main(), Getenv: s.Getenv}
	if s.Repo != nil {
		for _, tree := range s.Repo.Worktrees() {
			if tree.Root != p.Root {
				p.Worktrees = append(p.Worktrees, tree.Root)
			}
		}
	}
	return p
}
