package entry

import (
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/text/wording"
)

// Entry is one remembered thing: a bullet with its sub-bullets, a table row or
// a headed block. Days are ISO (2026-12-25), and empty when unknown.
type Entry struct {
	// ID is a hash of the entry's identity. Parsers set it.
	ID   string
	Kind Kind
	// Text is the first line without its number, status, dates, trailing tags,
	// emphasis and escapes.
	Text string
	// Label is the entry's number in its file, such as ADR-012.
	Label string
	// Tags are written without their #.
	Tags []string

	Why      string // the reason for it
	Rejected string // the alternatives that were turned down
	Next     string // the next action
	// Detail holds the other lines of the entry.
	Detail string

	Date      string // when it was created or decided
	Updated   string // when it was last edited or restated
	Due       string // its deadline
	Expires   string // the last day on which it holds
	Confirmed string // when someone last said that it still holds
	Reopened  string // when it was last opened again
	ClosedOn  string // when it was closed, if that is known
	Reclosed  string // the later day, if two sides closed it on different days
	// At is the exact time of a stamp or a session block.
	At time.Time

	// Closed is set on work that is finished, and on anything that was replaced.
	Closed bool
	// Superseded qualifies Closed: the entry was replaced, not finished.
	Superseded bool
	// Pinned asks for a statement, such as a note, to be shown in every briefing.
	Pinned bool
	// Supersedes names the entries that this one replaces; see [Entry.Cite].
	Supersedes []string
	// Was lists the ids that the entry had before its text was edited, oldest
	// first, so that a merge recognises it however much it changed.
	Was []string
	// Exact is set on an entry that was added beside one with the same words and
	// other signs, such as "x = 1" beside "x != 1". The older one keeps its id.
	Exact bool
	// Conflict is the mark shared by two versions that a merge kept.
	Conflict string
	// Doubt explains a date that could be read in two ways.
	Doubt string

	// Line is the entry's first line, from 1.
	Line int
}

// Cite returns the words by which another entry's Supersedes names e.
func (e Entry) Cite() string {
	if e.Kind == Decision && e.Date != "" {
		return e.Text + " (" + e.Date + ")"
	}
	return e.Text
}

// Touched returns the last day on which the entry was written or restated.
func (e Entry) Touched() string {
	return max(e.Date, e.Updated, e.Reopened, e.Confirmed)
}

// Open reports whether the entry is neither closed nor, on the day, expired.
func (e Entry) Open(day string) bool { return !e.Closed && !e.Expired(day) }

// OpenOn reports whether the entry was open at the end of a past day. An entry
// closed on an unknown day counts as closed throughout.
func (e Entry) OpenOn(day string) bool {
	if e.Date > day || e.Expired(day) {
		return false
	}
	return !e.Closed || e.ClosedOn > day
}

// Expired reports whether day is past the entry's last valid day.
func (e Entry) Expired(day string) bool { return e.Expires != "" && e.Expires < day }

// Lineage returns every id that the entry has had, ending with today's.
func (e Entry) Lineage() []string { return append(slices.Clone(e.Was), wording.Hash(e.Key())) }

// Key returns the entry's identity: its kind and the words of its text, for a
// decision also its date, and if it is Exact also its signs. A formatter cannot
// change it.
func (e Entry) Key() string {
	key := string(e.Kind) + " "
	if e.Kind == Decision {
		key += e.Date + " "
	}
	key += wording.Words(e.Text)
	if e.Exact {
		key += " exactly " + strings.Join(wording.Signs(e.Text), " ")
	}
	return key
}
