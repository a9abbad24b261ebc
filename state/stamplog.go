package state

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/markdown"
)

// LogStamps writes stamps straight to the log, for when current.md has a newer one.
// They come oldest first, each with its time in At and its summary in Detail.
func LogStamps(log []byte, opts Options, stamps ...Entry) ([]byte, error) {
	lines := make([]string, 0, len(stamps))
	for _, s := range slices.Backward(stamps) {
		lines = append(lines, stampLine(s.At, s.Detail))
	}
	return record(log, opts, lines)
}

// readLog reads each dated line of the stamp log.
func (p *parsed) readLog() {
	for _, b := range p.doc.Blocks {
		if b.Type != markdown.Text && b.Type != markdown.ListItem && b.Type != markdown.Quote {
			continue
		}
		for i := b.Start; i < b.End; i++ {
			line := p.doc.Lines[i]
			s := &stamp{line: i}
			found, labelled := markdown.FindStamp(line)
			s.StampLine = found
			if !labelled {
				s.From = len(markdown.Marker(line))
			}
			if !labelled || s.Shared {
				s.To = len(line)
			}
			if labelled || markdown.LeadsWithDate(line[s.From:]) {
				s.unwrap(p.doc, b.End)
				s.entry = stampEntry(s.value(p.doc), p.doc.Opts)
				p.stamps = append(p.stamps, s)
				i = s.end - 1
			}
		}
	}
}

// logLines returns the log's lines for the values of a stamp, from the given one on.
func (p *parsed) logLines(s *stamp, from int) []string {
	line, value := p.doc.Lines[s.line], s.value(p.doc)
	if markdown.Placeholder(value) {
		return nil
	}
	values := chain(value)
	if own, _ := markdown.FindStamp(line); len(values) == 1 && own == s.StampLine && s.alone() {
		return []string{strings.TrimSpace(line) + s.rest}
	}
	lines := make([]string, 0, len(values))
	for _, v := range values[from:] {
		lines = append(lines, stampLabel+markdown.Unpark(v))
	}
	return lines
}

// record puts lines into the log, newest first, unless it has them already.
func record(log []byte, opts Options, lines []string) ([]byte, error) {
	if len(lines) == 0 {
		return log, nil
	}
	if len(log) == 0 {
		log = []byte("# current.md update log\n")
	}
	p := parse(StampLog, log, opts)
	if err := p.doc.Writable(); err != nil {
		return nil, err
	}
	have := make(map[string]bool, len(p.stamps))
	for _, s := range p.stamps {
		have[s.entry.Text] = true
	}
	fresh := parse(StampLog, []byte(strings.Join(lines, "\n\n")), opts)
	for _, s := range fresh.stamps {
		if s.entry.At.IsZero() {
			s.entry.At = opts.Now
		}
	}
	slices.SortStableFunc(fresh.stamps, func(a, b *stamp) int { return b.entry.At.Compare(a.entry.At) })
	before := map[int][]string{}
	next := 0
	for _, s := range fresh.stamps {
		if have[s.entry.Text] {
			continue
		}
		have[s.entry.Text] = true
		for next < len(p.stamps) && p.stamps[next].entry.At.After(s.entry.At) {
			next++
		}
		at := p.root.End
		if next < len(p.stamps) {
			at = p.stamps[next].line
		} else if next > 0 {
			at = p.stamps[next-1].end
		}
		before[at] = append(before[at], "", fresh.doc.Lines[s.line])
	}
	var splices []markdown.Splice
	for at, lines := range before {
		splices = append(splices, p.doc.Paragraph(at, lines[1:]))
	}
	return p.doc.Apply(splices...), nil
}
