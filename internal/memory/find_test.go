package memory

import (
	"testing"

	"github.com/daybook/daybook/entry"
)

func TestTheFirstReleasesIDNamesAnExactEntry(t *testing.T) {
	first := entry.Entry{Kind: entry.Note, Text: "Retry if x = 1"}
	second := entry.Entry{Kind: entry.Note, Text: "Retry if x != 1", Exact: true}
	first.ID, second.ID = idOf(first), idOf(second)
	found, err := Find([]Entry{{Entry: first}, {Entry: second}}, nthID(first.Key(), 2))
	if err != nil || found.ID != second.ID {
		t.Errorf("got %q, %v; want %q", found.Text, err, second.Text)
	}
}
