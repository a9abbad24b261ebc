package dream

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
)

// These bound what a glance costs a briefing.
const (
	glanceNotes    = 60
	glanceLogs     = 6
	glanceLogBytes = 24 << 10
	glanceEach     = 3
)

const recordFile = "dream.json"

// record is the last run, and what a glance showed then.
type record struct {
	Day  string   `json:"day"`
	Seen []string `json:"seen"`
}

// Glance returns the ids of some things that dream would propose. It reads the
// last few logs, and compares only the first and the last notes, so that its
// cost is small beside that of reading the store.
func Glance(s *store.Store, view *memory.Memory) []string {
	logs, budget := view.Logs(), int64(glanceLogBytes)
	first := len(logs)
	for ; first > max(0, len(logs)-glanceLogs); first-- {
		info, err := os.Stat(filepath.Join(s.Root, logs[first-1]))
		if err != nil || info.Size() > budget {
			break
		}
		budget -= info.Size()
	}
	d := gather(s, view, logs[first:], local.Settled(s))
	if d.most = glanceEach; len(d.Notes) > 2*glanceNotes {
		d.Notes = slices.Delete(d.Notes, glanceNotes, len(d.Notes)-glanceNotes)
	}
	var ids []string
	for _, f := range slices.Concat(d.promotions(), d.merges(nil), d.retirements()) {
		ids = append(ids, f.ID)
	}
	if old := d.longDone(func(e entry.Entry) bool { return e.ClosedOn != "" }); len(old) > 0 {
		ids = append(ids, trimID(old))
	}
	return ids
}

// Due reports whether a briefing should mention dream: a day has passed since it
// ran, and a glance shows something that it did not show then.
func Due(s *store.Store, glanced []string) bool {
	if len(glanced) == 0 {
		return false
	}
	last := store.Load[record](s.Shared, recordFile)
	return last.Day < s.Today() && slices.ContainsFunc(glanced, func(id string) bool { return !slices.Contains(last.Seen, id) })
}

// Record notes that dream has run, on memory that is now as the view has it.
func Record(s *store.Store, view *memory.Memory) error {
	return store.Save(s.Shared, recordFile, record{s.Today(), Glance(s, view)})
}
