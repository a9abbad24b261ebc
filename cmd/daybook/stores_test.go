package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

var racers = flag.Int("clones", 30, "how many clones TestClonesEndAtOnceOnABranchStore has")

// newMachines makes a project with a remote, and a clone of it on each of n machines, in
// which init has run with a kind of store.
func newMachines(t *testing.T, kind store.Kind, n int) (*gittest.World, []*gittest.Repo) {
	t.Helper()
	return newMachinesIn(t, gittest.NewWorld(t), kind, n)
}

func newMachinesIn(t *testing.T, w *gittest.World, kind store.Kind, n int) (*gittest.World, []*gittest.Repo) {
	t.Helper()
	w.Env = append(w.Env, "GORACE=atexit_sleep_ms=0")
	remote, args := w.Bare("remote.git"), []string{"init", "--store", string(kind)}
	if kind == store.Private {
		args = append(args, "--remote", w.Bare("notes.git").Dir)
	}
	machines := make([]*gittest.Repo, n)
	for i := range machines {
		machines[i] = w.Clone(remote, fmt.Sprint("m", i)).With("DAYBOOK_HOME=" + filepath.Join(w.Dir, fmt.Sprint("home", i)))
		if i == 0 {
			machines[0].Commit("Start the app", "app.txt", "one\n")
		}
		mustRun(t, machines[i], "", args...)
		if i == 0 {
			machines[0].Git("push", "--quiet", "--set-upstream", "origin", "main")
			mustRun(t, machines[0], "", "sync")
		}
	}
	return w, machines
}

// storeOf returns the repository that holds a checkout's memory.
func storeOf(t *testing.T, r *gittest.Repo) *gittest.Repo {
	t.Helper()
	held := r.With()
	held.Dir = gjson.Get(mustRun(t, r, "", "start", "--offline", "--json"), "store.path").Str
	return held
}

func TestTwoMachinesWithThreeWorktrees(t *testing.T) {
	t.Parallel()
	for _, kind := range []store.Kind{store.InRepo, store.Branch, store.Private} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			_, machines := newMachines(t, kind, 2)
			var trees []*gittest.Repo
			for i := range 6 {
				m, tree := machines[i%2], machines[i%2].With()
				tree.Dir = fmt.Sprint(m.Dir, "-tree", i)
				m.Git("worktree", "add", "--quiet", "-b", fmt.Sprint("work", i), tree.Dir)
				trees = append(trees, tree.With(fmt.Sprint("CLAUDE_CODE_SESSION_ID=s", i)))
			}
			endAtOnce(t, trees)
			for _, tree := range trees {
				briefing := mustRun(t, tree, "", "start") + mustRun(t, tree, "", "list", "decision")
				for i := range trees {
					if !strings.Contains(briefing, fmt.Sprint("Decision ", i)) {
						t.Fatalf("%s lacks decision %d:\n%s", filepath.Base(tree.Dir), i, briefing)
					}
				}
				if status := tree.Git("status", "--porcelain"); status != "" {
					t.Errorf("the status is\n%s", status)
				}
			}
			if kind != store.InRepo {
				checkHandoffs(t, storeOf(t, trees[0]), len(trees))
				checkLevel(t, storeOf(t, machines[0]), storeOf(t, machines[1]))
			}
		})
	}
}

func TestClonesEndAtOnceOnABranchStore(t *testing.T) {
	t.Parallel()
	n := *racers
	if testing.Short() {
		n = 6
	}
	_, clones := newMachines(t, store.Branch, n)
	t.Logf("%d ends took %v of CPU", n, endAtOnce(t, clones))
	mustRun(t, clones[0], "", "sync")
	checkHandoffs(t, storeOf(t, clones[0]), n)
	checkNotes(t, storeOf(t, clones[0]), n)
}

func TestTwoMachinesBeginOneBranchStore(t *testing.T) {
	t.Parallel()
	w := gittest.NewWorld(t)
	remote := w.Bare("remote.git")
	var machines []*gittest.Repo
	for _, name := range []string{"a", "b"} {
		m := w.Clone(remote, name).With("DAYBOOK_HOME=" + filepath.Join(w.Dir, "home-"+name))
		m.Commit("Start " + name)
		mustRun(t, m, "", "init", "--store", "branch")
		machines = append(machines, m)
	}
	endAtOnce(t, machines)
	mustRun(t, machines[0], "", "sync")
	checkHandoffs(t, storeOf(t, machines[0]), 2)
}

// TestMoveKilled kills a move after each of its git calls. Memory must be whole at once, take
// another handoff, and be whole in the new store after the next init.
func TestMoveKilled(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("it needs a shell")
	}
	stride := 5
	if *killEverywhere {
		stride = 1
	} else if testing.Short() {
		stride = 17
	}
	for _, move := range [][2]store.Kind{{store.InRepo, store.Private}, {store.Private, store.Branch}, {store.Branch, store.InRepo}} {
		t.Run(fmt.Sprint(move), func(t *testing.T) {
			t.Parallel()
			for call, killed := 1, true; killed && !t.Failed(); call += stride {
				killed = killMove(t, move[0], move[1], call)
			}
		})
	}
}

func killMove(t *testing.T, from, to store.Kind, call int) (killed bool) {
	w, machines := newMachines(t, from, 1)
	r, args := machines[0], []string{"init", "--store", string(to)}
	mustRun(t, r, numberedHandoff(0), "end", "--session", "s0")
	mustRun(t, r, "", "add", "note", "To be forgotten")
	killed = spawn(r.With("PATH="+killingGit(t, w, call)+string(os.PathListSeparator)+os.Getenv("PATH")), "", args...).Run() != nil
	mustRun(t, r, "", "close", "--forget", "To be forgotten")
	mustRun(t, r, numberedHandoff(1), "end", "--no-push", "--session", "s1")
	mustRun(t, r, "", args...)
	checkHandoffs(t, storeOf(t, r), 2)
	if kind := gjson.Get(mustRun(t, r, "", "start", "--json"), "store.kind").Str; kind != string(to) {
		t.Errorf("the store is %s", kind)
	}
	if status := r.Git("status", "--porcelain"); status != "" {
		t.Errorf("the status is\n%s", status)
	}
	if t.Failed() {
		t.Log("it was killed after git call", call)
	}
	return killed
}
