package state

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// find returns the list that takes new entries of a role, or nil.
func (p *parsed) find(r role) *list {
	if r == threads {
		return p.bestForThreads()
	}
	for _, l := range p.lists {
		if l.role == r || r == priorities && l.role == focus {
			return l
		}
	}
	return nil
}

func (p *parsed) bestForThreads() *list {
	var best *list
	bestFit := unsuited
	for _, l := range p.lists {
		if l.role == threads && l.fit() > bestFit {
			best, bestFit = l, l.fit()
		}
	}
	return best
}

// threadFit says how well a list of threads suits a new one.
type threadFit int

const (
	unsuited     threadFit = iota // "Goals"
	emptyTitle                    // "# Active Context", with only a template's bullet below it
	looselyNamed                  // "Q3 open issues"
	named                         // "Known Issues"
	meant                         // "Open Threads"
)

func (l *list) fit() threadFit {
	switch name := l.Section.Name(); {
	case strings.Contains(name, "thread") || name == "active context" && l.Section.Heading.Level > 1:
		return meant
	case l.Section.Heading.Level == 1 && len(l.Items) == 0:
		return emptyTitle
	case role(vocab.Section.Class(name)) == threads:
		return named
	case l.demoted:
		return unsuited
	}
	return looselyNamed
}

// withSection returns the file with an empty section for the role.
func (p *parsed) withSection(r role) []byte {
	name := map[role]string{
		priorities: "Active Priorities", threads: "Active Context", completed: "Recently Completed",
		blockers: "Active Blockers", unblocked: "Recently Unblocked",
	}[r]
	title, level, at := p.root.Title(), 2, p.root.End
	if n := len(title.Children); n > 0 && !title.Children[n-1].Labelled() {
		level = title.Children[n-1].Heading.Level
	}
	// Open work goes above completed work.
	if done := p.find(completed); done != nil && !r.closes() && done.hasHeadingUnder(title) {
		level, at = done.Section.Heading.Level, done.Section.Heading.Start
	}
	return p.doc.Apply(p.doc.Paragraph(at, []string{markdown.HeadingLine(level, name)}))
}

func (l *list) hasHeadingUnder(title *markdown.Section) bool {
	return l.Section.Parent == title && !l.Section.Labelled()
}

// oldestFirst reports whether the dates of a list show that it grows at its end.
func oldestFirst(items []*markdown.Item) bool {
	if len(items) < 2 {
		return false
	}
	day := func(it *markdown.Item) string { return max(it.Entry.Date, it.Entry.ClosedOn) }
	first, last := day(items[0]), day(items[len(items)-1])
	closedAfterLast := func(it *markdown.Item) bool { return it.Entry.ClosedOn > last }
	return first != "" && first < last && !slices.ContainsFunc(items, closedAfterLast)
}

// place finds where in a list an arrival goes. Only a priority, whose position
// matters, or a weekly goal joins the entries under a group heading.
func (p *parsed) place(l *list, a arrival, top bool) markdown.Place {
	fallback := markdown.Bullets("- ", p.doc.Opts)
	checklist := l.Kind == entry.Weekly || l.Kind == entry.Task
	fallback.Box = checklist && (len(l.Items) == 0 || l.boxed)
	if l.Kind == entry.Priority {
		fallback.Marker = "1. "
	}
	if a.shape() == entry.Bullet && l.Kind == entry.Priority && top {
		fallback.Marker = markdown.Marker(a.lines[0])
	}
	target := l.List
	switch {
	case l.Kind == entry.Priority:
	case l.Kind == entry.Weekly && len(l.direct) == 0: // the first section is this week's; later ones are often other weeks
		target.Items = firstRun(p.doc, slices.DeleteFunc(slices.Clone(l.Items), func(it *markdown.Item) bool { return l.finished[it] }))
	default:
		target.Items = l.direct
	}
	place := p.doc.Place(&target, top, fallback)
	switch shape := place.Style.Shape; {
	case a.shape() == entry.Headed && shape != entry.Headed:
		heading := markdown.Style{Shape: entry.Headed, Marker: markdown.HeadingLine(max(l.Section.Heading.Level, 1)+1, "")}
		return p.doc.BodyPlace(l.Section, heading)
	case shape == entry.Plain && top:
		return p.doc.TopPlace(l.Section, fallback)
	case shape == entry.Plain, shape == entry.Headed && (a.shape() == entry.Bullet || a.shape() == entry.Plain):
		return p.doc.BodyPlace(l.Section, fallback)
	}
	return place
}

// firstRun returns the items before the first heading that follows one.
func firstRun(doc *markdown.Doc, items []*markdown.Item) []*markdown.Item {
	if len(items) == 0 || items[0].Shape == entry.Headed {
		return items
	}
	for _, b := range doc.Blocks {
		if b.Type == markdown.Heading && b.Start > items[0].Start {
			n, _ := slices.BinarySearchFunc(items, b.Start, func(it *markdown.Item, line int) int { return it.Start - line })
			return items[:n]
		}
	}
	return items
}
