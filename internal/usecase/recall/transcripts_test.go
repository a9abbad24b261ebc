package recall

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/agent/transcript"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// converse writes the transcript of a session in dir, in which the user says each prompt.
func converse(t *testing.T, ws *workspace.Workspace, dir, session string, prompts ...string) {
	t.Helper()
	var rows strings.Builder
	for i, prompt := range prompts {
		fmt.Fprintf(&rows, `{"type":"user","uuid":"%s-%d","timestamp":"2026-12-20T09:00:00.000Z","entrypoint":"cli","cwd":%s,"origin":{"kind":"human"},"message":{"role":"user","content":%s}}`+"\n",
			session, i, strconv.Quote(dir), strconv.Quote(prompt))
	}
	write(t, filepath.Join(ws.UserHome(), ".claude", "projects", transcript.Encode(dir), session+".jsonl"), rows.String())
}

func said(t *testing.T, ws *workspace.Workspace, req Request) (lines []string) {
	t.Helper()
	r, err := Recall(t.Context(), ws, req)
	must(t, err)
	for _, result := range r.Results {
		if result.Kind == Transcript {
			lines = append(lines, fmt.Sprintf("%s:%d %s: %s", filepath.Base(result.File), result.Line, result.Section, result.Text))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestTranscriptsAreSearchedWhenAskedAndOnce(t *testing.T) {
	s := project(t, "parcels", nil)
	converse(t, s, s.Root, "live", "hello", "First line.\nThe zeppelins leak.")
	converse(t, s, s.Root+"-other", "foreign", "Their zeppelin is fine.")
	kept := local.KeptTranscripts(s.Store)
	write(t, kept.File("2026-12-20-live.md"), "# hello\n\n## You · 2026-12-20 09:00\n\nThe zeppelins leak, as imported.\n")
	write(t, kept.File("2026-10-01-gone.md"), "# A zeppelin\n\nSession gone\n\n## Claude · 2026-10-02 09:00\n\nI patched the zeppelin.\n")

	want := []string{"2026-10-01-gone.md:7 assistant in session gone: I patched the zeppelin.", "live.jsonl:2 user in session live: The zeppelins leak."}
	if got := said(t, s, Request{Query: "zeppelin", Transcripts: true}); !slices.Equal(got, want) {
		t.Errorf("found %q", got)
	}
	if got := said(t, s, Request{Query: "zeppelin", Transcripts: true, Since: "2026-10-03"}); !slices.Equal(got, want[1:]) {
		t.Errorf("with a date, found %q", got)
	}
	if got := said(t, s, Request{Query: "zeppelin"}); got != nil {
		t.Errorf("unasked, found %q", got)
	}
}

func TestTranscriptsAreRedactedAcrossLines(t *testing.T) {
	s := project(t, "parcels", nil)
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	converse(t, s, s.Root, "live", "<private>\nthe zeppelin is mine\n</private>\nlog in to the zeppelin with "+token)
	got := said(t, s, Request{Query: "zeppelin", Transcripts: true})
	if len(got) != 1 || strings.Contains(got[0], token) || !strings.Contains(got[0], "log in") {
		t.Errorf("found %q", got)
	}
}

func TestACommonWordDoesNotPushARareOneOut(t *testing.T) {
	s := project(t, "parcels", nil)
	var prompts []string
	for i := range 20 * perSet {
		prompts = append(prompts, fmt.Sprintf("the gateway answered %d times", i))
	}
	converse(t, s, s.Root, "live", append(prompts, "the gateway retries with jitter")...)
	if got := said(t, s, Request{Query: "gateway retry", Transcripts: true, Limit: 1}); len(got) != 1 || !strings.Contains(got[0], "jitter") {
		t.Errorf("found %q", got)
	}
}
