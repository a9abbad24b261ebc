package publish_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

func TestCommitsAndPushesOnlyItsOwnFiles(t *testing.T) {
	m := newTeam(t)
	m.mine.Git("config", "push.followTags", "true")
	m.mine.Git("tag", "-am", "private", "v0")
	intact := m.beBusy()
	m.mine.Write("state/--amend [a].md", "odd name\n")
	got := expect(t, m.end("one", func(o *publish.Options) { o.Summary = "# Save\n\nDaybook-Setup: x\x1b" }), publish.Done, 0)
	intact()
	equal(t, "result", []bool{got.Committed, got.Pushed, got.Replayed}, []bool{true, true, false})
	equal(t, "commit", got.Commit, m.remote.Head())
	equal(t, "files", got.Files, []string{"state/--amend [a].md", memory})
	equal(t, "others", got.Others, []string{"intent.go", "staged.go", "unstaged.go", "untracked.go"})
	equal(t, "message", m.remote.Git("log", "-1", "--format=%B"), "# Save Daybook-Setup: x\n\nDaybook-Session: s1\n")
	equal(t, "tags", m.remote.Git("tag"), "")

	again := expect(t, m.sync(), publish.Done, 0)
	equal(t, "a repeat", []bool{again.Committed, again.Pushed, again.Commit == ""}, []bool{true, true, true})
}

func TestCommitAndPushApart(t *testing.T) {
	m := newTeam(t)
	m.mine.Write(memory, "new\n")
	committed := expect(t, publish.Commit(t.Context(), optionsFor(m.mine)), publish.Done, 0)
	equal(t, "before the push", m.published(memory), "base")
	equal(t, "sent", expect(t, m.sync(), publish.Done, 0).Sent, 1)
	equal(t, "commit", committed.Commit, m.remote.Head())
}

func TestWithoutRepositoryRemoteOrPermission(t *testing.T) {
	m := newTeam(t)
	expect(t, publish.Sync(t.Context(), optionsFor(m.Folder("plain"))), publish.NoRepository, 0)

	fresh := m.Init("fresh")
	fresh.Write(memory, "first\n")
	got := expect(t, publish.Sync(t.Context(), optionsFor(fresh)), publish.NoRemote, 0)
	equal(t, "a first commit", got.Commit, fresh.Head())

	got = expect(t, m.end("one", never), publish.PushOff, 0)
	equal(t, "commit", got.Commit, m.mine.Head())
	equal(t, "remote", m.published(memory), "base")
}

func TestIgnoredMemory(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	head := r.Commit("start", ".gitignore", "state/\n")
	exact := func(o *publish.Options) { o.Paths = []string{memory} }
	expect(t, publish.Plan(t.Context(), optionsFor(r, exact)), publish.Ignored, 0)
	r.Write(memory, "x\n")
	for _, o := range []publish.Options{optionsFor(r), optionsFor(r, exact)} {
		got := expect(t, publish.Sync(t.Context(), o), publish.Ignored, 0)
		equal(t, "committed", got.Committed, false)
	}
	equal(t, "head", r.Head(), head)
}

func TestOneIgnoredFileDoesNotStopTheRest(t *testing.T) {
	m := newTeam(t)
	m.mine.Write("state/private.log", "x\n")
	expect(t, m.end("one", never), publish.PushOff, 0)
	got := expect(t, m.sync(), publish.Done, 0)
	equal(t, "ignored", got.Ignored, []string{"state/private.log"})
	equal(t, "sent", got.Sent, 1)
}

func TestRefusesToCommit(t *testing.T) {
	conflicting := func(args ...string) func(*gittest.Repo) {
		return func(r *gittest.Repo) {
			r.Git("switch", "-qc", "side")
			r.Commit("side", "code.go", "side\n")
			r.Git("switch", "-q", "main")
			r.Commit("main", "code.go", "main\n")
			_, _ = r.Try(args...)
		}
	}
	for name, c := range map[string]struct {
		arrange func(*gittest.Repo)
		reason  publish.Reason
	}{
		"merge":       {conflicting("merge", "side"), publish.UnderWay},
		"rebase":      {conflicting("rebase", "side"), publish.UnderWay},
		"cherry-pick": {conflicting("cherry-pick", "side"), publish.UnderWay},
		"revert":      {conflicting("revert", "side"), publish.UnderWay},
		"bisect":      {func(r *gittest.Repo) { r.Git("bisect", "start") }, publish.UnderWay},
		"detached":    {func(r *gittest.Repo) { r.Git("switch", "-q", "--detach") }, publish.Detached},
		"partly":      {func(r *gittest.Repo) { r.Write(memory, "staged\n"); r.Git("add", memory) }, publish.PartlyStaged},
		"rm --cached": {func(r *gittest.Repo) { r.Git("rm", "-q", "--cached", memory) }, publish.PartlyStaged},
		"secret":      {func(r *gittest.Repo) { r.Write("state/notes.md", "SECRET\n") }, publish.Secret},
		"oversize":    {func(r *gittest.Repo) { r.Write("state/big.md", strings.Repeat("x", 16<<20+1)) }, publish.CommitFailed},
		"stale lock":  {func(r *gittest.Repo) { r.Write(".git/index.lock", "") }, publish.Busy},
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			c.arrange(m.mine)
			head, index, locks := m.mine.Head(), m.mine.Git("ls-files", "--stage"), litter(m.mine)
			got := expect(t, m.end("one", always), c.reason, 3)
			equal(t, "committed", got.Committed, false)
			equal(t, "head", m.mine.Head(), head)
			equal(t, "index", m.mine.Git("ls-files", "--stage"), index)
			equal(t, "locks", litter(m.mine), locks)
			equal(t, "saved", strings.HasSuffix(m.mine.Read(memory), "one\n"), true)
			equal(t, "remote", m.remote.Head(), m.peer.Head())
		})
	}
}

func TestWaitsForAnotherGitProcess(t *testing.T) {
	m := newTeam(t)
	m.mine.Write(".git/index.lock", "")
	time.AfterFunc(300*time.Millisecond, func() { _ = os.Remove(m.mine.Path(".git/index.lock")) })
	expect(t, m.end("one"), publish.Done, 0)
}

func TestFailingHookRestoresTheIndex(t *testing.T) {
	m := newTeam(t)
	intact := m.beBusy()
	hook := m.mine.Hook("pre-commit", `git add -u; printf '\033[31mlint says no\033[0m\n'; exit 1`)
	m.mine.Write("state/new.md", "new\n")
	index := m.mine.Git("ls-files", "--stage")
	got := expect(t, m.end("one"), publish.CommitFailed, 3)
	equal(t, "git's words", got.Detail, "lint says no")
	equal(t, "index", m.mine.Git("ls-files", "--stage"), index)
	intact()
	equal(t, "removing the hook", os.Remove(hook), nil)
	expect(t, m.sync(), publish.Done, 0)
	equal(t, "published", m.published("state/new.md"), "new")
}

func TestFailureBeforeTheFirstCommitRestoresTheIndex(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Hook("pre-commit", "exit 1")
	r.Write(memory, "x\n")
	expect(t, publish.Commit(t.Context(), optionsFor(r)), publish.CommitFailed, 3)
	equal(t, "index", r.Git("ls-files"), "")
}

func TestFormattingHookLeavesACleanIndex(t *testing.T) {
	m := newTeam(t)
	intact := m.beBusy()
	m.mine.Hook("pre-commit", `for f in $(git diff --cached --name-only -- '*.md'); do echo formatted >>$f; git add $f; done`)
	m.mine.Hook("commit-msg", `printf '\nTicket ABC-1\n' >>"$1"`)
	expect(t, m.end("one"), publish.Done, 0)
	equal(t, "published", m.published(memory), "base\none\nformatted")
	equal(t, "status", m.mine.Git("status", "--short", "state"), "")
	intact()
}

func TestNeverPushesACommitThatAHookAddedTo(t *testing.T) {
	m := newTeam(t)
	m.mine.Write("unstaged.go", "private\n")
	m.mine.Hook("pre-commit", "git add -u")
	got := expect(t, m.end("one"), publish.MixedCommit, 3)
	equal(t, "paths", got.Paths, []string{"unstaged.go"})
	expect(t, m.sync(always), publish.MixedCommit, 3)
	equal(t, "remote", m.remote.Head(), m.peer.Head())
}

func TestOnlyASetupCommitMayHoldSetupFiles(t *testing.T) {
	m := newTeam(t)
	setup := func(o *publish.Options) {
		o.Paths = append(o.Paths, "CLAUDE.md")
		o.OwnsSetup = func(path string) bool { return path == "CLAUDE.md" }
	}
	m.mine.Write("CLAUDE.md", "rules\n")
	expect(t, m.sync(setup, never, func(o *publish.Options) { o.Kind = publish.Setup }), publish.PushOff, 0)
	m.mine.Write("CLAUDE.md", "the user's edit\n")
	expect(t, m.end("one", setup), publish.Done, 0)
	equal(t, "published", m.published("CLAUDE.md"), "rules")
	m.mine.Commit("Save\n\nDaybook-Session: s1", "CLAUDE.md", "again\n")
	expect(t, m.sync(setup), publish.UserCommits, 0)
	equal(t, "published", m.published("CLAUDE.md"), "rules")
}

func TestSecretInAnEarlierCommitStopsThePush(t *testing.T) {
	m := newTeam(t)
	m.mine.Commit("Save\n\nDaybook-Session: s0", memory, "SECRET\n")
	m.mine.Write(memory, "clean\n")
	expect(t, m.sync(always), publish.Secret, 3)
	equal(t, "remote", m.published(memory), "base")
}

func TestLineEndingsAloneAreNothingToCommit(t *testing.T) {
	m := newTeam(t)
	m.mine.Git("config", "core.autocrlf", "input")
	m.mine.Write(memory, "base\r\n")
	got := expect(t, m.sync(), publish.Done, 0)
	equal(t, "commit", got.Commit, "")
}

func TestPlanWritesNothing(t *testing.T) {
	m := newTeam(t)
	m.mine.Commit("mine", "code.go", "mine\n")
	m.mine.Write(memory, "new\n")
	m.mine.Git("remote", "set-url", "origin", "https://user:token@127.0.0.1:1/r.git")
	index := m.mine.Read(".git/index")
	expect(t, publish.Plan(t.Context(), optionsFor(m.mine)), publish.UserCommits, 0)
	got := expect(t, publish.Plan(t.Context(), optionsFor(m.mine, always)), publish.Done, 0)
	equal(t, "message", got.Message, "would push to origin/main (https://***@127.0.0.1:1/r.git), with 1 commit of yours")
	equal(t, "files", got.Files, []string{memory})
	equal(t, "index", m.mine.Read(".git/index"), index)
	_, err := os.Stat(m.mine.Path(".git/daybook"))
	equal(t, "no state folder", os.IsNotExist(err), true)
}
