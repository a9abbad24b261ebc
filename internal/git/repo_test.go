package git_test

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

func TestDiscoverAndHeadNeedNoProcess(t *testing.T) {
	t.Parallel()
	w := gittest.NewWorld(t)
	r, ctx := w.Init("r"), t.Context()
	find := func(dir string, env ...string) *git.Repo {
		return must(git.Discover(dir, r.With(append(env, "PATH=")...).Env))
	}
	equal(t, "unborn", must(find(r.Dir).Head(ctx)), git.Head{Branch: "main"})
	id := r.Commit("one", "a/b/c", "x")
	r.Git("pack-refs", "--all")
	equal(t, "packed", must(find(r.Path("a/b")).Head(ctx)), git.Head{Branch: "main", Commit: id})
	equal(t, "root", find(r.Path("a/b")).Root, r.Dir)
	equal(t, "ceiling", find(r.Path("a/b"), "GIT_CEILING_DIRECTORIES="+r.Path("a")), nil)
	equal(t, "no repository", find(w.Folder("plain").Dir), nil)
	equal(t, "bare", find(w.Bare("bare").Dir), nil)

	r.Git("worktree", "add", "-q", "--detach", "../linked")
	r.Git("worktree", "add", "-q", "../removed")
	equal(t, "removing", os.RemoveAll(r.Path("../removed")), nil)
	linked := find(r.Path("../linked/a"))
	equal(t, "linked", []string{linked.GitDir, linked.CommonDir}, []string{r.Path(".git/worktrees/linked"), r.Path(".git")})
	equal(t, "detached", must(linked.Head(ctx)), git.Head{Commit: id})
	trees := linked.Worktrees()
	equal(t, "worktrees", []any{len(trees), trees[1].Root}, []any{2, r.Dir})

	r.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", r.URL(), "sub")
	equal(t, "submodule", find(r.Path("sub/a")).CommonDir, r.Path(".git/modules/sub"))

	r.Write("broken/.git", "gitdir: nowhere\n")
	if _, err := git.Discover(r.Path("broken"), r.Env); err == nil {
		t.Error("a broken .git file must not fall through to the repository above")
	}
}

func TestVariablesOfAGitHookAreDropped(t *testing.T) {
	t.Parallel()
	w := gittest.NewWorld(t)
	r, other := w.Init("r"), w.Init("other")
	r.Write("a", "x")
	repo := open(r.With("GIT_DIR="+other.Path(".git"), "GIT_INDEX_FILE="+other.Path(".git/index"), "GIT_LITERAL_PATHSPECS=1"))
	equal(t, "add", repo.Add(t.Context(), "a"), nil)
	equal(t, "indexes", []string{r.Git("ls-files"), other.Git("ls-files")}, []string{"a", ""})
}

func TestConfigAuthorAndInit(t *testing.T) {
	t.Parallel()
	r, ctx := gittest.NewWorld(t).Folder("parent"), t.Context()
	repo := must(git.Init(ctx, r.Path("new"), "trunk", r.With("GIT_AUTHOR_NAME=From Env").Env))
	equal(t, "branch", must(repo.Head(ctx)).Branch, "trunk")
	equal(t, "author", must(repo.Author(ctx)), git.Person{Name: "From Env", Email: "tester@example.com"})
	equal(t, "set", repo.SetConfig(ctx, "merge.Daybook.Driver", "--flag\nline"), nil)
	config := must(repo.Config(ctx))
	equal(t, "get", []string{config.Get("Merge.Daybook.driver"), config.Get("merge.daybook.driver")}, []string{"--flag\nline", ""})
	for range 2 {
		equal(t, "unset", repo.UnsetConfig(ctx, "merge.Daybook.driver"), nil)
	}
	equal(t, "gone", must(repo.Config(ctx)).Get("merge.Daybook.driver"), "")
}

func TestStatusReadsWithoutWriting(t *testing.T) {
	t.Parallel()
	r, ctx := gittest.New(t), t.Context()
	r.Commit("one", "d/part ly", "1", "d/gone", "1", "same", "1", ".gitignore", "*.log\n")
	r.Write("d/part ly", "2")
	r.Git("add", "d")
	r.Write("d/part ly", "33")
	r.Write("d/new/[a]", "1")
	r.Write("d/new/a", "1")
	r.Write("d/x.log", "1")
	equal(t, "arranging", errors.Join(os.Remove(r.Path("d/gone")), os.Chtimes(r.Path("same"), hour(1), hour(1))), nil)
	index, repo := r.Read(".git/index"), open(r)
	equal(t, "all", must(repo.Status(ctx)), []git.FileStatus{
		{Path: "d/gone", Unstaged: true, Deleted: true}, {Path: "d/part ly", Staged: true, Unstaged: true}, {Path: "d/new/", Untracked: true},
	})
	equal(t, "some", must(repo.StatusOf(ctx, "d/new/[a]", "d/x.log", "--all")), []git.FileStatus{
		{Path: "d/new/[a]", Untracked: true}, {Path: "d/x.log", Ignored: true},
	})
	equal(t, "ignored", must(repo.Ignored(ctx, "same", "later.log", "-v.log")), []string{"later.log", "-v.log"})
	equal(t, "none ignored", len(must(repo.Ignored(ctx, "same"))), 0)
	equal(t, "index", r.Read(".git/index"), index)
}

func TestStoppedMerge(t *testing.T) {
	t.Parallel()
	r, ctx := gittest.New(t), t.Context()
	base := r.Commit("base", "f", "base")
	r.Git("switch", "-qc", "side")
	side := r.Commit("side", "f", "theirs")
	r.Git("switch", "-q", "main")
	r.Commit("main", "f", "ours")
	_, _ = r.Try("merge", "side")
	repo := open(r)
	h := repo.History()
	defer h.Close()
	equal(t, "operation", must(repo.Operation(ctx)), git.Merge)
	equal(t, "merge base", must(repo.MergeBase(ctx, must(repo.Resolve(ctx, "main")), side)), base)
	equal(t, "status", must(repo.Status(ctx)), []git.FileStatus{{Path: "f", Unmerged: true}})
	c := must(repo.Conflicts(ctx))[0]
	for want, id := range map[string]string{"base": c.Base, "ours": c.Ours, "theirs": c.Theirs} {
		equal(t, "stage", string(must(h.Blob(ctx, id, 9))), want)
	}
	equal(t, "add", repo.Add(ctx, "f"), nil)
	equal(t, "resolved", len(must(repo.Conflicts(ctx))), 0)
	if _, err := repo.Resolve(ctx, "--all"); !errors.Is(err, git.ErrNotFound) {
		t.Errorf("a flag as a revision: %v", err)
	}
}

func TestRemotes(t *testing.T) {
	t.Parallel()
	w, ctx := gittest.NewWorld(t), t.Context()
	source := w.Init("source", "--initial-branch=develop")
	source.Commit("one")
	equal(t, "no remote", must(open(source).PushRemote(ctx, "develop")), nil)
	equal(t, "no default branch", must(open(source).DefaultBranch(ctx, nil)), "")
	source.Git("branch", "master")
	equal(t, "a usual name", must(open(source).DefaultBranch(ctx, nil)), "master")

	r := w.Clone(source, "r")
	origin := must(open(r).PushRemote(ctx, "unknown"))
	equal(t, "default branch", must(open(r).DefaultBranch(ctx, origin)), "develop")
	head, newer := r.Head(), source.Commit("two")
	source.Git("tag", "v1")
	equal(t, "fetch", open(r).Fetch(ctx, origin, time.Minute), nil)
	equal(t, "fetched", []string{r.Head(), r.Git("rev-parse", "origin/develop"), r.Git("tag")}, []string{head, newer, ""})

	r.Git("remote", "add", "fork", "https://token@127.0.0.1:1/r.git")
	r.Git("config", "remote.pushDefault", "fork")
	equal(t, "pushDefault", must(open(r).PushRemote(ctx, "develop")).URL, "https://***@127.0.0.1:1/r.git")
	r.Git("config", "branch.develop.pushRemote", "origin")
	equal(t, "pushRemote", must(open(r).PushRemote(ctx, "develop")).Name, "origin")
}

func TestRemoteNamesNeedNoProcess(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	for config, want := range map[string][]string{
		"[core]\n\tbare = false\n":                                  nil,
		"[remote \"origin\"]\n\turl = a\n[remote \"my.fork\"]\n":    {"origin", "my.fork"},
		"[Remote \"origin\"] # ours\r\n\turl = a\r\n":               {"origin"},
		"[remote \"origin\"]\n\turl = a\n[remote \"origin\"]\n":     {"origin"},
		"[remote \"origin\"]\n\turl = a\n[remote.old]\n\turl = b\n": nil, // a part of the list would mislead
	} {
		r.Write(".git/config", config)
		equal(t, config, open(r.With("PATH=")).RemoteNames(), want)
	}
}

func TestHideCredentials(t *testing.T) {
	for in, want := range map[string]string{
		"https://u:p@ss@example.com/a@b":                        "https://***@example.com/a@b",
		"https://u:p/w@example.com/r":                           "https://***@example.com/r",
		"https://example.com/r?token=t":                         "https://example.com/r?***",
		"ssh://git@example.com/r":                               "ssh://git@example.com/r",
		"git@example.com:r":                                     "git@example.com:r",
		"'http://t@example.com/' and 'ssh://u:p@example.com/r'": "'http://***@example.com/' and 'ssh://***@example.com/r'",
	} {
		equal(t, in, git.HideCredentials(in), want)
	}
}
