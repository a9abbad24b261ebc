package state

import (
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
)

// list is a section with a role.
type list struct {
	markdown.List
	role role
	// prose is set where a paragraph is an entry, as it is under "Current Focus".
	prose bool
	// demoted is set for plans or a focus that count as threads.
	demoted bool
	// finished holds the items of a plain file that are under a heading such as "Done".
	finished map[*markdown.Item]bool
	// boxed is set when a plain file's first entry is a checkbox. Its headings and the
	// bullets that nothing marks are then not entries.
	boxed bool
	// direct holds the items that are not under a group heading.
	direct []*markdown.Item
}

// parsed is a state file, read into lists and stamps.
type parsed struct {
	file   File
	doc    *markdown.Doc
	root   *markdown.Section
	lists  []*list
	stamps []*stamp
	// index maps each row that only lists an entry to that entry, which has a heading.
	index map[*markdown.Item]*markdown.Item
	// hasPriorities is set when a heading names a section for priorities.
	hasPriorities bool
	// hasOpenSection is set when a heading names a section for open blockers. The headings
	// beside that section are then not blockers themselves.
	hasOpenSection bool
}

func parse(f File, src []byte, opts Options) *parsed {
	p := &parsed{file: f, doc: markdown.Parse(src, opts)}
	p.root = p.doc.Outline()
	p.doc.ExplainFrame(p.root.Title())
	switch f {
	case Current:
		p.readCurrent()
		p.readStamps()
	case StampLog:
		p.readLog()
		p.doc.Explain(0, len(p.doc.Lines)) // only its dated lines count
	case Blockers:
		p.readBlockers()
	case Weekly:
		p.readPlain(entry.Weekly)
	case Tasks:
		p.readPlain(entry.Task)
	case Notes:
		p.readPlain(entry.Note)
	case Skips:
		p.readPlain(entry.Skip)
	case Assumptions:
		p.readPlain(entry.Assumption)
	}
	return p
}

func (p *parsed) items() []*markdown.Item {
	var items []*markdown.Item
	for _, l := range p.lists {
		items = append(items, l.Items...)
	}
	return items
}

// newList starts a list. Plans and a focus are the priorities of a file that
// has no section for priorities, and threads in one that has.
func (p *parsed) newList(s *markdown.Section, r role, kind Kind) *list {
	l := &list{List: markdown.List{Section: s, Kind: kind}, role: r, prose: r == focus}
	if (r == focus || r == plans) && p.hasPriorities {
		l.role, l.Kind, l.demoted = threads, entry.Thread, true
	} else if r == plans {
		l.role = priorities
	}
	p.lists = append(p.lists, l)
	return l
}

// take puts items that were found in section s into the list.
func (l *list) take(s *markdown.Section, items ...*markdown.Item) {
	for _, it := range items {
		if it == nil {
			continue
		}
		it.Section = string(l.role)
		if l.role.closes() {
			it.Entry.Closed = true
		}
		l.Items = append(l.Items, it)
		if s == l.Section {
			l.direct = append(l.direct, it)
		}
	}
}
