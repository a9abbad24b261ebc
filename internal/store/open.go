package store

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/text/fault"
)

// Open finds the project that holds env.Dir. It need not have any memory yet. A branch
// that is older than the memory inherits it, and a submodule or a child repository
// without memory belongs to the project around it.
func Open(env Env) (*Store, error) {
	s, err := OpenNearest(env)
	if err == nil {
		err = s.inherit()
	}
	if err != nil {
		return s, err
	}
	if s.Repo == nil || s.Personal || s.Outside() || s.Exists() {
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
	for inner := s; inner.Repo != nil && !inner.Outside() && filepath.Dir(inner.Root) != inner.Root; {
		outer, err := OpenNearest(s.In(filepath.Dir(inner.Root)))
		if err != nil {
			return nil, err
		}
		if outer.Personal || !isUnder(inner.Root, outer.Code().Root) || outer.Code().Root == resolved(s.UserHome()) {
			break
		}
		// A worktree inside its main checkout is on a branch of its own.
		if outer.Exists() && outer.Code().RepoState() == s.RepoState() {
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

// OpenNearest is Open without the look beyond the nearest repository and its branch. It
// is for setting that one up.
func OpenNearest(env Env) (*Store, error) {
	if info, err := os.Stat(env.Dir); err != nil || !info.IsDir() {
		return nil, fault.New("check the path given to -C", "%s is not a folder", env.Dir)
	}
	repo, err := git.Discover(env.Dir, env.Vars)
	if err != nil {
		return nil, err
	}
	s := &Store{Env: env, Repo: repo, Kind: InRepo}
	if repo != nil {
		s.Root = repo.Root
		s.Package = s.nearestPackage()
	} else {
		s.Root = plainRoot(env)
	}
	if env.Home() != "" && s.Root == resolved(env.Home()) {
		return OpenPersonal(env)
	}
	if err := s.load(); err != nil {
		return nil, err
	}
	if repo == nil || s.Package != "" {
		return s, nil
	}
	return s.followLink()
}

// nearestPackage returns the nearest folder below Root that has settings of its own, or "".
func (s *Store) nearestPackage() string {
	for dir := s.Relative(resolved(s.Dir)); dir != "" && dir != "."; dir = path.Dir(dir) {
		if s.Has(path.Join(dir, SettingsFile)) {
			return dir
		}
	}
	return ""
}

// Here returns the working folder as a package, which need not have memory yet.
func (s *Store) Here() (*Store, error) {
	code := s.Code()
	here := &Store{Env: s.Env, Root: code.Root, Repo: code.Repo, Kind: InRepo, Package: code.Relative(resolved(s.Dir))}
	switch {
	case here.Package == ".":
		return s, nil
	case here.Repo == nil:
		here.Root, here.Package = resolved(s.Dir), ""
	}
	return here, here.load()
}

// load reads the settings, and places the files by them.
func (s *Store) load() error {
	raw, err := s.Read(s.SettingsPath())
	if err != nil {
		return err
	}
	s.configured = raw != nil
	return s.apply(raw)
}

// apply completes a settings file, which may be nil, with the user's, and uses it.
func (s *Store) apply(raw []byte) error {
	personal, warnings, err := personalSettings(s.Env)
	if err != nil {
		return err
	}
	own, unknown := Defaults(), []string(nil)
	if raw != nil {
		own, unknown, err = ParseSettings(raw, s.SettingsPath(), own)
		if err != nil {
			return err
		}
	}
	settings, ignored := own.withPersonal(personal)
	s.Warnings = slices.Concat(warnings, unknown, ignored)
	return s.Use(settings)
}

// OpenPersonal opens the user's own store, which need not exist yet.
func OpenPersonal(env Env) (*Store, error) {
	if env.Home() == "" {
		return nil, fault.New("set DAYBOOK_HOME to a folder for it", "there is no home folder for the personal store")
	}
	s := &Store{Env: env, Root: resolved(env.Home()), Kind: InRepo, Personal: true}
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
