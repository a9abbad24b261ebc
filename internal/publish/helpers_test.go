package publish_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

const memory = "state/current.md"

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

// expect checks a result's reason and the exit status that goes with it.
func expect(t *testing.T, got publish.Result, reason publish.Reason, exit int) publish.Result {
	t.Helper()
	t.Logf("%s -> %s", got.Message, got.Next)
	explained := got.Message != "" && (exit != 3 || got.Next != "")
	if got.Reason != reason || got.NeedsPerson() != (exit == 3) || !explained {
		t.Fatalf("want %s and exit %d, got %+v", reason, exit, got)
	}
	return got
}

// team is a bare remote and two clones of it.
type team struct {
	*gittest.World
	t                  *testing.T
	remote, mine, peer *gittest.Repo
}

func newTeam(t *testing.T, initFlags ...string) *team {
	t.Helper()
	t.Parallel()
	w := gittest.NewWorld(t)
	m := &team{World: w, t: t, remote: w.Init("remote.git", append(initFlags, "--bare")...), peer: w.Init("peer", initFlags...)}
	m.peer.Git("remote", "add", "origin", m.remote.URL())
	m.peer.Commit("start", memory, "base\n", "code.go", "code\n", "staged.go", "old\n", "unstaged.go", "old\n", ".gitignore", "*.log\n")
	m.peer.Git("push", "-qu", "origin", "main")
	m.mine = w.Clone(m.remote, "mine")
	return m
}

// advance pushes a commit from the other clone.
func (m *team) advance(pathsAndContents ...string) string {
	id := m.peer.Commit("from the peer", pathsAndContents...)
	m.peer.Git("push", "-q")
	return id
}

// end adds a line to the memory and syncs.
func (m *team) end(line string, tweaks ...func(*publish.Options)) publish.Result {
	m.mine.Write(memory, m.mine.Read(memory)+line+"\n")
	return m.sync(tweaks...)
}

func (m *team) sync(tweaks ...func(*publish.Options)) publish.Result {
	return publish.Sync(m.t.Context(), optionsFor(m.mine, tweaks...))
}

func (m *team) published(path string) string { return m.remote.Git("show", "main:"+path) }

// beBusy gives the user work of every kind, and returns a check that it is intact.
func (m *team) beBusy() (intact func()) {
	r := m.mine
	r.Write("staged.go", "staged\n")
	r.Git("add", "staged.go")
	r.Write("staged.go", "staged, then edited\n")
	r.Write("unstaged.go", "edited\n")
	r.Write("untracked.go", "new\n")
	r.Write("intent.go", "new\n")
	r.Git("add", "-N", "intent.go")
	r.Write("debug.log", "ignored\n")
	work := func() string {
		return r.Git("status", "--porcelain=v2", "--ignored", "--", ":!state") + r.Git("stash", "list") +
			r.Read("staged.go") + r.Read("unstaged.go") + r.Read("untracked.go") + r.Read("debug.log")
	}
	before := work()
	return func() {
		m.t.Helper()
		equal(m.t, "the user's work", work(), before)
		equal(m.t, "litter in .git", litter(r), nil)
	}
}

func litter(r *gittest.Repo) []string {
	return slices.Concat(must(filepath.Glob(r.Path(".git/*.lock"))), must(filepath.Glob(r.Path(".git/daybook-*"))),
		must(filepath.Glob(r.Path(".git/refs/heads/*.lock"))), must(filepath.Glob(r.Path(".git/daybook/*.json"))))
}

func always(o *publish.Options)      { o.Policy = publish.Always }
func never(o *publish.Options)       { o.Policy = publish.Never }
func fastForward(o *publish.Options) { o.FastForward = true }

func optionsFor(r *gittest.Repo, tweaks ...func(*publish.Options)) publish.Options {
	o := options(r.Dir, r.Env)
	for _, tweak := range tweaks {
		tweak(&o)
	}
	return o
}

func options(dir string, env []string) publish.Options {
	o := publish.Options{
		Repo: must(git.Discover(dir, env)), Paths: []string{"state"}, Summary: "Save", Session: "s1",
		Owns: func(path string) bool { return strings.HasPrefix(path, "state/") }, Merge: mergeLines, Fold: foldHandoffs,
		Scan: func(path string, content []byte) error {
			if strings.Contains(string(content), "SECRET") {
				return errors.New(path + " holds a secret")
			}
			return nil
		},
	}
	if o.Repo != nil {
		o.StateDir = filepath.Join(o.Repo.CommonDir, "daybook")
		o.Lock = func(ctx context.Context) (func(), error) {
			lock := flock.New(filepath.Join(o.Repo.CommonDir, "write-lock"))
			_, err := lock.TryLockContext(ctx, 5*time.Millisecond)
			return func() { _ = lock.Close() }, err
		}
	}
	return o
}

func lines(ctx context.Context, tree *git.Tree, path string) []string {
	data, err := tree.ReadFile(ctx, path, 1<<20)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		panic(err)
	}
	return slices.Collect(strings.Lines(string(data)))
}

// mergeLines appends to theirs the lines that ours added. A line "prose" conflicts.
func mergeLines(ctx context.Context, base, ours, theirs *git.Tree, paths []string) (publish.Files, error) {
	files := publish.Files{}
	for _, path := range paths {
		old, merged := lines(ctx, base, path), lines(ctx, theirs, path)
		for _, line := range lines(ctx, ours, path) {
			if line == "prose\n" {
				return nil, fmt.Errorf("%s: both rewrote a paragraph", path)
			}
			if !slices.Contains(old, line) && !slices.Contains(merged, line) {
				merged = append(merged, line)
			}
		}
		files[path] = []byte(strings.Join(merged, ""))
	}
	return files, nil
}

// foldHandoffs lists in state/folded.md the files of state/handoffs that it lacks.
func foldHandoffs(ctx context.Context, tree *git.Tree) (publish.Files, string, error) {
	folded := lines(ctx, tree, "state/folded.md")
	n := len(folded)
	for _, entry := range must(tree.List(ctx, "state/handoffs")) {
		if !slices.Contains(folded, entry.Name+"\n") {
			folded = append(folded, entry.Name+"\n")
		}
	}
	if len(folded) == n {
		return nil, "", nil
	}
	return publish.Files{"state/folded.md": []byte(strings.Join(folded, ""))}, fmt.Sprint("Fold ", len(folded)-n), nil
}

// TestMain lets a test start this binary as a session that saves one line and syncs.
func TestMain(m *testing.M) {
	line, isSession := os.LookupEnv("SESSION_LINE")
	if !isSession {
		os.Exit(m.Run())
	}
	ctx := context.Background()
	o := options(".", append(os.Environ(), fmt.Sprint("SESSION_PID=", os.Getpid())))
	o.Session = line
	unlock := must(o.Lock(ctx))
	err := errors.Join(publish.Recover(ctx, o.Repo, o.StateDir),
		os.WriteFile(memory, append(must(os.ReadFile(memory)), line+"\n"...), 0o666))
	unlock()
	if result := publish.Sync(ctx, o); err != nil || !result.Committed || !result.Pushed {
		fmt.Printf("%v %+v\n", err, result)
		os.Exit(3)
	}
}
