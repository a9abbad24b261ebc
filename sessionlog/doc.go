// Package sessionlog reads and writes what sessions leave behind: the handoff,
// the daily logs, NEXT_SESSION.md and the heartbeat log.
//
// Begin with [ParseHandoff], which reads what a person or an agent has typed into
// a [Handoff]: a list of named sections, each with its entries. A [Block] is a
// handoff with a title, an id and a time. [Append] writes blocks to the end of a
// log, and [Read] gives them back, together with any text that people have put
// between them. A block that waits in a handoff file also has a [Basis], which
// says what its writer saw.
//
// [Leave] puts a block's notes for the next session into NEXT_SESSION.md, and
// [Beat] records a day's counts in the heartbeat log. [Parse] and [ParseBeats] cut
// those files into spans, for a merge.
//
// The package touches no file and no clock. Every function takes UTF-8 bytes and
// returns new bytes, and keeps what it does not mean to change. [Options] gives it
// the time. The fields of an [Entry] are described at [entry.Entry].
package sessionlog

import "github.com/daybook/daybook/entry"

// The types that all of daybook's parsers share.
type (
	// Entry is one line of a handoff, with what is nested in it.
	Entry = entry.Entry
	// Document is a parsed file. Its spans, joined, are the file.
	Document = entry.Document
	// Options gives a parser the time.
	Options = entry.Options
)
