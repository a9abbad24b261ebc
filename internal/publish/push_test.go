package publish_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/publish"
)

func TestUserCommitsGoOnlyWhenAsked(t *testing.T) {
	m := newTeam(t)
	m.mine.Commit("work", "code.go", "work\n")
	m.mine.Git("push", "-q", "origin", "HEAD:elsewhere") // on the remote, but not on this branch
	m.mine.Commit("a hand edit of memory", "state/notes.md", "x\n")
	got := expect(t, m.end("one"), publish.UserCommits, 0)
	equal(t, "count", got.UserCommits, 2)
	equal(t, "remote", m.remote.Head(), m.peer.Head())
	got = expect(t, m.sync(always), publish.Done, 0)
	equal(t, "sent", got.Sent, 3)
	equal(t, "remote", m.remote.Head(), m.mine.Head())
}

func TestNewBranchGoesToItsNamesake(t *testing.T) {
	m := newTeam(t)
	m.mine.Git("switch", "-qc", "feat", "origin/main") // its upstream is main
	main := m.advance("code.go", "newer\n")
	expect(t, m.end("one"), publish.Done, 0)
	equal(t, "feat", m.remote.Git("rev-parse", "feat"), m.mine.Head())
	equal(t, "main", m.remote.Head(), main)
}

func TestNewBranchIsJudgedByTheLiveRemote(t *testing.T) {
	m := newTeam(t)
	m.mine.Git("switch", "-qc", "old")
	m.mine.Commit("work", "code.go", "work\n")
	m.mine.Git("push", "-q", "origin", "old")
	m.remote.Git("branch", "-D", "old") // origin/old lingers in the clone
	m.mine.Git("switch", "-qc", "new")
	expect(t, m.end("one"), publish.UserCommits, 0)
}

func TestPushURLIsWhatIsChecked(t *testing.T) {
	m := newTeam(t)
	fork := m.Bare("fork.git")
	m.mine.Git("config", "remote.origin.pushurl", fork.URL())
	expect(t, m.end("one"), publish.UserCommits, 0) // the fork lacks the project's own commit
	expect(t, m.sync(always), publish.Done, 0)
	expect(t, m.end("two"), publish.Done, 0)
	equal(t, "fork", fork.Head(), m.mine.Head())
	equal(t, "origin", m.remote.Head(), m.peer.Head())
}

func TestDeletedBranchIsNotRecreatedUnasked(t *testing.T) {
	for name, prune := range map[string]bool{"tracked": false, "pruned": true} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.mine.Git("switch", "-qc", "feat")
			expect(t, m.end("one"), publish.Done, 0)
			m.remote.Git("branch", "-D", "feat")
			if prune {
				m.mine.Git("fetch", "-q", "--prune")
			}
			expect(t, m.end("two"), publish.BranchDeleted, 0)
			expect(t, m.sync(), publish.BranchDeleted, 0)
			equal(t, "branch", m.remote.Git("branch", "--list", "feat"), "")
			expect(t, m.sync(always), publish.Done, 0)
			equal(t, "recreated", m.remote.Git("rev-parse", "feat"), m.mine.Head())
		})
	}
}

func TestClonesOfAnEmptyRemote(t *testing.T) {
	m := newTeam(t)
	empty := m.Bare("empty.git")
	a, b, c := m.Clone(empty, "a"), m.Clone(empty, "b"), m.Clone(empty, "c")
	a.Write(memory, "a\n")
	b.Write(memory, "b\n")
	expect(t, publish.Sync(t.Context(), optionsFor(a)), publish.Done, 0)
	expect(t, publish.Sync(t.Context(), optionsFor(b)), publish.Done, 0)
	expect(t, publish.Sync(t.Context(), optionsFor(c, fastForward)), publish.Done, 0)
	equal(t, "memory", c.Read(memory), "a\nb\n")
}

func TestRewoundRemote(t *testing.T) {
	for name, forget := range map[string]func(*team){
		"seen first by daybook":     func(*team) {},
		"after a fetch":             func(m *team) { m.mine.Git("fetch", "-q") },
		"without the state folder":  func(m *team) { m.mine.Git("fetch", "-q"); _ = os.RemoveAll(m.mine.Path(".git/daybook")) },
		"without reflogs":           func(m *team) { m.mine.Git("fetch", "-q"); m.mine.Git("reflog", "expire", "--expire=all", "--all") },
		"and since built on afresh": func(m *team) { m.advance("code.go", "after\n") },
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			expect(t, m.end("purged"), publish.Done, 0)
			m.peer.Git("push", "-qf")
			forget(m)
			remote := m.remote.Head()
			m.mine.Write("state/notes.md", "kept\n")
			first := expect(t, m.sync(), publish.Rewound, 3)
			expect(t, m.sync(always, fastForward), publish.Rewound, 3)
			equal(t, "head", m.mine.Head(), first.Commit)
			equal(t, "remote", m.remote.Head(), remote)

			followAdvice(m, first)
			expect(t, m.sync(), publish.Done, 0)
			equal(t, "published", m.published(memory)+" "+m.published("state/notes.md"), "base kept")
		})
	}
}

// followAdvice runs the first git command in a result's next step.
func followAdvice(m *team, result publish.Result) {
	m.mine.Git(strings.Fields(strings.Split(result.Next, "`")[1])[1:]...)
}

func TestBranchResetBehindWhatItPushed(t *testing.T) {
	for name, push := range map[string]func(*team){
		"by daybook":  func(m *team) { expect(m.t, m.end("one"), publish.Done, 0) },
		"by the user": func(m *team) { m.mine.Commit("work", "code.go", "work\n"); m.mine.Git("push", "-q") },
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			push(m)
			remote := m.remote.Head()
			m.mine.Git("reset", "-q", "--hard", "HEAD~1")
			expect(t, m.sync(fastForward), publish.Reset, 3)
			m.mine.Write("state/notes.md", "two\n")
			got := expect(t, m.sync(always), publish.Reset, 3)
			equal(t, "head", m.mine.Head(), got.Commit)
			equal(t, "remote", m.remote.Head(), remote)
			followAdvice(m, got)
			expect(t, m.sync(), publish.Done, 0)
		})
	}
}

func TestPushFromAnotherBranchIsNoReset(t *testing.T) {
	m := newTeam(t)
	m.mine.Git("switch", "-qc", "side")
	m.mine.Commit("work", "code.go", "work\n")
	m.mine.Git("push", "-q", "origin", "side:main")
	m.mine.Git("switch", "-q", "main")
	expect(t, m.end("one"), publish.Done, 0)
}

func TestPushFailures(t *testing.T) {
	for name, c := range map[string]struct {
		arrange func(*team)
		reason  publish.Reason
		words   string
	}{
		"offline":   {func(m *team) { m.mine.Git("remote", "set-url", "origin", m.remote.Dir+".gone") }, publish.Unreachable, "does not appear to be"},
		"protected": {func(m *team) { m.remote.Hook("pre-receive", "echo protected branch; exit 1") }, publish.Rejected, "protected branch"},
		"pre-push":  {func(m *team) { m.mine.Hook("pre-push", "echo tests fail; exit 1") }, publish.PushFailed, "tests fail"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			c.arrange(m)
			intact := m.beBusy()
			got := expect(t, m.end("one"), c.reason, 3)
			equal(t, "kept", []bool{got.Committed, got.Pushed}, []bool{true, false})
			if !strings.Contains(got.Detail, c.words) {
				t.Errorf("git's words lack %q: %q", c.words, got.Detail)
			}
			intact()
		})
	}
}

func TestCommitMadeDuringThePushStaysLocal(t *testing.T) {
	m := newTeam(t)
	m.mine.Hook("pre-push", "git commit -q --allow-empty -m private")
	got := expect(t, m.end("one"), publish.Done, 0)
	equal(t, "remote", m.remote.Head(), got.Commit)
	equal(t, "the user's commit", m.mine.Git("log", "-1", "--format=%s"), "private")
}

func TestHeadIsCheckedAgainAfterTheFetch(t *testing.T) {
	for command, reason := range map[string]publish.Reason{
		"switch -qc other":   publish.Switched,
		"switch -q --detach": publish.Detached,
		"bisect start":       publish.UnderWay,
	} {
		t.Run(command, func(t *testing.T) {
			m := newTeam(t)
			// The write lock is released between the commit and the fetch.
			afterCommit := func(o *publish.Options) {
				o.Lock = func(context.Context) (func(), error) {
					return func() { m.mine.Git(strings.Fields(command)...) }, nil
				}
			}
			got := expect(t, m.end("one", afterCommit), reason, 3)
			equal(t, "committed", got.Committed, true)
			equal(t, "remote", m.remote.Head(), m.peer.Head())
		})
	}
}
