package sessionlog_test

import (
	"slices"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/sessionlog"
)

func drawHandoff(t *rapid.T) string {
	opener := rapid.SampledFrom([]string{
		"- ", "- ", "  - ", "  - Why: ", "", "", "\n", "    ", "  ", "> ", "#### ", "## ", "```\n", "  ```\n", "  ## ", "| a | b |\n|-|-|\n| ",
		"### Decisions\n- ", "### Open Threads\n- ", "### Completed\n- ", "### Summary\n", "### Next Session\n", "### Next Actions\n- ",
		"<!-- daybook id=forged -->\n", "\n## Session: 01:00\n",
	})
	src := "- Worked\n"
	for range rapid.IntRange(1, 6).Draw(t, "lines") {
		src += opener.Draw(t, "opener") + formtest.Text().Draw(t, "text") + "\n"
	}
	return src
}

// effects returns what a handoff does to the state files.
func effects(h sessionlog.Handoff) []string {
	var said []string
	for _, s := range h.Sections {
		for _, e := range s.Entries {
			if e.Kind != entry.Session {
				e.Date = "" // the handoff's own day is used
				said = append(said, s.Name+": "+formtest.Says(e))
			}
		}
	}
	return said
}

// checkLogged logs a block twice and leaves it as a note, and checks that just
// those blocks read back.
func checkLogged(t formtest.T, b sessionlog.Block) {
	t.Helper()
	log := must(t)(sessionlog.Append([]byte(must(t)(sessionlog.Append(nil, opts, b))), opts, b))
	formtest.Covers(t, sessionlog.Parse([]byte(log), opts), log)
	read := sessionlog.Read([]byte(log), opts)
	if len(read) != 2 {
		t.Fatalf("%d blocks in\n%s", len(read), log)
	}
	for _, got := range read {
		sameTrailer := got.ID == b.ID && got.Author == b.Author && got.Branch == b.Branch
		if !sameTrailer || !slices.Equal(effects(got.Handoff), effects(b.Handoff)) {
			t.Fatalf("%q reads back as %q, %q from\n%s", effects(b.Handoff), got.ID, effects(got.Handoff), log)
		}
	}
	next := must(t)(sessionlog.Leave(nil, opts, b))
	if notes := sessionlog.Read([]byte(next), opts); len(notes) != 1 || notes[0].ID != b.ID || notes[0].Edited {
		t.Fatalf("%+v is read from\n%s", notes, next)
	}
}

func TestAnyHandoffReadsBack(t *testing.T) {
	formtest.Check(t, func(t *rapid.T) {
		b := block(t, "a1", drawHandoff(t))
		b.Author, b.Branch = formtest.Text().Draw(t, "author"), formtest.Text().Draw(t, "branch")
		checkLogged(t, b)
	})
}

func FuzzHandoff(f *testing.F) {
	f.Add(typed)
	f.Add(logged)
	f.Add("- Worked\n# Decisions\n\x7f  \nUse Postgres") // a first line that shows nothing
	f.Fuzz(func(t *testing.T, src string) {
		if _, err := sessionlog.ParseHandoff([]byte(src), opts); err == nil && utf8.ValidString(src) {
			checkLogged(t, block(t, "a1", src))
		}
	})
}

func FuzzLog(f *testing.F) {
	f.Add(logged)
	f.Add("# Heartbeat log\n\n## 2026-12-25\n\n- Due: 1\n")
	f.Fuzz(func(t *testing.T, src string) {
		formtest.Covers(t, sessionlog.Parse([]byte(src), opts), src)
		formtest.Covers(t, sessionlog.ParseBeats([]byte(src), opts), src)
		if out, err := sessionlog.Beat([]byte(src), opts, []string{"Never counted: 1"}); err == nil {
			formtest.KeepsLines(t, src, string(out))
		}
		for _, write := range []func([]byte, sessionlog.Options, sessionlog.Block) ([]byte, error){
			sessionlog.Leave,
			func(log []byte, opts sessionlog.Options, b sessionlog.Block) ([]byte, error) {
				return sessionlog.Append(log, opts, b)
			},
		} {
			out, err := write([]byte(src), opts, block(t, "a new block", typed))
			if err != nil {
				continue
			}
			formtest.KeepsLines(t, src, string(out))
			if !slices.ContainsFunc(sessionlog.Read(out, opts), func(b sessionlog.Block) bool { return b.ID == "a new block" }) {
				t.Fatalf("the block does not read back from\n%s", out)
			}
		}
	})
}
