package state

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// metadata is the class of a stamp in front matter or a comment. It counts only
// in a file that shows no stamp.
const metadata vocab.Class = "metadata"

// stamp is a Last Updated line, or one that should be in the log.
type stamp struct {
	markdown.StampLine
	// line is the first line, and end follows the last of a wrapped one.
	line, end int
	// rest is the part of the value that is on the lines after the first.
	rest  string
	entry Entry
	// dayOnly is set in a title or front matter, where a summary does not belong.
	dayOnly bool
	// detached is set when the label is a heading and the value the next line.
	detached bool
}

func (s *stamp) value(doc *markdown.Doc) string { return doc.Lines[s.line][s.From:s.To] + s.rest }

// alone reports whether the stamp's lines say nothing else, and so can be deleted.
func (s *stamp) alone() bool { return !s.Shared && !s.dayOnly && !s.detached }

// unwrap takes in the lines, up to limit, over which a formatter has wrapped the summary.
func (s *stamp) unwrap(doc *markdown.Doc, limit int) {
	s.end = s.line + 1
	if s.Shared || s.To < len(doc.Lines[s.line]) || !strings.Contains(s.value(doc), " — ") {
		return
	}
	for s.end < limit && markdown.WrappedStamp(doc.Lines[s.end-1], doc.Lines[s.end]) {
		s.end++
	}
	if s.end > s.line+1 {
		s.rest = strings.ReplaceAll("\n"+strings.Join(doc.Lines[s.line+1:s.end], "\n"), "\n>", "\n")
		s.rest = " " + markdown.OneLine(s.rest)
	}
}

// stampEntry reads a stamp's value. Text is all of it, and Detail the summary.
func stampEntry(value string, opts Options) Entry {
	e := Entry{Kind: entry.OldStamp, Text: markdown.Clean(value)}
	bare := strings.TrimLeft(e.Text, "[(*_`\"'")
	d, ok := dates.Prefix(bare)
	e.Detail = strings.TrimLeft(bare[d.Len:], "])*_`\"' —–-:·,")
	if !ok {
		d, _, ok = dates.Find(e.Text)
		e.Detail = e.Text
	}
	if ok {
		e.Date, e.At = d.Past(opts.Now), d.Time(opts.Now)
	}
	if d.Swappable {
		e.Doubt = "day and month could be swapped in the stamp; read as " + e.Date
	}
	return e
}

// readStamps finds the stamps that stand outside any entry.
func (p *parsed) readStamps() {
	inEntry := make([]bool, len(p.doc.Lines))
	for _, it := range p.items() {
		for i := it.Start; i < it.End; i++ {
			inEntry[i] = true
		}
	}
	var found []*stamp
	taken := 0 // the line after the last stamp found
	for n, b := range p.doc.Blocks {
		if b.Type == markdown.Code {
			continue
		}
		end := b.End
		if b.Type == markdown.ListItem {
			end = b.Start + 1
		}
		for i := b.Start; i < end && !inEntry[i]; i++ {
			if s := p.stampIn(n, i); s != nil && !inEntry[s.line] && s.line >= taken {
				found = append(found, s)
				taken = s.end
			}
		}
	}
	p.stamps = choose(found)
}

// stampIn reads line i, of the nth block, as a stamp.
func (p *parsed) stampIn(n, i int) *stamp {
	b, line := p.doc.Blocks[n], p.doc.Lines[i]
	s := &stamp{line: i, dayOnly: b.Type == markdown.FrontMatter || b.Type == markdown.Heading}
	var ok bool
	switch b.Type {
	case markdown.Comment:
		s.StampLine, ok = markdown.FindParked(line)
		if !ok {
			s.StampLine, ok = markdown.FindStampComment(line)
			s.dayOnly = true
		}
	case markdown.Table:
		s.StampLine, ok = markdown.FindStampRow(line)
		s.dayOnly = true
	default:
		s.StampLine, ok = markdown.FindStamp(line)
	}
	if !ok && b.Type == markdown.Heading && b.Level == 1 {
		s.StampLine, ok = markdown.FindTitleDate(line)
	}
	if !ok {
		return nil
	}
	if (b.Type == markdown.FrontMatter || b.Type == markdown.Comment) && s.Class == vocab.StampLabel {
		s.Class = metadata
	}
	if s.From == s.To && b.Type == markdown.Heading {
		if n+1 == len(p.doc.Blocks) || p.doc.Blocks[n+1].Type != markdown.Text && p.doc.Blocks[n+1].Type != markdown.ListItem {
			return nil
		}
		b = p.doc.Blocks[n+1]
		s.line, s.dayOnly, s.detached = b.Start, false, true
		line = p.doc.Lines[s.line]
		s.From, s.To = len(markdown.Marker(line)), len(strings.TrimRight(line, " \t"))
		s.To = max(s.From, s.To)
	}
	s.unwrap(p.doc, b.End)
	value := s.value(p.doc)
	s.entry = stampEntry(value, p.doc.Opts)
	if s.entry.Date == "" && !s.countsUndated(line, value) {
		return nil
	}
	if _, leads := dates.Prefix(strings.TrimLeft(value, "[(*_`")); !leads && s.entry.Date != "" && s.Class == vocab.StampEarlier {
		return nil
	}
	return s
}

// countsUndated reports whether a line with no date is a stamp all the same. It is if
// its value is a placeholder, or its label starts with "Last".
func (s *stamp) countsUndated(line, value string) bool {
	if s.Class != vocab.StampLabel {
		return false
	}
	return markdown.Placeholder(value) || strings.HasPrefix(vocab.Fold(line[:s.From]), "last ")
}

// choose picks the file's stamp from the candidates, and drops those that are
// prose or a weaker label.
func choose(found []*stamp) []*stamp {
	dated := func(class vocab.Class) func(*stamp) bool {
		return func(s *stamp) bool { return s.Class == class && s.entry.Date != "" }
	}
	var best *stamp
	for _, s := range found {
		if dated(vocab.StampLabel)(s) && (best == nil || s.entry.At.After(best.entry.At)) {
			best = s
		}
	}
	for _, is := range []func(*stamp) bool{func(s *stamp) bool { return s.Class == vocab.StampLabel }, dated(metadata), dated(vocab.StampWeak)} {
		if i := slices.IndexFunc(found, is); best == nil && i >= 0 {
			best = found[i]
		}
	}
	if best != nil {
		best.entry.Kind = entry.Stamp
	}
	return slices.DeleteFunc(found, func(s *stamp) bool {
		stacked := s.Class == vocab.StampLabel || s.Class == vocab.StampEarlier && best != nil
		return s != best && (s.entry.Date == "" || !stacked)
	})
}

func (p *parsed) stampItems() []*markdown.Item {
	items := make([]*markdown.Item, len(p.stamps))
	for i, s := range p.stamps {
		items[i] = &markdown.Item{Entry: s.entry, Shape: entry.Record, Start: s.line, End: s.end}
		if s.entry.Kind == entry.Stamp {
			items[i].Entry.Detail = stampEntry(chain(s.value(p.doc))[0], p.doc.Opts).Detail
		}
	}
	return items
}

// chain splits "D — a. Previously: D2 — b" into its stamps.
func chain(value string) []string {
	var values []string
	from := 0
	for i := 0; i < len(value); i++ {
		if value[i] != ':' || i > 0 && value[i-1] == '\\' {
			continue
		}
		next := len(value) - len(strings.TrimLeft(value[i+1:], "*_ "))
		if d, ok := dates.Prefix(value[next:]); !ok || d.Loose {
			continue
		}
		label := -1
		for at := i - 1; at > from && at > i-24; at-- {
			if value[at-1] == ' ' && value[at] != ' ' && isChainLabel(value[at:i]) {
				label = at
			}
		}
		if label > 0 {
			values = append(values, strings.TrimRight(value[from:label], " |·;—–-"))
			from = next
		}
	}
	return append(values, value[from:])
}

// isChainLabel accepts "Previously" and "Last updated", but not "Date".
func isChainLabel(label string) bool {
	class := vocab.Stamp.Class(label)
	return class == vocab.StampLabel || class == vocab.StampEarlier
}
