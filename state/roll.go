package state

import (
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/vocab"
)

const (
	stampLabel = "**Last Updated:** "
	stampTime  = "2006-01-02 15:04 -0700"
)

// Stamp sets the Last Updated value of current.md, in the file's own spelling,
// to opts.Now and the summary. The old value, and any that are stacked or
// chained with it, move to the log. A placeholder is not logged.
func Stamp(current, log []byte, opts Options, summary string) (newCurrent, newLog []byte, err error) {
	p := parse(Current, current, opts)
	if err := p.doc.Writable(); err != nil {
		return nil, nil, err
	}
	stamps := slices.DeleteFunc(p.stamps, func(s *stamp) bool { return s.Class == vocab.StampWeak })
	keep := slices.IndexFunc(stamps, func(s *stamp) bool { return s.Class != vocab.StampEarlier })
	var splices []markdown.Splice
	var gone []*markdown.Item
	var old []string
	for i, s := range stamps {
		old = append(old, p.logLines(s, 0)...)
		if i == keep || !s.alone() {
			splices = append(splices, p.setValue(s, stampValue(p.doc.Lines[s.line], s, opts.Now, summary)))
		} else {
			gone = append(gone, &markdown.Item{Start: s.line, End: s.end})
		}
	}
	newCurrent = p.doc.Apply(append(splices, p.doc.Remove(gone)...)...)
	if keep < 0 {
		p = parse(Current, newCurrent, opts)
		newCurrent = p.doc.Apply(p.doc.Paragraph(p.underTitle(), []string{stampLine(opts.Now, summary)}))
	}
	newLog, err = record(log, opts, old)
	return newCurrent, newLog, err
}

// LogStamps records stamps that a later one has overtaken, straight in the log.
// They come oldest first, each with its time in At and its summary in Detail.
func LogStamps(log []byte, opts Options, stamps ...Entry) ([]byte, error) {
	lines := make([]string, 0, len(stamps))
	for _, s := range slices.Backward(stamps) {
		lines = append(lines, stampLine(s.At, s.Detail))
	}
	return record(log, opts, lines)
}

// Roll moves all but the newest stamp from current.md to the log.
func Roll(current, log []byte, opts Options) (newCurrent, newLog []byte, err error) {
	p := parse(Current, current, opts)
	var splices []markdown.Splice
	var gone []*markdown.Item
	var old []string
	for _, s := range p.stamps {
		if values := chain(s.value(p.doc)); s.entry.Kind == entry.Stamp && len(values) > 1 {
			splices, old = append(splices, p.setValue(s, values[0])), append(old, p.logLines(s, 1)...)
		} else if s.entry.Kind != entry.Stamp && s.alone() {
			gone, old = append(gone, &markdown.Item{Start: s.line, End: s.end}), append(old, p.logLines(s, 0)...)
		}
	}
	if len(old) == 0 {
		return current, log, nil
	}
	if err := p.doc.Writable(); err != nil {
		return nil, nil, err
	}
	newLog, err = record(log, opts, old)
	return p.doc.Apply(append(splices, p.doc.Remove(gone)...)...), newLog, err
}

func (p *parsed) setValue(s *stamp, value string) markdown.Splice {
	line := p.doc.Lines[s.line]
	before := line[:s.From]
	if s.From == s.To && !strings.HasSuffix(before, " ") {
		before += " "
	}
	line = before + value + line[s.To:]
	if s.alone() && !p.doc.Blank(s.end) && markdown.WrappedStamp(line, p.doc.Lines[s.end]) {
		line += "  " // a hard break keeps the next line out of the summary
	}
	return markdown.Splice{From: s.line, To: s.end, Lines: []string{line}}
}

func (p *parsed) underTitle() int {
	for _, b := range p.doc.Blocks {
		switch {
		case b.Type == markdown.Heading && b.Level == 1:
			return b.End
		case b.Type != markdown.FrontMatter && b.Type != markdown.Comment:
			return b.Start
		}
	}
	return len(p.doc.Lines)
}

func stampLine(at time.Time, summary string) string {
	s := &stamp{StampLine: markdown.StampLine{From: len(stampLabel), To: len(stampLabel)}}
	return stampLabel + stampValue(stampLabel, s, at, summary)
}

// stampValue writes a value that reads back whole from the stamp's line.
func stampValue(line string, s *stamp, at time.Time, summary string) string {
	if s.dayOnly {
		return at.Format(time.DateOnly)
	}
	if summary = markdown.OneLine(summary); summary == "" {
		return at.Format(stampTime)
	}
	lead := at.Format(stampTime) + " — "
	return lead + markdown.Spell(summary, func(written string) bool {
		found, _ := markdown.FindStamp(line[:s.From] + lead + written + line[s.To:])
		return len(chain(lead+written)) == 1 && (s.detached || found.To-found.From == len(lead+written))
	})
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
