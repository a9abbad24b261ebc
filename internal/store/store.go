package store

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/wording"
)

// Store is one project's memory, as one checkout sees it.
type Store struct {
	Env
	Layout
	// Root is the top of the working tree that holds the memory or, without git, the
	// project's folder. Code has the same for the project's code.
	Root string
	// Repo is nil without git.
	Repo *git.Repo
	Kind Kind
	// Package is the folder under Root of a package that has memory of its own, or "".
	Package  string
	Settings Settings
	// Warnings are about settings that have no effect.
	Warnings []string
	Personal bool
	// Inherits is set if the branch is older than the memory.
	Inherits *Inheritance
	// Shared is local state for all of the project's worktrees, and Local is that of the
	// working tree at Root.
	Shared, Local Folder

	// code is the project's checkout if the memory is outside it.
	code *Store
	// link is what the project's git config said of the store when it was opened.
	link       string
	configured bool
	names      map[string][]fs.DirEntry
	disk       disk
}

// Use switches to other settings, as init does before it has written them.
func (s *Store) Use(settings Settings) error {
	s.Settings = settings
	return s.place()
}

// place works out the paths, as the disk spells them.
func (s *Store) place() (err error) {
	s.Layout, err = NewLayout(s.Settings)
	if err != nil {
		return fault.New("settings that come with a clone cannot point outside it", "%s: %w", s.SettingsPath(), err)
	}
	s.Layout = s.Under(s.Package)
	for r, p := range s.paths {
		s.paths[r] = s.holder(p).spelled(p)
	}
	if _, set := s.Settings.Paths[string(Tasks)]; !set && !s.Has(s.paths[Tasks]) {
		s.paths[Tasks] = s.Code().spelled(path.Join(s.Package, Tasks.DefaultPath()))
	}
	s.names = nil
	s.placeLocalState()
	return nil
}

func (s *Store) placeLocalState() {
	if s.Repo == nil {
		s.Shared = cmp.Or(s.Machine(), Folder(filepath.Join(os.TempDir(), "daybook"))).Sub("folders").Sub(wording.Hash(s.Root))
		s.Local = s.Shared
		return
	}
	s.Shared, s.Local = s.RepoState(), s.RepoState()
	if s.Repo.GitDir != s.Repo.CommonDir {
		s.Local = s.Shared.Sub("worktrees").Sub(filepath.Base(s.Repo.GitDir))
	}
	if s.Package != "" {
		s.Shared = s.Shared.Sub("packages").Sub(wording.Hash(s.Package))
	}
	if s.code != nil {
		s.Shared = s.code.Shared
	}
}

// RepoState returns the local state of the repository at Root as a whole, whichever
// worktree or package is at work. Without git it is Shared.
func (s *Store) RepoState() Folder {
	if s.Repo == nil {
		return s.Shared
	}
	return Folder(filepath.Join(s.Repo.CommonDir, "daybook"))
}

// SettingsPath returns where the project's settings are, under Root.
func (s *Store) SettingsPath() string { return path.Join(s.Package, SettingsFile) }

// spelled returns a path in the letter case that the disk has, and through any
// link that stays inside the project. One that leaves it is refused when used.
func (s *Store) spelled(path string) string {
	if s.names == nil {
		s.names = map[string][]fs.DirEntry{}
	}
	parts, linked := strings.Split(path, "/"), false
	for i, part := range parts {
		dir := filepath.Join(s.Root, filepath.Join(parts[:i]...))
		if _, listed := s.names[dir]; !listed {
			s.names[dir], _ = os.ReadDir(dir)
		}
		names := s.names[dir]
		at := slices.IndexFunc(names, func(e fs.DirEntry) bool { return e.Name() == part })
		if at < 0 {
			at = slices.IndexFunc(names, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
		}
		if at < 0 {
			break
		}
		parts[i], linked = names[at].Name(), linked || names[at].Type()&fs.ModeSymlink != 0
	}
	path = strings.Join(parts, "/")
	if linked {
		if abs, err := s.Locate(path); err == nil {
			return s.Relative(abs)
		}
	}
	return path
}

// Exists reports whether the project keeps memory.
func (s *Store) Exists() bool {
	return s.Inherits != nil || s.HasState() || s.hasLogs(Sessions, Handoff)
}

// HasState reports whether the project has settings, or a memory file other than a log.
func (s *Store) HasState() bool {
	return s.configured || slices.ContainsFunc([]Role{Current, Decisions, Blockers, Weekly, Notes, Skips, Assumptions, Identity, NextSession},
		func(r Role) bool { return s.Has(s.paths[r]) })
}

// IsProject reports whether this is a project, with or without memory: it has a
// task file, or is a repository other than one that tracks the home folder.
func (s *Store) IsProject() bool {
	return s.Outside() || s.Exists() || s.Has(s.paths[Tasks]) || s.Repo != nil && s.Root != resolved(s.UserHome())
}

// HasDailyLogs reports whether the sessions folder has a log that is no handoff file.
func (s *Store) HasDailyLogs() bool { return s.hasLogs(Sessions) }

func (s *Store) hasLogs(roles ...Role) bool {
	names, _ := s.List(s.paths[Sessions])
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(roles, SessionRole(name)) })
}

// Taken returns the name of a folder that a project without memory uses for
// something else, such as source code, or "".
func (s *Store) Taken() string {
	if s.Exists() {
		return ""
	}
	for _, dir := range []string{path.Dir(s.paths[Current]), s.paths[Sessions]} {
		names, err := s.List(dir)
		foreign := func(name string) bool { return name[0] != '.' && s.Role(dir+"/"+name) == "" && Day(name) == "" }
		info, _ := os.Stat(filepath.Join(s.Root, dir))
		isFile := info != nil && !info.IsDir()
		if err != nil || isFile || slices.ContainsFunc(names, foreign) {
			return dir
		}
	}
	return ""
}

// InitPersonal makes the personal store a git repository. Without git it stays a folder.
func (s *Store) InitPersonal(ctx context.Context) error {
	unlock, err := s.Machine().Lock(ctx, "init")
	if err != nil {
		return err
	}
	defer unlock()
	s.Root = resolved(s.Root)
	s.Repo, err = git.Init(ctx, s.Root, "main", s.Vars)
	if errors.Is(err, git.ErrNoGit) {
		return nil
	} else if err != nil {
		return err
	}
	if err := s.Machine().Write(".gitignore", []byte("*\n")); err != nil {
		return err
	}
	return s.place()
}

// Name returns what the project is called: its folder in the main checkout.
func (s *Store) Name() string { return filepath.Base(s.MainFolder()) }

// Folder returns the project's folder in this checkout of the code.
func (s *Store) Folder() string { return filepath.Join(s.Code().Root, filepath.FromSlash(s.Package)) }

// MainFolder is Folder for the main checkout.
func (s *Store) MainFolder() string { return filepath.Join(s.Main(), filepath.FromSlash(s.Package)) }

// Main returns the main checkout of the code, which is another than this one in a linked worktree.
func (s *Store) Main() string {
	if code := s.Code(); code.Repo != nil {
		return code.Repo.MainRoot()
	}
	return s.Root
}

// Options returns what the parsers need.
func (s *Store) Options() entry.Options {
	opts := entry.Options{Now: s.Now, Sections: s.Settings.Sections}
	if strings.HasSuffix(s.Path(Decisions), ".planning/PROJECT.md") { // GSD's, which describes the whole project
		opts.DecisionsUnder = "key decisions"
	}
	return opts
}

// Writable fails if the files are missing, or of a newer format than this daybook knows.
func (s *Store) Writable() error {
	if s.Missing() {
		return fault.New("put it back, or run daybook init, with --remote URL for a private store", "this project's memory is in %s, which is missing", s.Root)
	}
	if s.Settings.Format > Format {
		return fault.New("upgrade daybook", "%s has format %d, and this daybook writes only format %d", SettingsFile, s.Settings.Format, Format)
	}
	return nil
}

// At returns the store as another worktree of the repository has it, for reading.
func (s *Store) At(root string) *Store {
	other := *s
	other.Root, other.Repo, other.Inherits = root, nil, nil
	return &other
}

// IsAtTop reports whether the working folder is the project's own, and none below it.
func (s *Store) IsAtTop() bool { return resolved(s.Dir) == s.Folder() }
