package state

import (
	"github.com/daybook/daybook/entry"
)

type (
	// Entry is one remembered thing. Its fields are those of [entry.Entry].
	Entry = entry.Entry
	// Kind says what an entry is: [entry.Priority], [entry.Thread], [entry.Blocker] and so on.
	Kind = entry.Kind
	// Document is a parsed file. See [entry.Document].
	Document = entry.Document
	// Options gives a parser the time, and any further section names. See [entry.Options].
	Options = entry.Options
	// Damage is the error of an edit to a file that is unsafe to write to. See [entry.Damage].
	Damage = entry.Damage
)

// File says which of the state files some bytes are.
type File string

// The state files.
const (
	Current     File = "current"     // current.md: priorities, threads and the stamp
	StampLog    File = "current_log" // current-log.md: earlier stamps
	Weekly      File = "weekly"      // weekly-priorities.md
	Blockers    File = "blockers"    // blockers.md
	Tasks       File = "tasks"       // TODO.md
	Notes       File = "notes"       // notes.md
	Skips       File = "skip"        // skip.md: dead ends
	Assumptions File = "assumptions" // assumptions.md
)

// Kinds returns the kinds of entry that can be added to the file. The stamp log has
// none: see [LogStamps].
func (f File) Kinds() []Kind {
	switch f {
	case Current:
		return []Kind{entry.Thread, entry.Priority, entry.Blocker}
	case Weekly:
		return []Kind{entry.Weekly}
	case Blockers:
		return []Kind{entry.Blocker}
	case Tasks:
		return []Kind{entry.Task}
	case Notes:
		return []Kind{entry.Note}
	case Skips:
		return []Kind{entry.Skip}
	case Assumptions:
		return []Kind{entry.Assumption}
	}
	return nil
}

// Parse reads a file. What looks like content and is not understood is listed
// as unread.
func Parse(f File, src []byte, opts Options) Document {
	p := parse(f, src, opts)
	order := entry.Unordered
	if f == StampLog {
		order = entry.NewestFirst
	}
	items := append(p.items(), p.stampItems()...)
	p.doc.Account(items)
	return p.doc.Document(items, order)
}
