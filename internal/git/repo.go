// Package git is daybook's only door to git: no other package imports go-git
// or runs the executable.
//
// Begin with Discover, which gives a Repo: refs, status, configuration, commits
// and the network. Repo.History reads commits and their files, and History.Move
// moves the checked-out branch. Every process is started in run.go.
//
// Paths are relative to the repository root, use forward slashes and are never
// patterns. Commits are named by their full hexadecimal id. Reads take no
// lock, refresh no index and fetch nothing, so a hook may call them.
package git

import (
	"path/filepath"
	"sync"
)

// Repo is one working tree of a repository. It is safe for concurrent use.
type Repo struct {
	Root      string // top of the working tree, with symlinks resolved
	GitDir    string // this working tree's HEAD and index
	CommonDir string // objects, refs and config, shared by linked worktrees
	// Nested is set when this process runs in a git hook that another daybook,
	// at work in this repository, has set off.
	Nested bool

	env     []string
	program func() (string, error)
	// reftable reports whether refs are in git's binary format, which only the
	// executable reads.
	reftable func() bool

	// lender and loan are set by Borrow.
	lender *Repo
	loan   Loan

	mu     sync.Mutex
	config *Config
}

func newRepo(root string, env []string) *Repo {
	env = cleanEnv(env)
	r := &Repo{Root: root, env: env}
	r.program = sync.OnceValues(func() (string, error) { return findGit(env) })
	r.reftable = sync.OnceValue(func() bool { return exists(filepath.Join(r.CommonDir, "reftable", "tables.list")) })
	return r
}

// abs returns where a repository path is on disk.
func (r *Repo) abs(path string) string { return filepath.Join(r.Root, filepath.FromSlash(path)) }
