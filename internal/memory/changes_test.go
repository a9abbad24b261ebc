package memory_test

import (
	"bytes"
	"maps"
	"testing"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/sessionlog"
)

type noFiles struct{}

func (noFiles) Read(string) ([]byte, error)   { return nil, nil }
func (noFiles) List(string) ([]string, error) { return nil, nil }

// written returns files as work leaves them.
func written(t testing.TB, files map[string][]byte, now time.Time, work func(*memory.Memory) error) map[string][]byte {
	t.Helper()
	layout, err := store.NewLayout(store.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	m := memory.Open(layout, memory.Overlay{Under: noFiles{}, Over: files}, entry.Options{Now: now})
	if err := work(m); err != nil {
		t.Fatal(err)
	}
	changes, err := m.Changes()
	if err != nil {
		t.Fatal(err)
	}
	after := map[string][]byte{}
	maps.Copy(after, files)
	for _, c := range changes {
		after[c.Path] = c.New
	}
	return after
}

// A change that goes through a handoff file and a fold leaves the bytes that it
// would have left directly, also where its text looks like markup.
func TestChangesSurviveAHandoffFile(t *testing.T) {
	for _, text := range []string{
		"plain words", "a: b: c", "why → not", "Next: something", "- a dash", "1. a number", "# a hash", "> a quote", "a | pipe", "`code <b>` and <i>",
		"*stress*", `back\slash\`, "<!-- was 0123456789 -->", "ends in a colon:", "[x] ticked", "[link](https://example.com/a_b)",
		"✅ done", "2026-01-02: dated", "None", "TODO", "日本語のメモ", "```", "---", "### Decisions", "<!-- daybook id=1 -->",
	} {
		t.Run(text, func(t *testing.T) {
			now := time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC)
			named := func(kind entry.Kind, text string) entry.Entry {
				e := entry.Entry{Kind: kind, Text: text}
				e.ID = wording.Hash(e.Key())
				return e
			}
			var direct, aside map[string][]byte
			for _, op := range []memory.Op{
				{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Thread, Text: text, Next: text, Tags: []string{"tag"}, Due: "2027-01-05"}},
				{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Decision, Text: text, Why: text, Rejected: text}},
				{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Note, Text: "a note", Pinned: true}},
				{Verb: memory.Edit, Entry: named(entry.Note, "a note"), Set: []memory.Setting{{Name: "text", Value: text}, {Name: "why", Value: text}, {Name: "pinned"}}},
				{Verb: memory.Close, Entry: named(entry.Thread, text)},
				{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Blocker, Text: text}},
				{Verb: memory.Forget, Entry: named(entry.Blocker, text)},
				{Verb: memory.Record, Entry: entry.Entry{Kind: entry.Heartbeat, Text: "2026-12-25", Detail: "Commits: 1\nGaps: 0"}},
				{Verb: memory.Write, Entry: entry.Entry{Detail: "# Identity\n\n" + text + "\n\n## More\n\n<!-- a comment -->\n"}},
			} {
				now = now.Add(time.Minute)
				op.At = now
				direct = written(t, direct, now, func(m *memory.Memory) error {
					_, err := m.Apply(op)
					return err
				})
				aside = written(t, aside, now, func(m *memory.Memory) error {
					b := sessionlog.Block{ID: now.Format("1504"), Title: sessionlog.ChangeBlock.Title(now), At: now, Handoff: memory.Changes(op)}
					return m.AppendHandoff("sessions/2026-12-25-1000-abcdef0123.md", b)
				})
			}
			folded := written(t, aside, now, func(m *memory.Memory) error { return m.Fold(m.Pending()) })
			for path, want := range direct {
				got := folded[path]
				same := bytes.Equal(got, want)
				if path == "state/blockers.md" { // its one entry came and went, so a fold need not make the file
					same = !bytes.Contains(got, []byte("\n- "))
				}
				if !same {
					t.Errorf("%s is\n%s\nwant\n%s", path, got, want)
				}
			}
		})
	}
}
