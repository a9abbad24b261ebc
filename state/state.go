// Package state reads and edits the files that say how a project stands:
// current.md and its log, weekly priorities, blockers, tasks, notes, skips and
// assumptions.
//
// Every function takes UTF-8 bytes and returns new bytes. An edit splices the
// lines that it means to change and keeps every other byte.
package state

import (
	"github.com/daybook/daybook/entry"
)

type (
	// Entry is one remembered thing.
	Entry = entry.Entry
	// Kind says what an entry is: "priority", "thread", "blocker" and so on.
	Kind = entry.Kind
	// Document is a parsed file. Its spans, joined, are the file.
	Document = entry.Document
	// Options gives a parser the time, and any further section names.
	Options = entry.Options
)

// File says which of the state files some bytes are.
type File string

// The state files.
const (
	Current     File = "current"
	StampLog    File = "current_log"
	Weekly      File = "weekly"
	Blockers    File = "blockers"
	Tasks       File = "tasks"
	Notes       File = "notes"
	Skips       File = "skip"
	Assumptions File = "assumptions"
)

// Parse reads a file. What looks like content and is not understood is listed
// as unread.
func Parse(f File, src []byte, opts Options) Document {
	p := parse(f, src, opts)
	order := entry.Unordered
	if f == StampLog {
		order = entry.NewestFirst
	}
	return p.doc.Document(append(p.items(), p.stampItems()...), order)
}
