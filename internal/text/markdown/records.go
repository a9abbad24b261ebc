package markdown

import (
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
)

// titleClass returns the class of the field that gives an entry of the kind its
// text: "Decision:" or "Blocker:".
func titleClass(kind entry.Kind) vocab.Class {
	switch kind {
	case entry.Decision:
		return vocab.FieldDecision
	case entry.Blocker:
		return vocab.FieldBlocker
	}
	return noTitleField
}

// noTitleField is a class that no field has, not even one with an unknown label.
const noTitleField vocab.Class = "none"

// Records reads the entries of a body that are written as nothing but fields,
// one of which gives the text. It returns the other blocks too.
func (d *Doc) Records(body []Block, kind entry.Kind) (items []*Item, rest []Block) {
	for i := 0; i < len(body); {
		n := d.recordLen(body[i:], titleClass(kind))
		run := body[i : i+max(n, 1)]
		i += len(run)
		shape := entry.Plain
		if run[0].Type == ListItem {
			shape = entry.Bullet
		}
		if n == 0 || !d.isRecord(run, titleClass(kind)) {
			rest = append(rest, run...)
		} else if it := d.Read(run[0].Start, run[n-1].End, shape, kind); it != nil {
			items = append(items, it)
		}
	}
	return items, rest
}

// recordLen returns how many blocks of fields come before one is repeated.
func (d *Doc) recordLen(blocks []Block, title vocab.Class) int {
	const mostFields = 32
	var seen []string
	for n, b := range blocks {
		if b.Type != Text && b.Type != ListItem {
			return n
		}
		line := d.Lines[b.Start]
		class := FieldClass(line)
		name := string(class)
		if class == "" && d.inTightList(blocks, n) {
			name = anyLabel(line)
		}
		switch {
		case n == 0 && name == "", slices.Contains(seen, name), len(seen) == mostFields:
			return n
		case slices.Contains(seen, string(title)) && d.endsTightList(blocks, n):
			return n
		case HasBox(line) || isStampLine(line):
			return n
		case class != title && d.AnnotatedBlock(b): // an entry of its own
			return n
		case name == "" && (b.Type == Text || blocks[0].Type == ListItem):
			return n // only a list under a paragraph's label needs no label of its own
		case name != "" && class != vocab.FieldOther:
			seen = append(seen, name)
		}
	}
	return len(blocks)
}

// inTightList reports whether the nth block is a list item that touches the one
// above, or is the first. Only there may a record have a label that daybook does not know.
func (d *Doc) inTightList(blocks []Block, n int) bool {
	if blocks[0].Type != ListItem || blocks[n].Type != ListItem {
		return false
	}
	return n == 0 || blocks[n-1].End == blocks[n].Start
}

// endsTightList reports whether a blank line parts the nth block from a tight list above it.
func (d *Doc) endsTightList(blocks []Block, n int) bool {
	return n > 1 && d.inTightList(blocks, n-1) && !d.inTightList(blocks, n)
}

// listsRecord reports whether an entry's lines are fields in a list of their own, which
// a blank line must part from the next entry.
func listsRecord(lines []string) bool {
	return markerLen(lines[0]) > 0 && slices.ContainsFunc(lines[1:], func(line string) bool {
		return markerLen(line) > 0 && Indent(line) <= Indent(lines[0])
	})
}

// isRecord reports whether a run has one title field, and is more than an
// ordinary entry that starts with it.
func (d *Doc) isRecord(run []Block, title vocab.Class) bool {
	known := 0
	for _, b := range run {
		if FieldClass(d.Lines[b.Start]) != "" {
			known++
		}
	}
	if run[0].Type == ListItem && known < min(len(run), 2) {
		return false
	}
	lines := d.Lines[run[0].Start:run[len(run)-1].End]
	decisionLine := run[0].Type == Text && title == vocab.FieldDecision
	if FieldClass(lines[0]) == title && (len(run) == 1 || decisionLine) {
		return false
	}
	return CountFields(lines, title) == 1
}
