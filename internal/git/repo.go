// Package git is daybook's only door to git: no other package imports go-git
// or runs the executable.
//
// Paths are relative to the repository root, use forward slashes and are never
// patterns. Commits are named by their full hexadecimal id. Reads take no
// lock, refresh no index and fetch nothing, so a hook may call them.
package git

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

	mu     sync.Mutex
	config *Config
}

// Discover finds the repository that holds dir, without starting a process.
// It returns nil and no error when there is none. env is the environment for
// every git process; variables that point git at another repository, as those
// of a git hook do, are dropped.
func Discover(dir string, env []string) (*Repo, error) {
	dir, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	stops := ceilings(env)
	for {
		gitDir, err := gitDirOf(dir)
		if err != nil {
			return nil, err
		}
		if gitDir != "" {
			r := newRepo(dir, env)
			r.GitDir, r.CommonDir = gitDir, commonDirOf(gitDir)
			r.Nested = getenv(env, callerVariable) == r.CommonDir
			return r, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir || slices.Contains(stops, parent) {
			return nil, nil
		}
		dir = parent
	}
}

func newRepo(root string, env []string) *Repo {
	env = cleanEnv(env)
	r := &Repo{Root: root, env: env}
	r.program = sync.OnceValues(func() (string, error) { return findGit(env) })
	r.reftable = sync.OnceValue(func() bool { return exists(filepath.Join(r.CommonDir, "reftable", "tables.list")) })
	return r
}

// gitDirOf returns the git directory of a working tree whose top is dir, or "".
func gitDirOf(dir string) (string, error) {
	dotGit := filepath.Join(dir, ".git")
	info, err := os.Stat(dotGit)
	if err != nil {
		return "", nil
	}
	if info.IsDir() {
		if !isGitDir(dotGit) {
			return "", nil
		}
		return realPath(dotGit)
	}
	target, ok := strings.CutPrefix(firstLine(dotGit), "gitdir: ")
	if !ok || !isGitDir(under(dir, target)) {
		return "", fmt.Errorf("%s does not point to a git directory", dotGit)
	}
	return realPath(under(dir, target))
}

func isGitDir(dir string) bool {
	return exists(filepath.Join(dir, "HEAD")) && exists(filepath.Join(commonDirOf(dir), "objects"))
}

func commonDirOf(gitDir string) string {
	if common := firstLine(filepath.Join(gitDir, "commondir")); common != "" {
		if resolved, err := realPath(under(gitDir, common)); err == nil {
			return resolved
		}
	}
	return gitDir
}

func ceilings(env []string) []string {
	var dirs []string
	for _, dir := range filepath.SplitList(getenv(env, "GIT_CEILING_DIRECTORIES")) {
		if !filepath.IsAbs(dir) {
			continue
		}
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dirs = append(dirs, resolved)
		}
	}
	return dirs
}

// Shallow reports whether history is cut off at some depth.
func (r *Repo) Shallow() bool { return len(r.shallowCommits()) > 0 }

// PartialFetches counts the packs of a partial clone. It is 0 in a full clone,
// and changes whenever missing objects have been fetched.
func (r *Repo) PartialFetches() (n int) {
	entries, _ := os.ReadDir(filepath.Join(r.CommonDir, "objects", "pack")) // absent means no packs
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".promisor") {
			n++
		}
	}
	return n
}

func (r *Repo) shallowCommits() []string {
	data, _ := os.ReadFile(filepath.Join(r.CommonDir, "shallow")) // absent in a full clone
	return strings.Fields(string(data))
}

// abs returns where a repository path is on disk.
func (r *Repo) abs(path string) string { return filepath.Join(r.Root, filepath.FromSlash(path)) }

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// under resolves a path that one of git's files gives relative to dir.
func under(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// firstLine returns the first line of a small file, or "" if it cannot be read.
func firstLine(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	var buf [4096]byte
	n, _ := f.Read(buf[:])
	line, _, _ := strings.Cut(string(buf[:n]), "\n")
	return strings.TrimSuffix(line, "\r")
}

// replaceFile writes a file so that a reader sees the old bytes or the new.
func replaceFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}
