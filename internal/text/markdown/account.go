package markdown

import (
	"cmp"

	"github.com/daybook/daybook/entry"
)

// verdict is what a reader has said of a line that is in no entry. Above zero it
// counts, from 1, the reason in Doc.reasons for which the line was left.
type verdict int32

const (
	unjudged  verdict = 0
	explained verdict = -1 // known prose
	reported  verdict = -2 // in the list of unread lines already
)

// judge gives a verdict to those of the lines that have none.
func (d *Doc) judge(from, to int, v verdict) {
	if d.verdicts == nil {
		d.verdicts = make([]verdict, len(d.Lines))
	}
	for i := from; i < to; i++ {
		d.verdicts[i] = cmp.Or(d.verdicts[i], v)
	}
}

// Explain says that the lines are known prose, wherever no entry takes them.
func (d *Doc) Explain(from, to int) { d.judge(from, to, explained) }

// Leave gives the reason to report, should the lines hold anything that is not read.
func (d *Doc) Leave(from, to int, reason string) {
	d.reasons = append(d.reasons, reason)
	d.judge(from, to, verdict(len(d.reasons)))
}

// Report notes content at line that was not understood.
func (d *Doc) Report(line int, reason string) {
	d.unread = append(d.unread, entry.Unread{Line: line + 1, Last: line + 1, Reason: reason})
}

// Account reports as unread all that is not in one of the items and is not known
// prose. A reader that calls it, once and before [Doc.Document], cannot lose a line
// by passing over it.
func (d *Doc) Account(items []*Item) {
	items = inFileOrder(items)
	d.judge(0, len(d.Lines), unjudged)
	for _, u := range d.unread {
		d.verdicts[u.Line-1] = reported
	}
	l := ledger{doc: d}
	for n, b := range d.Blocks {
		for at := b.Start; at < b.End; {
			if len(items) > 0 && items[0].Start <= at {
				at = max(at, items[0].End)
				if items[0].End <= b.End {
					items = items[1:]
				}
				l.inRun = false
				continue
			}
			limit := b.End
			if len(items) > 0 {
				limit = min(limit, items[0].Start)
			}
			end := d.endOfVerdict(at, limit)
			l.enter(n, at, end)
			at = end
		}
	}
	d.unread = append(d.unread, l.unread...)
}

// endOfVerdict returns the line after those that share the verdict of line at.
func (d *Doc) endOfVerdict(at, limit int) int {
	end := at + 1
	for end < limit && d.verdicts[end] == d.verdicts[at] {
		end++
	}
	return end
}

// ledger collects unread lines. Those that follow one another and have the same
// verdict make one run.
type ledger struct {
	doc     *Doc
	unread  []entry.Unread
	inRun   bool
	verdict verdict // of the run
}

// enter judges some lines of the nth block, which no entry takes.
func (l *ledger) enter(n, from, to int) {
	d, v := l.doc, l.doc.verdicts[from]
	if v != l.verdict || v == unjudged && d.Blocks[n].Type == Heading {
		l.inRun = false
	}
	if v == reported || d.verdicts[d.Blocks[n].Start] == reported && d.Blocks[n].Type != Table {
		return
	}
	line, found := d.firstContent(n, from, to)
	if v == explained {
		line, found = d.firstAlert(d.Blocks[n].Type, from, to)
	}
	switch {
	case !found:
	case l.inRun:
		l.unread[len(l.unread)-1].Last = to
	default:
		l.unread = append(l.unread, entry.Unread{Line: line + 1, Last: to, Reason: d.reason(v, d.Blocks[n].Type)})
		l.inRun, l.verdict = v != explained, v
	}
}

func (d *Doc) reason(v verdict, t BlockType) string {
	switch {
	case v > 0:
		return d.reasons[v-1]
	case v == explained:
		return "a warning or an entry among background text"
	case t == ListItem || t == Table:
		return "a list under no known heading"
	case t == Heading:
		return "a heading with nothing under it"
	}
	return "a paragraph where a list is expected"
}
