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
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/wording"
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
	// this one's. Deleting either loses no memory.
	Shared, Local Folder

	configured bool
	names      map[string][]fs.DirEntry
	disk       disk
}

// Open finds the project that holds env.Dir. It need not have any memory yet. A
// submodule or a child repository without memory belongs to the project around it.
func Open(env Env) (*Store, error) {
	s, err := OpenNearest(env)
	if err != nil || s.Repo == nil || s.Personal || s.Exists() {
		return s, err
	}
	outer, err := s.enclosing()
	if outer == nil {
		return s, err
	}
	outer.Env = env
	return outer, nil
}

// enclosing returns the nearest project around this repository that has memory,
// or else the one of which it is a submodule, or nil. The home folder encloses nothing.
func (s *Store) enclosing() (*Store, error) {
	var superproject *Store
	for inner := s; inner.Repo != nil && filepath.Dir(inner.Root) != inner.Root; {
		outer, err := OpenNearest(s.In(filepath.Dir(inner.Root)))
		if err != nil {
			return nil, err
		}
		if outer.Personal || !isUnder(inner.Root, outer.Root) || outer.Root == resolved(s.UserHome()) {
			break
		}
		// A worktree inside its main checkout is on a branch of its own.
		if outer.Exists() && outer.Shared == s.Shared {
			break
		}
		if outer.Exists() {
			return outer, nil
		}
		if outer.Repo != nil && isUnder(s.Repo.CommonDir, filepath.Join(outer.Repo.GitDir, "modules")) {
			superproject = outer
		}
		inner = outer
	}
	return superproject, nil
}

func isUnder(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && rel != "." && filepath.IsLocal(rel)
}

// OpenNearest is Open without the look beyond the nearest repository. It is for
// setting that one up.
func OpenNearest(env Env) (*Store, error) {
	if info, err := os.Stat(env.Dir); err != nil || !info.IsDir() {
		return nil, fault.New("check the path given to -C", "%s is not a folder", env.Dir)
	}
	repo, err := git.Discover(env.Dir, env.Vars)
	if err != nil {
		return nil, err
	}
	s := &Store{Env: env, Repo: repo}
	if repo != nil {
		s.Root = repo.Root
	} else {
		s.Root = plainRoot(env)
	}
	if env.Home() != "" && s.Root == resolved(env.Home()) {
		return OpenPersonal(env)
	}
	personal, warnings, err := personalSettings(env)
	if err != nil {
		return nil, err
	}
	raw, err := s.Read(SettingsFile)
	if err != nil {
		return nil, err
	}
	own := Defaults()
	if s.configured = raw != nil; s.configured {
		if own, s.Warnings, err = ParseSettings(raw, SettingsFile, own); err != nil {
			return nil, err
		}
	}
	var ignored []string
	s.Settings, ignored = own.withPersonal(personal)
	s.Warnings = slices.Concat(warnings, s.Warnings, ignored)
	return s, s.place()
}

// OpenPersonal opens the user's own store, which need not exist yet.
func OpenPersonal(env Env) (*Store, error) {
	if env.Home() == "" {
		return nil, fault.New("set DAYBOOK_HOME to a folder for it", "there is no home folder for the personal store")
	}
	s := &Store{Env: env, Root: resolved(env.Home()), Personal: true}
	var err error
	if s.Settings, s.Warnings, err = personalSettings(env); err != nil {
		return nil, err
	}
	s.Settings.Workflow = Direct
	if _, err := os.Lstat(filepath.Join(s.Root, ".git")); err == nil {
		if s.Repo, err = git.Discover(s.Root, env.Vars); err != nil {
			return nil, err
		}
	}
	return s, s.place()
}

func personalSettings(env Env) (Settings, []string, error) {
	name := filepath.Join(env.Home(), SettingsFile)
	raw, err := ReadLimited(name, name, MaxFile)
	if env.Home() == "" || errors.Is(err, fs.ErrNotExist) {
		return Defaults(), nil, nil
	} else if err != nil {
		return Settings{}, nil, err
	}
	return ParseSettings(raw, name, Defaults())
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// plainRoot returns the nearest folder that has memory, or else the working one.
func plainRoot(env Env) string {
	start := resolved(env.Dir)
	for dir := start; ; dir = filepath.Dir(dir) {
		for _, marker := range []string{SettingsFile, Current.DefaultPath()} {
			if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
				return dir
			}
		}
		if filepath.Dir(dir) == dir {
			return start
		}
	}
}

// Use switches to other settings, as init does before it has written them.
func (s *Store) Use(settings Settings) error {
	s.Settings = settings
	return s.place()
}

// place works out the paths, as the disk spells them.
func (s *Store) place() (err error) {
	if s.Layout, err = NewLayout(s.Settings); err != nil {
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
		if s.Local = s.Shared; s.Repo.GitDir != s.Repo.CommonDir {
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
		if info, _ := os.Stat(filepath.Join(s.Root, dir)); err != nil || info != nil && !info.IsDir() || slices.ContainsFunc(names, foreign) {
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
	if s.Repo, err = git.Init(ctx, s.Root, "main", s.Vars); errors.Is(err, git.ErrNoGit) {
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
