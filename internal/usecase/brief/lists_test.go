package brief

import (
	"strconv"
	"strings"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
)

func texts(entries []*memory.Entry) string {
	var all []string
	for _, e := range entries {
		all = append(all, e.Text)
	}
	return strings.Join(all, " ")
}

func TestNotesStayWhileTheyAreUsed(t *testing.T) {
	note := func(text, date, origin string) *memory.Entry {
		return &memory.Entry{Entry: entry.Entry{ID: text, Kind: entry.Note, Text: text, Date: date}, Origin: origin}
	}
	notes := []*memory.Entry{
		note("old", "2026-11-01", ""), note("recalled", "2026-01-01", ""), note("recent", "2026-12-01", ""), note("undated", "", ""),
		note("personal", "2026-11-01", "personal"), note("ancient", "2026-01-01", "personal"),
	}
	if got := texts(freshNotes(notes, map[string]string{"recalled": "2026-12-20"}, "2026-12-25", "2026-12-25")); got != "personal recalled recent undated" {
		t.Errorf("got %q", got)
	}
}

func TestALongListStartsWithWhatPresses(t *testing.T) {
	var threads []*memory.Entry
	for day := 10; day <= 21; day++ {
		threads = append(threads, &memory.Entry{Entry: entry.Entry{Text: strconv.Itoa(day), Date: "2026-12-" + strconv.Itoa(day)}})
	}
	threads[0].Pinned, threads[1].Due, threads[2].Due = true, "2026-12-30", "2027-06-01"
	if got := texts(pressingFirst(threads[:3], "2026-12-25")); got != "10 11 12" {
		t.Errorf("a short list: %q", got)
	}
	if got := texts(pressingFirst(threads, "2026-12-25")[:4]); got != "11 10 21 20" {
		t.Errorf("a long list: %q", got)
	}
}

func TestLayReturnsTheEntriesThatItShows(t *testing.T) {
	b := &Briefing{Threads: many("thread", "with a sentence of the usual length behind it [a3f1]", 80)}
	shown := b.Lay(now(), store.MaxBriefingTokens).Entries
	if len(shown) == 0 || len(shown)+b.Omitted != 80 {
		t.Fatalf("%d shown, %d omitted", len(shown), b.Omitted)
	}
	for _, item := range shown {
		if !strings.Contains(b.Text, item.Text) {
			t.Errorf("%q is not in the text", item.Text)
		}
	}
}
