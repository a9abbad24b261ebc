package sessionlog

import (
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
)

// Beat records a day's counts in the heartbeat log, in place of any that the
// day has already. Other lines under that day stay.
func Beat(log []byte, opts Options, counts []string) ([]byte, error) {
	if len(log) == 0 {
		log = []byte("# Heartbeat log\n")
	}
	d := markdown.Parse(log, opts)
	if err := d.Writable(); err != nil {
		return nil, err
	}
	var lines []string
	for _, count := range counts {
		lines = append(lines, "- "+markdown.Sentence(count))
	}
	days := beats(d)
	at, newestFirst := d.Outline().End, len(days) > 1 && days[0].Entry.Date > days[len(days)-1].Entry.Date
	for _, day := range slices.Backward(days) {
		if day.Entry.Date == opts.Today() {
			return d.Apply(recount(d, day, lines)...), nil
		}
		if older := day.Entry.Date < opts.Today(); older == newestFirst {
			at = day.Start
		}
	}
	return d.Apply(d.Paragraph(at, append([]string{"## " + opts.Today(), ""}, lines...))), nil
}

// recount replaces the lines of a day that have the same label as a new one.
func recount(d *markdown.Doc, day *markdown.Item, lines []string) []markdown.Splice {
	var splices []markdown.Splice
	for _, line := range lines {
		label, _, _ := strings.Cut(line, ":")
		s := markdown.Splice{From: day.End, To: day.End, Lines: []string{line}}
		if i := slices.IndexFunc(d.Lines[day.Start:day.End], func(old string) bool { return strings.HasPrefix(old, label+":") }); i >= 0 {
			s.From, s.To = day.Start+i, day.Start+i+1
		}
		splices = append(splices, s)
	}
	return splices
}

// ParseBeats reads the heartbeat log: one entry a day, with its counts as detail.
func ParseBeats(src []byte, opts Options) Document {
	d := markdown.Parse(src, opts)
	days, order := beats(d), entry.OldestFirst
	if len(days) > 1 && days[0].Entry.Date > days[len(days)-1].Entry.Date {
		order = entry.NewestFirst
	}
	return d.Document(days, order)
}

func beats(d *markdown.Doc) []*markdown.Item {
	var days []*markdown.Item
	for _, s := range d.Outline().Title().Children {
		date, _, ok := dates.Find(s.Heading.Title)
		if !ok {
			continue
		}
		day, end := date.Past(d.Opts.Now), s.End
		e := Entry{Kind: entry.Heartbeat, Text: day, Date: day, Detail: strings.TrimSpace(strings.Join(d.Lines[s.Heading.End:end], "\n"))}
		e.At, _ = time.Parse(time.DateOnly, day)
		days = append(days, &markdown.Item{Entry: e, Shape: entry.Record, Start: s.Heading.Start, End: end})
	}
	return days
}
