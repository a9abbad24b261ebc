package review

import (
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
)

func TestWhatBecameOfAnEntry(t *testing.T) {
	thread := entry.Entry{Kind: entry.Thread, Text: "Write the migration", Date: "2026-12-01", Due: "2026-12-30"}
	with := func(change func(*entry.Entry)) *memory.Entry {
		e := thread
		change(&e)
		return &memory.Entry{Entry: e}
	}
	same := with(func(*entry.Entry) {})
	closed := with(func(e *entry.Entry) { e.Closed, e.Due = true, "" })
	for want, c := range map[Verb]couple{
		"":       {was: same, now: with(func(e *entry.Entry) { e.Text = "Write the *migration*." })},
		Added:    {now: same},
		Removed:  {was: same},
		Closed:   {was: same, now: closed},
		Reopened: {was: closed, now: same},
		Edited:   {was: same, now: with(func(e *entry.Entry) { e.Next = "dry run" })},
		Renewed:  {was: same, now: with(func(e *entry.Entry) { e.Updated = "2026-12-20" })},
	} {
		got, changed := c.change("2026-12-25")
		if got.Change != want || changed != (want != "") {
			t.Errorf("want %q, got %q", want, got.Change)
		}
		if want == Closed && len(got.Edits) > 0 {
			t.Errorf("closing edited %v", got.Edits)
		}
	}
}
