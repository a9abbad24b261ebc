package state

import (
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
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
	newCurrent = p.doc.Apply(slices.Concat(splices, p.doc.Remove(gone))...)
	if keep >= 0 && !isStampedToday(newCurrent, opts) { // its line reads as a stamp only as it was
		splices = slices.DeleteFunc(splices, func(s markdown.Splice) bool { return s.From == stamps[keep].line })
		newCurrent, keep = p.doc.Apply(append(splices, p.doc.Remove(gone)...)...), -1
	}
	if keep < 0 {
		p = parse(Current, newCurrent, opts)
		newCurrent = p.doc.Apply(p.doc.Paragraph(p.underTitle(), []string{stampLine(opts.Now, summary)}))
	}
	newLog, err = record(log, opts, old)
	return newCurrent, newLog, err
}

func isStampedToday(current []byte, opts Options) bool {
	return slices.ContainsFunc(parse(Current, current, opts).stamps, func(s *stamp) bool { return s.entry.Date == opts.Today() })
}

// Roll moves all but the newest stamp from current.md to the log.
func Roll(current, log []byte, opts Options) (newCurrent, newLog []byte, err error) {
	p := parse(Current, current, opts)
	var splices []markdown.Splice
	var gone []*markdown.Item
	var old []string
	for _, s := range p.stamps {
		if values := chain(s.value(p.doc)); s.entry.Kind == entry.Stamp && len(values) > 1 {
			splices = append(splices, p.setValue(s, values[0]))
			old = append(old, p.logLines(s, 1)...)
		} else if s.entry.Kind != entry.Stamp && s.alone() {
			gone = append(gone, &markdown.Item{Start: s.line, End: s.end})
			old = append(old, p.logLines(s, 0)...)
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

// underTitle returns the line at which a file's first stamp goes.
func (p *parsed) underTitle() int {
	for _, b := range p.doc.Blocks {
		startsEntry := func(it *markdown.Item) bool { return it.Start == b.Start }
		switch {
		case b.Type == markdown.Heading && b.Level == 1 && !slices.ContainsFunc(p.items(), startsEntry):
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
	summary = markdown.OneLine(summary)
	if summary == "" {
		return at.Format(stampTime)
	}
	lead := at.Format(stampTime) + " — "
	return lead + markdown.Spell(summary, func(written string) bool {
		found, _ := markdown.FindStamp(line[:s.From] + lead + written + line[s.To:])
		return len(chain(lead+written)) == 1 && (s.detached || found.To-found.From == len(lead+written))
	})
}
