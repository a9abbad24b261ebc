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

// Store is one checkout's memory.
type Store struct {
	Env
	Layout
	// Root is the top of the working tree or, without git, the project's folder.
	Root string
	// Repo is nil without git.
	Repo     *git.Repo
	Settings Settings
	// Warnings are about settings that have no effect.
	Warnings []string
	Personal bool

	// Shared is local state for all of a repository's worktrees, and Local is
	// this one's.
	Shared, Local Folder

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
		return fault.New("settings that come with a clone cannot point outside it", "%s: %w", SettingsFile, err)
	}
	for r, p := range s.paths {
		s.paths[r] = s.spelled(p)
	}
	if _, set := s.Settings.Paths[string(Tasks)]; !set && !s.Has(s.paths[Tasks]) {
		s.paths[Tasks] = s.spelled(Tasks.DefaultPath())
	}
	s.names = nil
	switch {
	case s.Repo != nil:
		s.Shared = Folder(filepath.Join(s.Repo.CommonDir, "daybook"))
		s.Local = s.Shared
		if s.Repo.GitDir != s.Repo.CommonDir {
			s.Local = s.Shared.Sub("worktrees").Sub(filepath.Base(s.Repo.GitDir))
		}
	default:
		s.Shared = cmp.Or(s.Machine(), Folder(filepath.Join(os.TempDir(), "daybook"))).Sub("folders").Sub(wording.Hash(s.Root))
		s.Local = s.Shared
	}
	return nil
}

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
	return s.configured || slices.ContainsFunc([]Role{Current, Decisions, Blockers, Weekly, Notes, Skips, Assumptions, Identity, NextSession},
		func(r Role) bool { return s.Has(s.paths[r]) }) || s.hasLogs()
}

// IsProject reports whether this is a project, with or without memory: it has a
// task file, or is a repository other than one that tracks the home folder.
func (s *Store) IsProject() bool {
	return s.Exists() || s.Has(s.paths[Tasks]) || s.Repo != nil && s.Root != resolved(s.UserHome())
}

func (s *Store) hasLogs() bool {
	names, _ := s.List(s.paths[Sessions])
	return slices.ContainsFunc(names, func(name string) bool { return SessionRole(name) != "" })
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

// Name returns what the project is called: its main checkout's folder.
func (s *Store) Name() string { return filepath.Base(s.Main()) }

// Main returns the main checkout, which is Root unless this is a linked worktree.
func (s *Store) Main() string {
	if s.Repo != nil && s.Repo.GitDir != s.Repo.CommonDir && filepath.Base(s.Repo.CommonDir) == ".git" {
		return filepath.Dir(s.Repo.CommonDir)
	}
	return s.Root
}

// Options returns what the parsers need.
func (s *Store) Options() entry.Options {
	return entry.Options{Now: s.Now, Sections: s.Settings.Sections}
}

// Writable fails if the files are of a newer format than this daybook knows.
func (s *Store) Writable() error {
	if s.Settings.Format > Format {
		return fault.New("upgrade daybook", "%s has format %d, and this daybook writes only format %d", SettingsFile, s.Settings.Format, Format)
	}
	return nil
}

// At returns the store as another worktree of the repository has it, for reading.
func (s *Store) At(root string) *Store {
	other := *s
	other.Root, other.Repo = root, nil
	return &other
}
