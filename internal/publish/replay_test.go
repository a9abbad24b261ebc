package publish_test

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

func TestReplaysOnARemoteThatIsAhead(t *testing.T) {
	for name, c := range map[string]struct {
		init    []string
		arrange func(*team)
	}{
		"plain":  {},
		"sha256": {init: []string{"--object-format=sha256"}},
		"reftable": {arrange: func(m *team) {
			if _, err := m.mine.Try("refs", "migrate", "--ref-format=reftable"); err != nil {
				m.t.Skip("this git has no reftable")
			}
		}},
		"split index": {arrange: func(m *team) { m.mine.Git("config", "core.splitIndex", "true") }},
		"crlf":        {arrange: func(m *team) { m.mine.Git("config", "core.autocrlf", "true") }},
		"sparse":      {arrange: func(m *team) { m.mine.Git("sparse-checkout", "set", "--cone", "--sparse-index", "state") }},
		"shallow":     {arrange: func(m *team) { m.advance(); m.mine = m.Clone(m.remote, "shallow", "--depth=1") }},
		"partial": {arrange: func(m *team) {
			m.remote.Git("config", "uploadpack.allowFilter", "true")
			m.mine = m.Clone(m.remote, "partial", "--filter=blob:none")
		}},
		"linked worktree": {arrange: func(m *team) {
			linked := m.Folder("linked")
			m.mine.Git("switch", "-q", "--detach")
			m.mine.Git("worktree", "add", "-q", linked.Dir, "main")
			m.mine = linked
		}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t, c.init...)
			if c.arrange != nil {
				c.arrange(m)
			}
			intact := m.beBusy()
			then := time.Date(2020, 1, 2, 3, 4, 5, 0, time.FixedZone("", -5400))
			m.mine.Write("state/early.md", "x\n")
			m.mine.Git("add", "state")
			m.mine.At(then).With("GIT_AUTHOR_NAME=Earlier").Git("commit", "-qm", "Early\n\nDaybook-Session: s0", "state")
			theirs := m.advance(memory, "base\ntheirs\n", "code.go", "newer\n", "lib/new.go", "new\n")
			touched := time.Now().Add(-time.Hour)
			equal(t, "touch", os.Chtimes(m.mine.Path("code.go"), touched, touched), nil)

			got := expect(t, m.end("mine"), publish.Done, 0)
			equal(t, "result", []bool{got.Replayed, got.Pushed, got.Commit == m.remote.Head()}, []bool{true, true, true})
			equal(t, "head", m.mine.Head(), m.remote.Head())
			equal(t, "base", m.mine.Git("rev-parse", "HEAD~2"), theirs)
			equal(t, "memory", m.published(memory), "base\ntheirs\nmine")
			equal(t, "author", m.mine.Git("log", "-1", "--format=%an %aI %B", "HEAD~1"), "Earlier 2020-01-02T03:04:05-01:30 Early\n\nDaybook-Session: s0\n")
			equal(t, "status", m.mine.Git("status", "--short", "state"), "")
			intact()
		})
	}
}

func TestCommitsOutsideASparseCone(t *testing.T) {
	m := newTeam(t)
	m.mine.Git("sparse-checkout", "set", "--cone", "lib")
	m.mine.Write("state/new.md", "new\n")
	expect(t, m.sync(), publish.Done, 0)
	equal(t, "published", m.published("state/new.md")+" "+m.published(memory), "new base")
}

func TestFastForwardsOnlyWhenAsked(t *testing.T) {
	m := newTeam(t)
	intact, old := m.beBusy(), m.mine.Head()
	m.peer.Git("rm", "-q", "code.go")
	theirs := m.advance(memory, "base\ntheirs\n", "code.go/now-a-folder", "x\n")
	expect(t, m.sync(), publish.Done, 0)
	equal(t, "unasked", m.mine.Head(), old)
	got := expect(t, m.sync(fastForward, never), publish.Done, 0)
	equal(t, "moved", []bool{got.FastForwarded, m.mine.Head() == theirs}, []bool{true, true})
	equal(t, "file", m.mine.Read(memory), "base\ntheirs\n")
	intact()
}

func TestCommitThatBecomesEmptyIsDropped(t *testing.T) {
	m := newTeam(t)
	theirs := m.advance(memory, "base\nsame\nmore\n")
	got := expect(t, m.end("same"), publish.Done, 0)
	equal(t, "heads", []string{m.mine.Head(), m.remote.Head()}, []string{theirs, theirs})
	equal(t, "pushed", got.Pushed, true)
}

func TestMergeMaySetFurtherPathsOfDaybooks(t *testing.T) {
	m := newTeam(t)
	m.advance(memory, "theirs\n", "state/old.md", "x\n")
	answer := func(files publish.Files) func(*publish.Options) {
		return func(o *publish.Options) {
			o.Merge = func(context.Context, *git.Tree, *git.Tree, *git.Tree, []string) (publish.Files, error) {
				return files, nil
			}
		}
	}
	expect(t, m.end("mine", answer(nil)), publish.Conflict, 3)
	expect(t, m.sync(answer(publish.Files{memory: {}, "code.go": {}})), publish.Failed, 3)
	expect(t, m.sync(answer(publish.Files{memory: []byte("won"), "state/log.md": []byte("lost"), "state/old.md": nil})), publish.Done, 0)
	equal(t, "files", m.remote.Git("ls-tree", "--name-only", "main:state"), "current.md\nlog.md")
}

func TestMovesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		arrange func(*gittest.Repo)
		reason  publish.Reason
		paths   []string
	}{
		"changed":         {func(r *gittest.Repo) { r.Write("code.go", "mine\n") }, publish.Blocked, []string{"code.go"}},
		"staged":          {func(r *gittest.Repo) { r.Write("code.go", "mine\n"); r.Git("add", "code.go") }, publish.Blocked, []string{"code.go"}},
		"deleted":         {func(r *gittest.Repo) { _ = os.Remove(r.Path("code.go")) }, publish.Blocked, []string{"code.go"}},
		"untracked":       {func(r *gittest.Repo) { r.Write("lib/new.go", "mine\n") }, publish.Blocked, []string{"lib/new.go"}},
		"ignored":         {func(r *gittest.Repo) { r.Write("forced.log", "mine\n") }, publish.Blocked, []string{"forced.log"}},
		"ignored below":   {func(r *gittest.Repo) { r.Write("forced.log/a", "mine\n") }, publish.Blocked, []string{"forced.log/a"}},
		"file above":      {func(r *gittest.Repo) { r.Write("lib", "mine\n") }, publish.Blocked, []string{"lib"}},
		"user's commit":   {func(r *gittest.Repo) { r.Commit("work", "other.go", "x\n") }, publish.Diverged, nil},
		"prose":           {func(r *gittest.Repo) { r.Write(memory, "prose\n") }, publish.Conflict, []string{memory}},
		"file and folder": {func(r *gittest.Repo) { r.Write("state/clash/a.md", "x\n") }, publish.Conflict, []string{"state/clash"}},
		"hidden change": {func(r *gittest.Repo) {
			r.Git("update-index", "--assume-unchanged", "code.go")
			r.Write("code.go", "mine, unseen\n")
		}, publish.Failed, nil},
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.peer.Write("forced.log", "theirs\n")
			m.peer.Git("add", "-f", "forced.log")
			theirs := m.advance(memory, "base\ntheirs\n", "code.go", "newer\n", "lib/new.go", "new\n", "state/clash", "x\n")
			c.arrange(m.mine)
			intact := m.beBusy()
			code, _ := os.ReadFile(m.mine.Path("code.go"))
			got := expect(t, m.end("mine", always), c.reason, 3)
			after, _ := os.ReadFile(m.mine.Path("code.go"))
			equal(t, "code.go", after, code)
			equal(t, "paths", got.Paths, c.paths)
			equal(t, "heads", []string{m.mine.Head(), m.remote.Head()}, []string{got.Commit, theirs})
			intact()
		})
	}
}

// meanwhile runs act once, after the replay has begun and before the branch moves.
func meanwhile(act func()) func(*publish.Options) {
	return func(o *publish.Options) {
		o.Merge = func(ctx context.Context, base, ours, theirs *git.Tree, paths []string) (publish.Files, error) {
			if act != nil {
				act()
				act = nil
			}
			return mergeLines(ctx, base, ours, theirs, paths)
		}
	}
}

func TestUserCommitsInTheMiddle(t *testing.T) {
	m := newTeam(t)
	theirs := m.advance(memory, "base\ntheirs\n")
	var work string
	expect(t, m.end("mine", meanwhile(func() { work = m.mine.Commit("work", "code.go", "work\n") })), publish.Diverged, 3)
	equal(t, "heads", []string{m.mine.Head(), m.remote.Head()}, []string{work, theirs})
	equal(t, "status", m.mine.Git("status", "--short"), "")
}

func TestUserSwitchesBranchInTheMiddle(t *testing.T) {
	m := newTeam(t)
	m.advance(memory, "base\ntheirs\n")
	intact := m.beBusy()
	got := expect(t, m.end("mine", meanwhile(func() { m.mine.Git("switch", "-qc", "same-commit") })), publish.Switched, 3)
	equal(t, "branches", []string{m.mine.Head(), m.mine.Git("rev-parse", "main")}, []string{got.Commit, got.Commit})
	intact()
}

func TestAnotherSessionWritesInTheMiddle(t *testing.T) {
	m := newTeam(t)
	m.advance(memory, "base\ntheirs\n")
	expect(t, m.end("mine", meanwhile(func() { m.mine.Write(memory, "base\nmine\nlate\n") })), publish.Done, 0)
	equal(t, "published", m.published(memory), "base\ntheirs\nmine\nlate")
}

func TestLostRaceIsRetried(t *testing.T) {
	m := newTeam(t)
	m.advance(memory, "base\ntheirs\n")
	expect(t, m.end("mine", meanwhile(func() { m.advance(memory, "base\ntheirs\nwinner\n") })), publish.Done, 0)
	equal(t, "published", m.published(memory), "base\ntheirs\nwinner\nmine")
}

func TestFoldIsRecomputedNotReplayed(t *testing.T) {
	for name, beside := range map[string]string{"pure": "", "with an edit beside it": "by hand\n"} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			m.advance("state/handoffs/b", "b\n")
			m.mine.Git("pull", "-q")
			m.mine.Write("state/folded.md", "b\n"+beside)
			expect(t, publish.Commit(t.Context(), optionsFor(m.mine, func(o *publish.Options) { o.Kind = publish.Fold })), publish.Done, 0)
			theirs := m.advance("state/handoffs/a", "a\n")
			expect(t, m.end("mine"), publish.Done, 0)
			equal(t, "folded", m.mine.Read("state/folded.md"), "a\nb\n"+beside)
			want := "Save\nFold 2"
			if beside != "" {
				want = "Save\nkeep edits made beside a fold\nFold 2"
			}
			equal(t, "commits", m.remote.Git("log", "--format=%s", theirs+"..main"), want)
		})
	}
}

func TestFoldsWhatArrives(t *testing.T) {
	m := newTeam(t)
	m.advance("state/handoffs/a", "a\n")
	expect(t, m.end("mine", func(o *publish.Options) { o.FoldNewTip = true }), publish.Done, 0)
	equal(t, "folded", m.published("state/folded.md"), "a")
}

func TestUserPushesInTheMiddle(t *testing.T) {
	m := newTeam(t)
	m.advance(memory, "base\ntheirs\n")
	expect(t, m.end("mine", meanwhile(func() {
		m.mine.Git("merge", "-q", "-X", "ours", "-m", "by hand", "origin/main")
		m.mine.Git("push", "-q")
	}), always), publish.Done, 0) // a newer tracking ref is no sign of a rewind
	equal(t, "remote", m.remote.Head(), m.mine.Head())
}
