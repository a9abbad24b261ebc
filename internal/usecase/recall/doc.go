package recall

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/ties"
	"github.com/daybook/daybook/internal/text/wording"
)

// The kinds of result that are not entries. A line of a log is entry.Session.
const (
	Identity   entry.Kind = "identity"
	Prose      entry.Kind = "text"
	Commit     entry.Kind = "commit"
	Transcript entry.Kind = "transcript"
)

// Kinds lists what a result can be.
func Kinds() []entry.Kind {
	return append(entry.Writable(), entry.Task, entry.Session, Identity, Prose, Commit, Transcript)
}

// A document's Detail has one line for each of an entry's searched fields, then
// the entry's own detail. Extra has the id of a line's handoff, and then one line for
// each of the other fields.
func searched(e *entry.Entry) []*string { return []*string{&e.Label, &e.Why, &e.Rejected, &e.Next} }

func stored(e *memory.Entry, flags, section *string) []*string {
	return []*string{new(string), section, flags, &e.Updated, &e.Expires, &e.ClosedOn, &e.Due, &e.Confirmed, &e.Reopened, &e.Conflict, &e.Source}
}

func pack(fields []*string, rest string) string {
	var out strings.Builder
	for _, f := range fields {
		out.WriteString(strings.ReplaceAll(*f, "\n", " "))
		out.WriteByte('\n')
	}
	return strings.TrimRight(out.String()+rest, "\n")
}

func unpack(text string, fields []*string) (rest string) {
	for _, f := range fields {
		*f, text, _ = strings.Cut(text, "\n")
	}
	return text
}

// citeBreak parts the entries that one supersedes. They are searched, so that
// the words of a replaced decision find the one that stands.
const citeBreak = "\t"

// entryDoc returns an entry of a state file as a separate fact.
func entryDoc(e memory.Entry) index.Doc {
	d := sectionDoc(e, "")
	d.Keys = append([]string{wordsKey(e.Text)}, e.Was...)
	for _, citation := range e.Supersedes {
		d.Keys = append(d.Keys, replacesKey(citation))
	}
	if _, warns := memory.StillWarns(e.Entry); warns && (!e.Closed || e.Expires != "") {
		return d // it is searched after it has expired, and the picker leaves it out of the results
	}
	if e.Expires != "" {
		d.Until = dates.Add(e.Expires, 1)
	}
	d.Closed = e.Closed
	if e.Closed && (d.Until == "" || e.ClosedOn < d.Until) {
		d.Until = e.ClosedOn
	}
	return d
}

// sectionDoc returns a document from which entryOf gives e and section back.
func sectionDoc(e memory.Entry, section string) index.Doc {
	cites, flags := strings.Join(e.Supersedes, citeBreak), ""
	if e.Superseded {
		flags += "s"
	}
	if e.Pinned {
		flags += "p"
	}
	return index.Doc{
		ID: e.ID, Kind: string(e.Kind), Text: e.Text, File: e.File, Line: e.Line, Origin: e.Origin, Date: e.Date, Tags: e.Tags, Cue: ties.Occasion(e.Entry),
		Detail: pack(append(searched(&e.Entry), &cites), e.Detail), Extra: []byte(pack(stored(&e, &flags, &section), "")),
	}
}

// entryOf returns what a document was made from and, for a line of a log, the
// heading above it.
func entryOf(d index.Doc) (e memory.Entry, section string) {
	e = memory.Entry{File: d.File, Origin: d.Origin, Entry: entry.Entry{
		ID: d.ID, Kind: entry.Kind(d.Kind), Text: d.Text, Line: d.Line, Date: d.Date, Tags: d.Tags, Closed: d.Closed,
	}}
	var cites, flags string
	e.Detail = unpack(d.Detail, append(searched(&e.Entry), &cites))
	unpack(string(d.Extra), stored(&e, &flags, &section))
	e.Superseded, e.Pinned = strings.Contains(flags, "s"), strings.Contains(flags, "p")
	if cites != "" {
		e.Supersedes = strings.Split(cites, citeBreak)
	}
	e.ID = cmp.Or(e.ID, wording.Hash(d.File+":"+strconv.Itoa(d.Line)+" "+d.Text))
	return e, section
}

// wordsKey is the same for all texts with the same words, whatever their kind.
func wordsKey(text string) string { return wording.Hash(wording.Words(text)) }

// handoffOf returns the id of the handoff that a line of a log is part of, or "".
func handoffOf(d index.Doc) string {
	id, _, _ := bytes.Cut(d.Extra, []byte("\n"))
	return string(id)
}
