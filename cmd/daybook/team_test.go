package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/testkit/gittest"
	"github.com/daybook/daybook/internal/workspace/report"
)

// newTeam makes a remote that holds a project in which init has run with the
// flags, and one clone of it for each name.
func newTeam(t *testing.T, names []string, flags ...string) (*gittest.World, []*gittest.Repo) {
	t.Helper()
	return newTeamIn(t, gittest.NewWorld(t), names, flags...)
}

func newTeamIn(t *testing.T, w *gittest.World, names []string, flags ...string) (*gittest.World, []*gittest.Repo) {
	t.Helper()
	w.Env = append(w.Env, "GORACE=atexit_sleep_ms=0")
	remote := w.Bare("remote.git")
	first := w.Clone(remote, names[0])
	first.Commit("Start the app", "app.txt", "one\n")
	mustRun(t, first, "", append([]string{"init"}, flags...)...)
	first.Git("push", "--quiet", "--set-upstream", "origin", "main")
	clones := []*gittest.Repo{first}
	for _, name := range names[1:] {
		clones = append(clones, w.Clone(remote, name))
	}
	return w, clones
}

// mustRun runs a command within this process, and returns what it printed.
func mustRun(t *testing.T, r *gittest.Repo, input string, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	if code := run(t.Context(), process{dir: r.Dir, vars: r.Env, in: strings.NewReader(input), out: &out, err: &out}, args); code != 0 {
		t.Fatalf("daybook %s exits with %d in %s:\n%s", strings.Join(args, " "), code, filepath.Base(r.Dir), &out)
	}
	return out.String()
}

// spawn returns a command that runs in a process of its own.
func spawn(r *gittest.Repo, input string, args ...string) *exec.Cmd {
	cmd := exec.Command("daybook", args...)
	cmd.Dir, cmd.Env, cmd.Stdin = r.Dir, r.Env, strings.NewReader(input)
	return cmd
}

// allEntries returns the open and closed entries, and fails if anything is unread.
func allEntries(t *testing.T, r *gittest.Repo) []report.Entry {
	t.Helper()
	var listing struct {
		Entries []report.Entry
		Unread  []json.RawMessage
	}
	out := mustRun(t, r, "", "list", "--all", "--json")
	if err := json.Unmarshal([]byte(out), &listing); err != nil || len(listing.Unread) > 0 {
		t.Fatalf("not all of the memory can be read: %v %s", err, listing.Unread)
	}
	return listing.Entries
}

// readAll joins the files that the patterns match.
func readAll(t *testing.T, r *gittest.Repo, patterns ...string) string {
	t.Helper()
	var all []byte
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(r.Path(pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				t.Fatal(err)
			}
			all = append(all, text...)
		}
	}
	return string(all)
}

// checkSessions checks that each summary is in one stamp and one block, that
// current.md has one stamp, and that no file has a conflict marker.
func checkSessions(t *testing.T, r *gittest.Repo, summaries []string) {
	t.Helper()
	stamps, logs := readAll(t, r, "state/current.md", "state/current-log.md"), readAll(t, r, "sessions/*.md")
	for _, summary := range summaries {
		if stamped, logged := strings.Count(stamps, summary+"\n"), strings.Count(logs, summary+"\n"); stamped != 1 || logged != 1 {
			t.Errorf("%q is in %d stamps and %d blocks", summary, stamped, logged)
		}
	}
	if current := r.Read("state/current.md"); strings.Count(current, "Last Updated") != 1 || strings.Contains(current, "daybook:earlier") {
		t.Errorf("current.md does not have exactly one stamp:\n%s", current)
	}
	if all := readAll(t, r, "state/*.md", "sessions/*.md", "NEXT_SESSION.md"); strings.Contains(all, "<<<<<<<") || strings.Contains(all, ">>>>>>>") {
		t.Errorf("there is a conflict marker:\n%s", all)
	}
}

// checkLevel checks that every clone has the remote's commit and nothing uncommitted.
func checkLevel(t *testing.T, clones ...*gittest.Repo) {
	t.Helper()
	tip, _, _ := strings.Cut(clones[0].Git("ls-remote", "origin", "refs/heads/"+clones[0].Git("branch", "--show-current")), "\t")
	for _, c := range clones {
		if status := c.Git("status", "--porcelain=v2", "--branch"); !strings.HasPrefix(status, "# branch.oid "+tip) || strings.Count(status, "\n") != strings.Count(status, "\n#") {
			t.Errorf("the remote is at %s, and %s has\n%s", tip, filepath.Base(c.Dir), status)
		}
	}
}
