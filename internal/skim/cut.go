package skim

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/action"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/match"
)

// endsChunk picks about one entry in 128, by its id. So the chunks around an edit come out as they were.
func endsChunk(id string) bool { return strings.HasPrefix(id, "00") || strings.HasPrefix(id, "01") }

// cutter finds the chunks in what was parsed of a file.
type cutter struct {
	src   []byte
	above map[int]uint32
	twins map[string]bool
	// cited holds the entries that a citation does not replace, but would if a namesake went.
	cited map[*entry.Entry]bool
}

// cut returns the outline of a file: the chunks that were found, and new ones between them.
func cut(f File, src []byte) Outline {
	o := Outline{frame: frameOf(f.Document), order: f.Order, Chunks: slices.Clone(f.found)}
	runs := uncut(f)
	if len(runs) == 0 || hasHeadedEntry(f.Document) {
		return o
	}
	c := cutter{src: src, above: proseAbove(f.Document), twins: match.Twins(f.Document), cited: citedInVain(f.Document)}
	at, line := 0, 1
	for _, run := range runs {
		for ; line < run[0].Entry.Line; line++ {
			at += bytes.IndexByte(src[at:], '\n') + 1
		}
		o.Chunks = append(o.Chunks, c.chunk(run, at))
	}
	slices.SortFunc(o.Chunks, func(a, b Chunk) int { return a.Line - b.Line })
	return o
}

// citedInVain returns the entries of each citation that has replaced none of them.
func citedInVain(doc entry.Document) map[*entry.Entry]bool {
	var entries []*entry.Entry
	var citations []string
	for _, s := range doc.Spans {
		if s.Entry != nil && s.Entry.Kind == entry.Decision {
			entries, citations = append(entries, s.Entry), append(citations, s.Entry.Supersedes...)
		}
	}
	if len(citations) == 0 {
		return nil
	}
	cited, catalog := map[*entry.Entry]bool{}, match.NewCatalog(entries)
	slices.Sort(citations)
	for _, citation := range slices.Compact(citations) {
		named := catalog.Named(citation)
		replaced := map[string]bool{} // by label, since a citation can list several
		for _, c := range named {
			replaced[c.Entry.Label] = replaced[c.Entry.Label] || c.Entry.Superseded
		}
		for _, c := range named {
			cited[c.Entry] = cited[c.Entry] || !replaced[c.Entry.Label]
		}
	}
	return cited
}

// uncut returns the spans of each chunk that is not known yet.
func uncut(f File) (runs [][]entry.Span) {
	found, start, isCut := f.found, 0, true
	for i, s := range f.Spans {
		if s.Entry == nil {
			continue
		}
		for len(found) > 0 && found[0].Line+found[0].lines <= s.Entry.Line {
			found = found[1:]
		}
		if len(found) > 0 && found[0].Line <= s.Entry.Line {
			isCut = true
			continue
		}
		if isCut {
			start = i
		}
		isCut = endsChunk(s.Entry.ID)
		if isCut {
			runs = append(runs, f.Spans[start:i+1])
		}
	}
	return runs
}

// chunk describes a run of spans that starts at some byte of the file.
func (c cutter) chunk(run []entry.Span, start int) Chunk {
	const headSize = 96
	chunk := Chunk{Line: run[0].Entry.Line, start: start, above: c.above[run[0].Entry.Line]}
	var records []byte
	for i, s := range run {
		p := piece{size: len(s.Text), lines: strings.Count(s.Text, "\n")}
		if s.Entry != nil {
			p.ID, p.closed = s.Entry.ID, s.Entry.Closed
		}
		if s.Entry != nil && c.canSkip(s) && continues(slices.Backward(run[:i]), s) && continues(slices.All(run[i+1:]), s) {
			p.skippable, p.Day, p.Tied = true, s.Entry.Touched(), len(action.KeysOf(*s.Entry)) > 0
		}
		records, chunk.size, chunk.lines = p.appendTo(records), chunk.size+p.size, chunk.lines+p.lines
	}
	text := c.src[start : start+chunk.size]
	chunk.head, chunk.sum, chunk.records = string(text[:min(len(text), headSize)]), Checksum(text), string(records)
	chunk.Name = chunk.name(records)
	return chunk
}

// canSkip reports whether an entry is as a Stub describes, and reads the same wherever and whenever it is read.
func (c cutter) canSkip(s entry.Span) bool {
	e := s.Entry
	if e.Closed || e.Pinned || e.Conflict+e.Due+e.Expires != "" || len(e.Supersedes) > 0 || e.Kind == entry.Note && match.IsRule(e.Text) {
		return false
	}
	if c.twins[e.ID] || c.cited[e] {
		return false
	}
	if e.Kind == entry.Decision && (e.Date == "" || e.Date != e.Touched()) || markdown.FindConflict([]byte(s.Text)) > 0 {
		return false
	}
	isImplied := func(day string) bool { return !strings.Contains(s.Text, day) } // by a heading, or without its year
	if slices.ContainsFunc([]string{e.Date, e.Updated, e.Confirmed, e.Reopened}, isImplied) {
		return false
	}
	return s.Shape == entry.Row || s.Shape == entry.Bullet && markdown.Indent(s.Text) == 0
}

// continues reports whether the first of some spans that is not blank is in the same list as s.
// The ends of a list are kept, since the lines beside them read by them.
func continues(spans iter.Seq2[int, entry.Span], s entry.Span) bool {
	for _, other := range spans {
		if other.Entry != nil || s.Shape == entry.Row || !isBlank(other.Text) {
			return other.Entry != nil && other.Shape == s.Shape && markdown.Marker(other.Text) == markdown.Marker(s.Text)
		}
	}
	return false
}
