package transcript

import "github.com/daybook/daybook/internal/store"

// Project says where a project and the client's files are.
type Project struct {
	Home string
	// Root is the main checkout, and Worktrees are its linked ones.
	Root      string
	Worktrees []string
	Getenv    func(string) string
}

// Of returns the project that a store belongs to, with all of its worktrees.
func Of(s *store.Store) Project {
	p := Project{Home: s.UserHome(), Root: s.Main(), Getenv: s.Getenv}
	if repo := s.Code().Repo; repo != nil {
		for _, tree := range repo.Worktrees() {
			if tree.Root != p.Root {
				p.Worktrees = append(p.Worktrees, tree.Root)
			}
		}
	}
	return p
}
