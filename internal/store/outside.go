package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/wording"
)

// Kind says where a project's memory lives. It appears in JSON.
type Kind string

// The kinds of store. The last two are a repository of their own under DAYBOOK_HOME.
const (
	InRepo  Kind = "repo"
	Branch  Kind = "branch"
	Private Kind = "private"
)

// BranchName is the branch that holds a Branch store on the project's remote.
const BranchName = "daybook"

// LinkKey ties a project to a store outside it, in the project's git config.
const LinkKey = "daybook.store"

// Link names a store outside a project, such as "private/shop-api-3f2a91c0". The empty
// Link stands for the project's own repository.
type Link string

// Kind returns the kind of the store.
func (l Link) Kind() Kind {
	kind, _, _ := strings.Cut(string(l), "/")
	return cmp.Or(Kind(kind), InRepo)
}

func (l Link) valid() bool {
	kind, name, _ := strings.Cut(string(l), "/")
	return (kind == string(Branch) || kind == string(Private)) && filepath.IsLocal(name) && !strings.ContainsAny(name, `/\`)
}

// Stores returns the folder that holds the stores outside projects.
func (e Env) Stores() Folder { return Folder(e.Home()).Sub("stores") }

// Dir returns the store's folder.
func (l Link) Dir(env Env) string { return env.Stores().File(filepath.FromSlash(string(l))) }

func (l Link) exists(env Env) bool {
	_, err := os.Lstat(filepath.Join(l.Dir(env), ".git"))
	return env.Home() != "" && err == nil
}

// linkFor names a store after a remote's address, so that every clone of the project
// on this machine finds the same one.
func linkFor(kind Kind, main, address string) Link {
	place := git.Place(main, address)
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '-'
	}, path.Base(place))
	return Link(string(kind) + "/" + name + "-" + wording.Hash(place))
}

// NewLink returns the name that a store of a kind has, or would have, for this project.
func (s *Store) NewLink(kind Kind) Link {
	if kind == InRepo {
		return ""
	}
	if urls := s.Code().Repo.OwnConfig().RemoteURLs(); len(urls) > 0 {
		return linkFor(kind, s.Main(), urls[0])
	}
	// Another project may come to lie at the same path.
	return linkFor(kind, "", filepath.Join(s.Main(), "..", rand.Text(), s.Name()))
}

// Link returns the name of the store.
func (s *Store) Link() Link {
	if !s.Outside() {
		return ""
	}
	return Link(string(s.Kind) + "/" + filepath.Base(s.Root))
}

// Outside reports whether the memory is in a repository of its own.
func (s *Store) Outside() bool { return s.code != nil }

// Missing reports whether the project is tied to a store that is not on this machine.
func (s *Store) Missing() bool { return s.Outside() && s.Repo == nil }

// Code returns the project's checkout, which is s unless the memory is outside. There,
// it owns no file.
func (s *Store) Code() *Store { return cmp.Or(s.code, s) }

// holder returns where a path is read from. The task file and the inbox are the user's,
// and stay with the code.
func (s *Store) holder(path string) *Store {
	if s.code != nil && (path == s.paths[Tasks] || path == s.paths[Inbox]) {
		return s.code
	}
	return s
}

func linkIn(config git.OwnConfig) string { return config.Get("daybook", "store") }

// HasMoved reports whether init has moved the memory since the store was opened.
func (s *Store) HasMoved() bool {
	repo := s.Code().Repo
	return repo != nil && !s.Personal && s.Package == "" && linkIn(repo.OwnConfig()) != s.link
}

// Tie makes a store the project's.
func (s *Store) Tie(ctx context.Context, l Link) error {
	s.link = string(l)
	if l == "" {
		return s.Code().Repo.UnsetConfig(ctx, LinkKey)
	}
	return s.Code().Repo.SetConfig(ctx, LinkKey, string(l))
}

// followLink returns the store that holds the memory of the checkout s. A clone that is
// tied to none and has no memory uses the one that another clone of its remote has here.
func (s *Store) followLink() (*Store, error) {
	config := s.Repo.OwnConfig()
	s.link = linkIn(config)
	linked := Link(s.link)
	if linked != "" && !linked.valid() {
		return nil, fault.New("remove it with git config --unset "+LinkKey+", then run daybook init", "%s = %q in git's config names no store", LinkKey, linked)
	}
	if linked != "" && linked.exists(s.Env) {
		return s.OpenLink(linked)
	}
	if s.Exists() {
		return s, nil
	}
	for _, url := range config.RemoteURLs() {
		for _, kind := range []Kind{Private, Branch} {
			if l := linkFor(kind, s.Main(), url); l.exists(s.Env) {
				return s.OpenLink(l)
			}
		}
	}
	if linked != "" {
		return s.OpenLink(linked)
	}
	return s, nil
}

// OpenLink opens a store for the same checkout as s, whether or not the project is tied to it.
func (s *Store) OpenLink(l Link) (*Store, error) {
	code := &Store{Env: s.Env, Root: s.Code().Root, Repo: s.Code().Repo, Kind: InRepo, link: s.link}
	if l == "" {
		return code, code.load()
	}
	code.configured = true
	code.placeLocalState()
	out := &Store{Env: s.Env, Root: resolved(l.Dir(s.Env)), Kind: l.Kind(), code: code, link: s.link}
	if l.exists(s.Env) {
		var err error
		out.Repo, err = git.Discover(out.Root, s.Vars)
		if err != nil || out.Repo == nil || out.Repo.Root != out.Root {
			return nil, fault.New("move it aside, then run daybook init", "the store in %s is no git repository", out.Root)
		}
		out.Repo.Borrow(code.Repo, l.Kind().Loan())
	}
	err := out.load()
	out.Shared, code.Settings = code.Shared, out.Settings
	out.Settings.Workflow, out.Settings.DefaultBranch = Direct, ""
	return out, err
}

// Loan returns which of the project's git settings a store of this kind uses.
func (k Kind) Loan() git.Loan {
	if k == Branch {
		return git.IdentityAndAccess
	}
	return git.Identity
}

// Location is where memory lives, as JSON has it.
type Location struct {
	Kind Kind   `json:"kind"`
	Path string `json:"path"`
}

// Location returns the kind of the store, and the folder to which its files are relative.
func (s *Store) Location() Location { return Location{s.Kind, s.Root} }
