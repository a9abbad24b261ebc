//go:build unix

package publish_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

// session returns a process that adds line to r's memory and syncs.
func session(r *gittest.Repo, line string) *exec.Cmd {
	cmd := exec.Command(must(os.Executable()))
	cmd.Dir, cmd.Env = r.Dir, r.With("SESSION_LINE="+line).Env
	return cmd
}

// allAtOnce runs one session in each of repos, and checks that every line lands once.
func allAtOnce(m *team, repos []*gittest.Repo) {
	want := strings.Fields(m.published(memory))
	var wg sync.WaitGroup
	for i, r := range repos {
		line := fmt.Sprint("line", i)
		want = append(want, line)
		wg.Go(func() {
			if out, err := session(r, line).CombinedOutput(); err != nil {
				m.t.Errorf("%s: %v: %s", line, err, out)
			}
		})
	}
	wg.Wait()
	equal(m.t, "published", slices.Sorted(strings.FieldsSeq(m.published(memory))), slices.Sorted(slices.Values(want)))
}

func TestEightClonesAtOnce(t *testing.T) {
	m := newTeam(t)
	var clones []*gittest.Repo
	for i := range 8 {
		clones = append(clones, m.Clone(m.remote, fmt.Sprint("clone", i)))
	}
	allAtOnce(m, clones)
}

func TestSixteenSessionsInOneCheckout(t *testing.T) {
	m := newTeam(t)
	m.advance(memory, "base\ntheirs\n")
	intact := m.beBusy()
	allAtOnce(m, slices.Repeat([]*gittest.Repo{m.mine}, 16))
	intact()
}

// killAt makes the next session die at a chosen moment of the move: while git
// holds the ref locks, writes the files, or has set the branch. With gitToo the
// git process of that moment dies with it.
func killAt(m *team, moment string, gitToo bool) {
	kill := `if [ -n "$SESSION_PID" ]; then kill -9 $SESSION_PID`
	if gitToo {
		kill += " $PPID"
	}
	kill += "; fi"
	if moment == "files" {
		m.mine.Git("config", "filter.kill.smudge", kill+"; cat")
		m.mine.Write(".git/info/attributes", "lib/b.go filter=kill\n")
		return
	}
	m.mine.Hook("reference-transaction", fmt.Sprintf(
		`if [ $1 = %s ] && grep -q refs/heads/ && grep -qs daybook .git/index.lock; then %s; fi`, moment, kill))
}

func interruptedTeam(t *testing.T, moment string, gitToo bool) (m *team, intact func()) {
	m = newTeam(t)
	m.advance(memory, "base\ntheirs\n", "code.go", "newer\n", "lib/a.go", "a\n", "lib/b.go", "b\n")
	intact = m.beBusy()
	killAt(m, moment, gitToo)
	if out, err := session(m.mine, "mine").CombinedOutput(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Fatalf("the session was not killed: %v: %s", err, out)
	}
	return m, intact
}

func TestNextRunFinishesAKilledMove(t *testing.T) {
	for _, moment := range []string{"prepared", "files", "committed"} {
		for _, gitToo := range []bool{false, true} {
			t.Run(fmt.Sprint(moment, " gitToo=", gitToo), func(t *testing.T) {
				m, intact := interruptedTeam(t, moment, gitToo)
				expect(t, m.sync(), publish.Done, 0)
				equal(t, "published", m.published(memory), "base\ntheirs\nmine")
				equal(t, "files", m.mine.Read(memory)+m.mine.Read("code.go")+m.mine.Read("lib/b.go"), "base\ntheirs\nmine\nnewer\nb\n")
				intact()
			})
		}
	}
}

func TestMoveKilledBetweenIndexAndBranchIsFinishedOffline(t *testing.T) {
	m, intact := interruptedTeam(t, "committed", true)
	moved := m.mine.Head()
	m.mine.Git("update-ref", "HEAD", "HEAD@{1}") // no hook runs at that moment, so step back to it
	o := optionsFor(m.mine)
	equal(t, "recover", publish.Recover(t.Context(), o.Repo, o.StateDir), nil)
	equal(t, "head", m.mine.Head(), moved)
	intact()
}

func TestEditAfterAKilledMoveIsKept(t *testing.T) {
	m, _ := interruptedTeam(t, "files", true)
	m.mine.Write("code.go", "edited after the crash\n")
	got := expect(t, m.sync(), publish.Blocked, 3)
	equal(t, "paths", got.Paths, []string{"code.go"})
	equal(t, "file", m.mine.Read("code.go"), "edited after the crash\n")
	equal(t, "litter", litter(m.mine), nil)
}

func TestRecoveryLeavesOtherLocksAlone(t *testing.T) {
	m, _ := interruptedTeam(t, "committed", true)
	m.mine.Write(".git/index.lock", "DIRC")
	m.mine.Write(".git/HEAD.lock", "")
	m.mine.Write(".git/refs/heads/main.lock", m.peer.Head()+"\n")
	o := optionsFor(m.mine)
	equal(t, "recover", publish.Recover(t.Context(), o.Repo, o.StateDir), nil)
	equal(t, "locks", len(litter(m.mine)), 3)
}

func TestFailedCheckoutIsUndone(t *testing.T) {
	m := newTeam(t)
	m.advance("code.go", "newer\n", "lib/a.go", "a\n", "lib/b.go", "b\n")
	intact := m.beBusy()
	m.mine.Git("config", "filter.broken.smudge", "false")
	m.mine.Git("config", "filter.broken.required", "true")
	m.mine.Write(".git/info/attributes", "lib/b.go filter=broken\n")
	got := expect(t, m.end("mine"), publish.Failed, 3)
	equal(t, "head", m.mine.Head(), got.Commit)
	intact()
}

func TestGitCommandsDuringTheMoveFailCleanly(t *testing.T) {
	m := newTeam(t)
	m.mine.Git("branch", "other")
	m.advance("lib/b.go", "b\n")
	intact := m.beBusy()
	m.mine.Git("config", "filter.race.smudge",
		`(unset GIT_INDEX_FILE; git commit -qm racing; echo $?; git switch -q other; echo $?) >../raced </dev/null; cat`)
	m.mine.Git("config", "filter.race.clean", "cat")
	m.mine.Write(".git/info/attributes", "lib/b.go filter=race\n")
	expect(t, m.end("mine"), publish.Done, 0)
	equal(t, "their exit codes", slices.Contains(strings.Fields(m.mine.Read("../raced")), "0"), false)
	equal(t, "branch", m.mine.Git("branch", "--show-current"), "main")
	intact()
}
