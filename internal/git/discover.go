package git

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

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

// ceilings returns the folders that the search for a repository must not enter.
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

// Worktrees returns every working tree of the repository that is still on
// disk, this one included, without starting a process.
func (r *Repo) Worktrees() []*Repo {
	trees := []*Repo{r}
	add := func(root string) {
		other, err := Discover(root, r.env)
		if err == nil && other != nil && r.isSibling(other) {
			trees = append(trees, other)
		}
	}
	if filepath.Base(r.CommonDir) == ".git" {
		add(filepath.Dir(r.CommonDir))
	}
	linked, _ := os.ReadDir(filepath.Join(r.CommonDir, "worktrees")) // absent without linked worktrees
	for _, entry := range linked {
		dir := filepath.Join(r.CommonDir, "worktrees", entry.Name())
		if dotGit := firstLine(filepath.Join(dir, "gitdir")); dotGit != "" && exists(under(dir, dotGit)) {
			add(filepath.Dir(under(dir, dotGit)))
		}
	}
	return trees
}

// isSibling reports whether other is another working tree of the same repository.
func (r *Repo) isSibling(other *Repo) bool {
	return other.CommonDir == r.CommonDir && other.GitDir != r.GitDir
}
