package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/text/fault"
)

// Open finds the project that holds env.Dir. It need not have any memory yet. A
// submodule or a child repository without memory belongs to the project around it.
func Open(env Env) (*Store, error) {
	s, err := OpenNearest(env)
	if err != nil {
		return s, err
	}
	if s.Repo == nil || s.Personal || s.Exists() {
		return s, nil
	}
	outer, err := s.enclosing()
	if outer == nil && err == nil && s.Main() != s.Root {
		outer, err = s.enclosingMain()
	}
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

// enclosingMain is enclosing for the main checkout of a worktree that lies elsewhere.
func (s *Store) enclosingMain() (*Store, error) {
	main, err := OpenNearest(s.In(s.Main()))
	if err != nil || main.Exists() {
		return nil, nil // the repository has memory or settings of its own
	}
	return main.enclosing()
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
	s.configured = raw != nil
	if s.configured {
		own, s.Warnings, err = ParseSettings(raw, SettingsFile, own)
		if err != nil {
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
	s.Settings, s.Warnings, err = personalSettings(env)
	if err != nil {
		return nil, err
	}
	s.Settings.Workflow = Direct
	if _, err := os.Lstat(filepath.Join(s.Root, ".git")); err == nil {
		s.Repo, err = git.Discover(s.Root, env.Vars)
		if err != nil {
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
