// Package gittest makes scratch repositories for tests. Their environment is
// built from nothing but PATH, so no test sees the developer's configuration,
// identity or credentials. Every helper fails the test on an error.
package gittest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// World is a temporary folder with a home of its own, in which repositories
// and their remotes live side by side.
type World struct {
	Dir  string
	Home string
	Env  []string // each new Repo gets a copy

	t testing.TB
}

// NewWorld makes an empty World, with a git identity and main as the first branch.
func NewWorld(t testing.TB) *World {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	w := &World{Dir: dir, Home: filepath.Join(dir, "home"), t: t}
	w.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + w.Home, "USERPROFILE=" + w.Home, "TZ=UTC",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + dir, "GIT_EDITOR=true", "GIT_TERMINAL_PROMPT=0",
	}
	if root := os.Getenv("SYSTEMROOT"); root != "" { // Windows programs cannot start without it
		w.Env = append(w.Env, "SYSTEMROOT="+root)
	}
	w.Folder("home").Write(".gitconfig", `[user]
	name = Tester
	email = tester@example.com
[init]
	defaultBranch = main
[gc]
	auto = 0
[maintenance]
	auto = false
`)
	return w
}

// Repo is a folder in a World: a working tree, a bare repository or neither.
type Repo struct {
	Dir string
	Env []string

	t testing.TB
}

// New makes a repository with no commits, in a World of its own.
func New(t testing.TB) *Repo {
	t.Helper()
	return NewWorld(t).Init("repo")
}

// Folder makes a plain folder.
func (w *World) Folder(name string) *Repo {
	w.t.Helper()
	r := &Repo{Dir: filepath.Join(w.Dir, name), Env: slices.Clone(w.Env), t: w.t}
	check(w.t, os.MkdirAll(r.Dir, 0o777))
	return r
}

// Init makes a repository; flags go to git init.
func (w *World) Init(name string, flags ...string) *Repo {
	w.t.Helper()
	r := w.Folder(name)
	r.Git(append([]string{"init", "--quiet", "--template="}, flags...)...)
	return r
}

// Bare makes an empty bare repository, to serve as a remote.
func (w *World) Bare(name string) *Repo {
	w.t.Helper()
	return w.Init(name, "--bare")
}

// Clone clones from; flags go to git clone, and --depth and --filter work.
func (w *World) Clone(from *Repo, name string, flags ...string) *Repo {
	w.t.Helper()
	r := w.Folder(name)
	r.Git(slices.Concat([]string{"clone", "--quiet", "--template=", "--no-local"}, flags, []string{from.URL(), "."})...)
	return r
}

// URL returns the repository's file URL.
func (r *Repo) URL() string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(r.Dir), "/") }

// At returns the same repository with git's clock set to t.
func (r *Repo) At(t time.Time) *Repo {
	date := fmt.Sprintf("@%d %s", t.Unix(), t.Format("-0700"))
	return r.With("GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
}

// With returns the same repository with more environment variables.
func (r *Repo) With(env ...string) *Repo {
	return &Repo{Dir: r.Dir, Env: slices.Concat(r.Env, env), t: r.t}
}

// Command returns a git command that is ready to run in the repository.
func (r *Repo) Command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = r.Dir, r.Env
	return cmd
}

// Try runs git and returns its output without the final newline. It does not
// fail the test, so any goroutine may call it.
func (r *Repo) Try(args ...string) (string, error) {
	cmd := r.Command(args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %w\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// Git is Try for a command that must succeed.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	out, err := r.Try(args...)
	check(r.t, err)
	return out
}

// Path returns where a slash-separated path is on disk.
func (r *Repo) Path(path string) string { return filepath.Join(r.Dir, filepath.FromSlash(path)) }

// Write writes a file, making its folders.
func (r *Repo) Write(path, content string) {
	r.t.Helper()
	check(r.t, os.MkdirAll(filepath.Dir(r.Path(path)), 0o777))
	check(r.t, os.WriteFile(r.Path(path), []byte(content), 0o666))
}

// Read returns a file's content.
func (r *Repo) Read(path string) string {
	r.t.Helper()
	data, err := os.ReadFile(r.Path(path))
	check(r.t, err)
	return string(data)
}

// Commit writes files, given as pairs of path and content, commits them with
// whatever is staged, and returns the commit's id.
func (r *Repo) Commit(message string, pathsAndContents ...string) string {
	r.t.Helper()
	add := []string{"--literal-pathspecs", "add", "--"}
	for pair := range slices.Chunk(pathsAndContents, 2) {
		r.Write(pair[0], pair[1])
		add = append(add, pair[0])
	}
	if len(pathsAndContents) > 0 {
		r.Git(add...)
	}
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	return r.Head()
}

// Head returns the id of the commit that is checked out.
func (r *Repo) Head() string {
	r.t.Helper()
	return r.Git("rev-parse", "HEAD")
}

// Script writes an executable shell script and returns where it is on disk.
func (r *Repo) Script(path, body string) string {
	r.t.Helper()
	r.Write(path, "#!/bin/sh\n"+body+"\n")
	check(r.t, os.Chmod(r.Path(path), 0o755))
	return r.Path(path)
}

// Hook installs a git hook that runs body in a shell, and returns where it is on disk.
func (r *Repo) Hook(name, body string) string {
	r.t.Helper()
	common := &Repo{Dir: r.Git("rev-parse", "--path-format=absolute", "--git-common-dir"), t: r.t}
	return common.Script("hooks/"+name, body)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
