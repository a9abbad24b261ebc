package memory

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/sessionlog"
)

// A handoff file carries what add, edit and close do as one bullet each:
//
//	### Changes
//
//	- Edit thread: Refresh flow is untested <!-- was 3fa1c2d4e5 -->
//	  - due → 2026-12-28
const (
	changesSection   = "Changes"
	identitySection  = "Identity"
	withdrawnSection = "Withdrawn"
	// retiredSection is where a handoff closes a decision, a note or the like, in the same form.
	retiredSection = "Retired"
	arrow          = " →"
)

// Changes returns operations as a handoff that Ops reads back, from a change block.
func Changes(ops ...Op) sessionlog.Handoff {
	var h sessionlog.Handoff
	for _, op := range ops {
		e := entry.Entry{Text: op.Entry.Text, Was: []string{op.Entry.ID}}
		switch op.Verb {
		case Write:
			h.Add(sessionlog.Section{Name: identitySection, Unknown: true, Markdown: fence(op.Entry.Detail)})
			continue
		case reorder:
			h.Add(sessionlog.Section{Name: sessionlog.Priorities, Entries: op.ranks})
			continue
		case Add, Record:
			e = op.Entry
		case Forget: // the file would keep the words that were to be forgotten
			e.Text = op.Entry.ID
		case Edit:
			for _, s := range op.Set {
				e.Detail += strings.TrimSpace(s.Name+arrow+" "+s.Value) + "\n"
			}
		}
		e.Kind, e.Text = entry.Session, string(op.Verb)+" "+string(op.Entry.Kind)+": "+e.Text
		h.Add(sessionlog.Section{Name: changesSection, Unknown: true, Entries: []entry.Entry{e}})
	}
	return h
}

// forWriting prepares a block that was read from a log for being written again. Its changes
// must be written from their entries: as text, the comments that hold their ids would be escaped.
func forWriting(b sessionlog.Block) sessionlog.Block {
	b.Sections = slices.Clone(b.Sections)
	for i, s := range b.Sections {
		if b.Line > 0 && len(s.Entries) > 0 && (s.Name == changesSection && b.Kind() == sessionlog.ChangeBlock || s.Name == retiredSection) {
			b.Sections[i].Markdown = ""
		}
	}
	return b
}

func fence(text string) string {
	marks := "```"
	for strings.Contains(text, marks) {
		marks += "`"
	}
	return marks + "markdown\n" + strings.TrimRight(text, "\n") + "\n" + marks
}

// retiring returns the section of a handoff that closes an entry which is not work.
func retiring(e entry.Entry, day string) sessionlog.Section {
	s := Changes(Closing(e, "", day)...).Section(changesSection)
	s.Name = retiredSection
	return s
}

// readRetired passes over whatever else someone may write under that heading.
func readRetired(b *sessionlog.Block) []Op {
	return slices.DeleteFunc(readOps(b, retiredSection), func(op Op) bool {
		withdraws := op.Verb == Add && strings.HasPrefix(op.Entry.Text, Withdrawn)
		return !op.changesEntry() || !withdraws && (op.Verb != Close || op.Entry.ID == "")
	})
}

// readOps reads the bullets of a section in the form of Changes.
func readOps(b *sessionlog.Block, section string) []Op {
	var ops []Op
	for _, e := range b.Section(section).Entries {
		what, text, _ := strings.Cut(e.Text, ": ")
		verb, kind, _ := strings.Cut(what, " ")
		op := Op{Verb: Verb(verb), Entry: e, At: b.At}
		op.Entry.Kind, op.Entry.Text = entry.Kind(kind), text
		if op.Verb != Add && len(e.Was) > 0 {
			op.Entry.ID = e.Was[0]
		}
		if op.Verb == Edit {
			op.Set = readSettings(e.Detail)
		}
		ops = append(ops, op)
	}
	return ops
}

func readChanges(b *sessionlog.Block) []Op {
	ops := readOps(b, changesSection)
	if lines := strings.Split(b.Section(identitySection).Markdown, "\n"); len(lines) > 2 {
		ops = append(ops, Op{Verb: Write, Entry: entry.Entry{Detail: strings.Join(lines[1:len(lines)-1], "\n") + "\n"}, At: b.At})
	}
	if ranks := b.Section(sessionlog.Priorities).Entries; len(ranks) > 0 {
		ops = append(ops, Op{Verb: reorder, ranks: ranks, At: b.At})
	}
	if b.Section(withdrawnSection).Markdown != "" {
		ops = append(ops, Op{Verb: withdraw, block: b, At: b.At})
	}
	return ops
}

// readSettings reads the lines under an Edit, which a formatter may have wrapped.
func readSettings(detail string) []Setting {
	var set []Setting
	names := []string{"text", "why", "rejected", "next", "paths", "when", "due", "expires", "tags", "pinned", "confirmed", link, unlink}
	for line := range strings.Lines(detail) {
		if name, value, ok := strings.Cut(line, arrow); ok && slices.Contains(names, name) {
			set = append(set, Setting{name, strings.TrimSpace(value)})
		} else if last := len(set) - 1; last >= 0 {
			set[last].Value = strings.TrimSpace(set[last].Value + " " + strings.TrimSpace(line))
		}
	}
	return set
}
