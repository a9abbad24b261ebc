package store

import (
	"context"
	"os"
	"path/filepath"
)

// Inheritance is the memory that a branch reads because it has none of its own: that of
// the main checkout or, if that has none either, that of the default branch.
type Inheritance struct {
	// Checkout is nil if the memory is that of Commit.
	Checkout *Store
	Commit   string
	// From names it for people.
	From string
}

// inherit has a branch that is older than the memory read it from elsewhere. Handoff
// files are all that such a branch writes, so they do not count as memory of its own.
func (s *Store) inherit() error {
	if s.Repo == nil || s.Personal || s.Outside() || s.HasState() || s.HasDailyLogs() {
		return nil
	}
	if s.Main() != s.Root {
		main, err := OpenNearest(s.In(s.sameFolderIn(s.Main())))
		if err == nil && main.Repo != nil && !main.Outside() && (main.HasState() || main.HasDailyLogs()) {
			s.Package, s.Inherits = main.Package, &Inheritance{Checkout: main, From: "the main checkout"}
			return s.Use(main.Settings)
		}
	}
	// A repository in which daybook has never run is spared the look into git.
	if _, err := os.Lstat(string(s.RepoState())); err != nil {
		return nil
	}
	branch, commit, raw := s.defaultSettings()
	if raw == nil {
		return nil
	}
	s.Inherits = &Inheritance{Commit: commit, From: branch}
	return s.apply(raw)
}

// sameFolderIn returns the working folder as another checkout has it, or that checkout.
func (s *Store) sameFolderIn(checkout string) string {
	dir := filepath.Join(checkout, filepath.FromSlash(s.Relative(resolved(s.Dir))))
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return checkout
	}
	return dir
}

// defaultSettings returns the settings file of the default branch, or nil if it has
// none, if it is checked out, or if git cannot tell.
func (s *Store) defaultSettings() (branch, commit string, raw []byte) {
	ctx := context.Background()
	head, _ := s.Repo.Head(ctx)
	remote, _ := s.Repo.PushRemote(ctx, head.Branch)
	branch, _ = s.Repo.DefaultBranch(ctx, remote)
	if branch == "" || branch == head.Branch {
		return "", "", nil
	}
	commit, _ = s.Repo.Ref(ctx, "refs/heads/"+branch)
	if commit == "" && remote != nil {
		commit, _ = s.Repo.Ref(ctx, remote.TrackingRef(branch))
	}
	h := s.Repo.History()
	defer h.Close()
	if tree, err := h.Tree(ctx, commit); err == nil {
		raw, _ = tree.ReadFile(ctx, SettingsFile, MaxFile)
	}
	return branch, commit, raw
}
