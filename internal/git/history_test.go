package git_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

func hour(n int) time.Time { return time.Date(2026, 12, 1, n, 0, 0, 0, time.FixedZone("", 3600)) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func open(r *gittest.Repo) *git.Repo { return must(git.Discover(r.Dir, r.Env)) }

// eachSource runs test once with go-git preferred and once with the executable alone.
func eachSource(t *testing.T, r *gittest.Repo, test func(*testing.T, *git.History)) {
	for name, goGit := range map[string]bool{"go-git": true, "executable": false} {
		t.Run(name, func(t *testing.T) {
			h := open(r).HistoryFrom(goGit)
			defer h.Close()
			test(t, h)
		})
	}
}

func subjects(commits []git.Commit) string {
	var out []string
	for _, c := range commits {
		out = append(out, strings.TrimSuffix(c.Subject+"@"+c.Ref, "@"))
	}
	return strings.Join(out, " ")
}

const code = "one\ntwo\nthree\nfour\nfive\nsix\n"

// sampleHistory makes a main branch with a merge and a rename, and an unmerged branch.
func sampleHistory(r *gittest.Repo) {
	r.At(hour(1)).Commit("root", "state/a.md", "a\n", "state/b.md", "b\n", "state.md", "x\n", "src/old.go", code, "-n", "flag\n", "gone.txt", "bye\n")
	r.Git("switch", "-qc", "side")
	r.At(hour(2)).Commit("side\n\nDaybook-Session: s1", "state/b.md", "b\nside\n")
	r.Git("switch", "-q", "main")
	r.At(hour(3)).Commit("edit", "state/a.md", "a\nedit\n")
	r.At(hour(4)).Git("merge", "-q", "-m", "merge", "side")
	r.Git("mv", "src/old.go", "src/new.go")
	r.At(hour(5)).Commit("rename", "src/new.go", code+"seven\n")
	r.Git("switch", "-qc", "feat")
	r.At(hour(6)).Commit("feat", "state/c.md", "c\n")
	r.Git("switch", "-q", "main")
	r.Git("rm", "-q", "gone.txt")
	r.At(hour(7)).Commit("delete")
}

func TestHistoryInEveryFormat(t *testing.T) {
	formats := map[string]func(*testing.T, *gittest.World) *gittest.Repo{
		"loose": func(_ *testing.T, w *gittest.World) *gittest.Repo { r := w.Init("r"); sampleHistory(r); return r },
		"packed with worktreeConfig and display settings": func(_ *testing.T, w *gittest.World) *gittest.Repo {
			r := w.Init("r")
			sampleHistory(r)
			r.Git("gc", "-q")
			r.Git("config", "core.repositoryFormatVersion", "1")
			for _, key := range []string{"extensions.worktreeConfig", "log.follow", "log.showSignature", "log.decorate"} {
				r.Git("config", key, "true")
			}
			r.Git("config", "color.ui", "always")
			r.Git("config", "log.showRoot", "false")
			r.Git("config", "blame.ignoreRevsFile", "absent")
			return r
		},
		"sha256": func(_ *testing.T, w *gittest.World) *gittest.Repo {
			r := w.Init("r", "--object-format=sha256")
			sampleHistory(r)
			return r
		},
		"reftable": func(t *testing.T, w *gittest.World) *gittest.Repo {
			r := w.Folder("r")
			if _, err := r.Try("init", "--ref-format=reftable"); err != nil {
				t.Skip("this git has no reftable")
			}
			sampleHistory(r)
			return r
		},
		"alternates": func(_ *testing.T, w *gittest.World) *gittest.Repo {
			source, r := w.Init("source"), w.Init("r")
			sampleHistory(source)
			r.Write(".git/objects/info/alternates", source.Path(".git/objects")+"\n")
			r.Git("fetch", "-qu", source.Dir, "refs/heads/*:refs/heads/*")
			r.Git("reset", "-q", "--hard")
			return r
		},
		"linked worktree": func(_ *testing.T, w *gittest.World) *gittest.Repo {
			r, linked := w.Init("r"), w.Folder("linked")
			sampleHistory(r)
			r.Git("switch", "-q", "feat")
			r.Git("worktree", "add", "-q", linked.Dir, "main")
			return linked
		},
	}
	for name, build := range formats {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := build(t, gittest.NewWorld(t))
			head, edit := r.Head(), r.Git("rev-parse", "HEAD~3")
			eachSource(t, r, func(t *testing.T, h *git.History) {
				checkCommits(t, h, edit)
				checkTrees(t, h, head)
				checkOrigins(t, h, head)
			})
		})
	}
}

func checkCommits(t *testing.T, h *git.History, edit string) {
	ctx := t.Context()
	for want, q := range map[string]git.Query{
		"delete rename merge edit side root": {},
		"delete rename":                      {Limit: 2},
		"delete rename merge":                {Since: hour(4)},
		"delete rename merge side":           {After: edit},
		"delete@main feat@feat rename@main":  {AllRefs: true, Since: hour(5)},
		"edit root":                          {From: edit},
		"edit":                               {Head: &git.Head{Branch: "main", Commit: edit}, Limit: 1},
		"delete@main feat@feat rename@feat merge@feat edit@was": {Head: &git.Head{Branch: "was", Commit: edit}, AllRefs: true, Since: hour(3)},
		"": {Since: hour(8)},
	} {
		equal(t, fmt.Sprint(q), subjects(must(h.Commits(ctx, q))), want)
	}
	all := must(h.Commits(ctx, git.Query{Files: true}))
	equal(t, "deleted", all[0].Files, []git.Change{{Kind: git.Deleted, Path: "gone.txt"}})
	equal(t, "renamed", all[1].Files, []git.Change{{Kind: git.Renamed, From: "src/old.go", Path: "src/new.go"}})
	equal(t, "merge", len(all[2].Files), 0)
	equal(t, "session", all[4].Session(), "s1")
	equal(t, "author", all[4].Author, git.Person{Name: "Tester", Email: "tester@example.com"})
	equal(t, "time", all[4].Time.Format(time.RFC3339), "2026-12-01T02:00:00+01:00")
	equal(t, "without renames", must(h.Commits(ctx, git.Query{From: edit, Files: true})), []git.Commit{all[3], all[5]})

	for _, after := range []string{strings.Repeat("1", len(edit)), "--all"} {
		if _, err := h.Commits(ctx, git.Query{After: after}); !errors.Is(err, git.ErrNotFound) {
			t.Errorf("after %s: %v", after, err)
		}
	}
	var names []string
	for _, b := range must(h.Branches(ctx, hour(3), 0)) {
		names = append(names, b.Name)
	}
	equal(t, "branches", names, []string{"main", "feat"})
}

func checkTrees(t *testing.T, h *git.History, head string) {
	ctx := t.Context()
	tree := must(h.Tree(ctx, head))
	list := must(tree.List(ctx, "state"))
	equal(t, "list", fmt.Sprint(len(list), list[1].Name, list[1].Mode.IsFile()), "2b.mdtrue")
	if _, err := tree.ReadFile(ctx, "state/b.md", 6); !errors.Is(err, git.ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
	equal(t, "at the limit", string(must(tree.ReadFile(ctx, "state/b.md", 7))), "b\nside\n")
	if _, err := tree.ReadFile(ctx, "state/a.md/x", 9); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("absent: %v", err)
	}
	var added []string
	for _, e := range must(h.Diff(ctx, "", head)) {
		added = append(added, e.Path)
	}
	equal(t, "diff", added, []string{"-n", "src/new.go", "state.md", "state/a.md", "state/b.md"})
}

func checkOrigins(t *testing.T, h *git.History, head string) {
	ctx := t.Context()
	last := map[string]string{}
	for path, c := range must(h.LastChanges(ctx, head, []string{"state/a.md", "state/b.md", "-n", "gone.txt", "*"}, "")) {
		last[path] = c.Subject
	}
	equal(t, "last changes", last, map[string]string{"state/a.md": "edit", "state/b.md": "side", "-n": "root"})

	fates := map[string]string{}
	for path, f := range must(h.Fates(ctx, hour(2), "", []string{"state/", "src/old.go", "gone.txt", "-n", "*"})) {
		fates[path] = fmt.Sprintf("%s %s +%d -%d in %d", f.Kind, f.To, f.Added, f.Removed, f.Commits)
	}
	equal(t, "fates", fates, map[string]string{
		"state/": "changed  +2 -0 in 2", "src/old.go": "renamed src/new.go +0 -6 in 1", "gone.txt": "deleted  +0 -1 in 1",
	})

	blame := must(h.Blame(ctx, "state/a.md", []byte("new\na\nedit\n"), []int{1, 2, 3, 99}))
	equal(t, "blame", fmt.Sprint(len(blame), blame[2].Subject, " ", blame[3].Subject), "2root edit")
	equal(t, "blame of a new file", len(must(h.Blame(ctx, "new.md", []byte("x\n"), []int{1}))), 0)
	tip := must(h.Commits(ctx, git.Query{Limit: 1}))[0].ID
	equal(t, "first added", must(h.FirstAdded(ctx, tip, "side", "state")).Subject, "side")
	equal(t, "never added", must(h.FirstAdded(ctx, tip, "--all", "state")), nil)
	equal(t, "file log", subjects(must(h.FileLog(ctx, "state/a.md", 0))), "edit root")
}

func TestSmallRepositoriesNeedNoProcess(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	sampleHistory(r)
	r.Git("gc", "-q")
	head, ctx := r.Head(), t.Context()
	h := open(r.With("PATH=")).History()
	defer h.Close()
	equal(t, "commits", subjects(must(h.Commits(ctx, git.Query{AllRefs: true, Files: true, Since: hour(6)}))), "delete@main feat@feat")
	equal(t, "last change", must(h.LastChanges(ctx, head, []string{"-n"}, ""))["-n"].Subject, "root")
	feat := must(h.Branches(ctx, time.Time{}, 2))[1]
	equal(t, "other branch", string(must(must(h.Tree(ctx, feat.Commit)).ReadFile(ctx, "state/c.md", 9))), "c\n")
	if _, err := h.FileLog(ctx, "-n", 0); !errors.Is(err, git.ErrNoGit) {
		t.Errorf("git was within reach after all: %v", err)
	}
}

func TestHistoryWithoutCommits(t *testing.T) {
	t.Parallel()
	eachSource(t, gittest.New(t), func(t *testing.T, h *git.History) {
		ctx := t.Context()
		equal(t, "answers", []int{
			len(must(h.Commits(ctx, git.Query{AllRefs: true}))), len(must(h.Branches(ctx, time.Time{}, 0))),
			len(must(h.LastChanges(ctx, "", []string{"a"}, ""))), len(must(h.Fates(ctx, time.Time{}, "", []string{"a"}))),
			len(must(must(h.Tree(ctx, "")).List(ctx, ""))), len(must(h.FileLog(ctx, "a", 0))),
		}, make([]int, 6))
	})
}

func TestShallowBoundaryIsUnknown(t *testing.T) {
	t.Parallel()
	w := gittest.NewWorld(t)
	source := w.Init("source")
	sampleHistory(source)
	r := w.Clone(source, "r", "--depth=2")
	head, cache := r.Head(), filepath.Join(w.Dir, "cache")
	equal(t, "shallow", open(r).Shallow(), true)
	eachSource(t, r, func(t *testing.T, h *git.History) {
		equal(t, "boundary", must(h.LastChanges(t.Context(), head, []string{"-n"}, cache))["-n"].Boundary, true)
		commits := must(h.Commits(t.Context(), git.Query{Files: true}))
		equal(t, "commits", subjects(commits), "delete rename")
		equal(t, "the boundary's files", len(commits[1].Files), 0)
		equal(t, "fates", len(must(h.Fates(t.Context(), time.Time{}, "", []string{"-n"}))), 0)
	})
	r.Git("fetch", "-q", "--unshallow")
	eachSource(t, r, func(t *testing.T, h *git.History) {
		equal(t, "once deepened", must(h.LastChanges(t.Context(), head, []string{"-n"}, cache))["-n"].Subject, "root")
	})
}

func TestPartialCloneIsReadWithoutFetching(t *testing.T) {
	t.Parallel()
	w := gittest.NewWorld(t)
	source := w.Init("source")
	sampleHistory(source)
	source.Git("config", "uploadpack.allowFilter", "true")
	r := w.Clone(source, "r", "--filter=blob:none")
	before, feat := r.Git("count-objects", "-v"), r.Git("rev-parse", "origin/feat")
	eachSource(t, r, func(t *testing.T, h *git.History) {
		ctx := t.Context()
		if _, err := must(h.Tree(ctx, feat)).ReadFile(ctx, "state/c.md", 9); err == nil || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a file that was never fetched must be unreadable, not absent: %v", err)
		}
		equal(t, "commits", len(must(h.Commits(ctx, git.Query{Files: true}))), 6)
		equal(t, "fate", must(h.Fates(ctx, hour(2), "", []string{"gone.txt"}))["gone.txt"].Kind, git.Deleted)
	})
	equal(t, "objects", r.Git("count-objects", "-v"), before)
	h := open(r).FetchingHistory(time.Minute)
	defer h.Close()
	equal(t, "fetched", string(must(must(h.Tree(t.Context(), feat)).ReadFile(t.Context(), "state/c.md", 9))), "c\n")
}

// importCommits adds n commits to main, which change noise/ and, once, state/old.md.
func importCommits(t testing.TB, r *gittest.Repo, n int) {
	var script strings.Builder
	for i := range n {
		fmt.Fprintf(&script, "commit refs/heads/main\ncommitter T <t@example.com> %d +0000\ndata <<.\nc%d\n.\n", 1_600_000_000+i*60, i)
		fmt.Fprintf(&script, "M 644 inline noise/%d/%d\ndata <<.\n%d\n.\n", i%50, i%1000, i)
		if i == 1 {
			script.WriteString("M 644 inline state/old.md\ndata <<.\nold\n.\n")
		}
	}
	cmd := r.Command("fast-import", "--quiet")
	cmd.Stdin = strings.NewReader(script.String())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	r.Git("reset", "-q", "--hard")
}

func TestLastChangeCacheWalksOnlyNewCommits(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	importCommits(t, r, 200)
	cache := r.Path(".git/daybook/last")
	last := func(r *gittest.Repo, head string) string {
		h := open(r).History()
		defer h.Close()
		return must(h.LastChanges(t.Context(), head, []string{"state/old.md"}, cache))["state/old.md"].Subject
	}
	noGit := r.With("PATH=") // a long walk would need the executable
	equal(t, "cold", last(r, r.Head()), "c1")
	equal(t, "after a commit", last(noGit, r.Commit("new", "x", "x")), "c1")
	equal(t, "from a little further back", last(noGit, r.Git("rev-parse", "HEAD~10")), "c1")
	equal(t, "after a change", last(noGit, r.Commit("change", "state/old.md", "new")), "change")
	if err := os.WriteFile(cache, []byte("\x00garbled\n"+r.Git("rev-parse", "HEAD~1")+` "state/old.md" `+strings.Repeat("1", 40)), 0o600); err != nil {
		t.Fatal(err)
	}
	equal(t, "with a damaged cache", last(r, r.Git("rev-parse", "HEAD~1")), "c1")
}

func TestSourcesAgreeWhenAllCommitsShareOneSecond(t *testing.T) {
	t.Parallel()
	r := gittest.New(t).At(hour(1))
	for i := range 3 {
		r.Commit(fmt.Sprint("m", i))
		r.Git("switch", "-qc", fmt.Sprint("b", i))
		r.Commit(fmt.Sprint("b", i))
		r.Git("switch", "-q", "main")
		r.Commit(fmt.Sprint("n", i))
		r.Git("merge", "-q", "-m", fmt.Sprint("merge", i), fmt.Sprint("b", i))
	}
	viaLibrary, viaGit := open(r.With("PATH=")).History(), open(r).HistoryFrom(false)
	defer viaLibrary.Close()
	defer viaGit.Close()
	for _, id := range strings.Fields(r.Git("rev-list", "HEAD")) {
		q := git.Query{After: id, AllRefs: true}
		equal(t, "after "+id, subjects(must(viaLibrary.Commits(t.Context(), q))), subjects(must(viaGit.Commits(t.Context(), q))))
	}
}

func TestSeveralGoroutinesShareAHistory(t *testing.T) {
	r := gittest.New(t)
	sampleHistory(r)
	head, want := r.Head(), r.Git("rev-list", "--count", "HEAD")
	eachSource(t, r, func(t *testing.T, h *git.History) {
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				commits, err := h.Commits(t.Context(), git.Query{From: head, Files: true})
				if err != nil || fmt.Sprint(len(commits)) != strings.TrimSpace(want) {
					t.Errorf("got %d commits, want %s: %v", len(commits), want, err)
				}
			})
		}
		readers.Wait()
	})
}
