package main

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/testkit/gittest"
	"github.com/daybook/daybook/internal/text/input"
)

// capped runs daybook with at most 60 seconds of CPU and 2 GiB of data, which
// anything quadratic in these inputs would exceed.
func capped(t *testing.T, repo *gittest.Repo, input string, args ...string) (out string, code int) {
	t.Helper()
	return cappedAt(t, 2048, repo, input, args...)
}

func cappedAt(t *testing.T, mib int, repo *gittest.Repo, input string, args ...string) (out string, code int) {
	t.Helper()
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("needs Linux's resource limits, and time")
	}
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -t 60 && ulimit -d "$0" && exec daybook "$@"`, fmt.Sprint(mib << 10)}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stdin = repo.Dir, append(slices.Clip(repo.Env), "GOMAXPROCS=4"), strings.NewReader(input) // each thread's stack counts
	data, _ := cmd.CombinedOutput()
	return string(data), cmd.ProcessState.ExitCode()
}

// filled returns head and then numbered lines, padded to exactly size bytes.
func filled(head, line string, size int) string {
	var out strings.Builder
	out.WriteString(head)
	for n := 0; out.Len()+len(line)+20 < size; n++ {
		fmt.Fprintf(&out, line, n)
	}
	return out.String() + strings.Repeat("\n", size-out.Len())
}

func TestMemoryFileLimit(t *testing.T) {
	t.Parallel()
	const head, row = "# Decisions\n\n| Date | Decision | Why |\n|---|---|---|\n", "| 2026-01-02 | Decision number %d, with enough words to be a usual one | and a reason of about the same length as that |\n"
	repo := gittest.New(t)
	repo.Write("state/decisions.md", filled(head, row, store.MaxFile-200))
	if out, code := capped(t, repo, "", "add", "decision", "The last that fits"); code != 0 {
		t.Fatalf("just under the limit: exit %d: %s", code, out)
	}
	out, code := capped(t, repo, "", "start")
	if code != 0 || !strings.Contains(out, "The last that fits") || len(utf16.Encode([]rune(out))) > 9500 {
		t.Errorf("the briefing: exit %d: %s", code, out)
	}
	full := repo.Read("state/decisions.md")
	out, code = capped(t, repo, "", "add", "decision", strings.Repeat("too much ", 30))
	if code != 1 || !strings.Contains(out, "state/decisions.md with this change is over the limit of 16 MiB") || repo.Read("state/decisions.md") != full {
		t.Errorf("growing past the limit: exit %d: %s", code, out)
	}
	repo.Write("state/decisions.md", filled(head, row, store.MaxFile+1))
	out, code = capped(t, repo, "", "list")
	if code != 1 || !strings.Contains(out, "state/decisions.md is over the limit of 16 MiB") {
		t.Errorf("over the limit: exit %d: %s", code, out)
	}
	out, code = capped(t, repo, "", "start")
	if code != 0 || !strings.Contains(out, "over the limit") {
		t.Errorf("the briefing over the limit: exit %d: %s", code, out)
	}
}

// The cap is on what is mapped, which is more than is ever resident.
func TestManyShortBulletsAreHeldOnce(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	notes := filled("# Notes\n\n", "- n%d\n", 1_890_000)
	repo.Commit("Start", store.SettingsFile, "", "state/notes.md", notes, "base", notes, "theirs", notes+"- Another\n")
	for _, args := range [][]string{
		{"list", "--json"}, {"why", "n77777"}, {"add", "note", "One more"}, {"diff", "HEAD"}, {"merge-driver", "base", "state/notes.md", "theirs", "state/notes.md"},
	} {
		if out, code := cappedAt(t, 448, repo, "", args...); code != 0 {
			t.Errorf("%s: exit %d: %.300s", args[0], code, out)
		}
	}
}

func TestASessionsEndWithNoTimeToWarmIsNoFailure(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Commit("Start", store.SettingsFile, "", "state/notes.md", filled("# Notes\n\n", "- n%d\n", 1<<20))
	capped(t, repo, `{"session_id":"s1"}`, "hook", "session-end")
	if out, code := capped(t, repo, "", "start"); code != 0 || strings.Contains(out, "a hook failed") {
		t.Errorf("exit %d: %s", code, out)
	}
}

func TestHandoffLimit(t *testing.T) {
	t.Parallel()
	for _, section := range []string{"Open Threads", "Decisions", "Priorities", "Completed", "Next Actions"} {
		repo := gittest.New(t)
		handoff := filled("### "+section+"\n", "- Item number %d of a very long list\n", input.MaxHandoff)
		if out, code := capped(t, repo, handoff+"x", "end"); code != 1 || !strings.Contains(out, "the handoff is over the limit of 1 MiB") || repo.Git("status", "--porcelain") != "" {
			t.Errorf("%s over the limit: exit %d: %.500s", section, code, out)
		}
		if out, code := capped(t, repo, handoff, "end"); code != 0 || !strings.Contains(out, "✓ commit") {
			t.Errorf("%s at the limit: exit %d: %.500s", section, code, out)
		}
	}
}

func TestMarkdownThatIsQuadraticElsewhere(t *testing.T) {
	t.Parallel()
	const size = 2 << 20
	for name, body := range map[string]string{
		"escaped pipes in code": filled("| Thread | Why |\n|---|---|\n", "| `a \\| b` %d | c |\n", size),
		"unclosed links":        "- " + strings.Repeat("[a](", size/4),
		"a wide, sparse table":  strings.Repeat("| a ", 20000) + "|\n" + strings.Repeat("|---", 20000) + "|\n" + strings.Repeat("| x\n", 50000),
		"deep quotes":           strings.Repeat("> ", size/2),
		"unclosed emphasis":     "- " + strings.Repeat("**a `", size/5),
	} {
		repo := gittest.New(t)
		repo.Write("state/current.md", "# State\n\n## Open Threads\n\n"+body+"\n")
		for _, args := range [][]string{{"start"}, {"add", "priority", "Still works"}} {
			if out, code := capped(t, repo, "", args...); code != 0 {
				t.Errorf("%s, %s: exit %d: %.500s", name, args[0], code, out)
			}
		}
	}
}
