package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/vocab"
	"github.com/daybook/daybook/internal/wording"
)

// textField returns the text that a field of the class sets.
func textField(e *entry.Entry, class vocab.Class) *string {
	switch class {
	case vocab.FieldWhy:
		return &e.Why
	case vocab.FieldRejected:
		return &e.Rejected
	case vocab.FieldNext:
		return &e.Next
	}
	return nil
}

// applyField stores a field's or a cell's markdown in e. It reports false if
// that leaves something unsaid, which then belongs in the detail.
func applyField(e *entry.Entry, class vocab.Class, value string, opts entry.Options) bool {
	if field := textField(e, class); field != nil && *field == "" {
		if !emptyCell(value) {
			*field = Clean(value)
		}
		return true
	}
	switch class {
	case "", vocab.FieldOther:
		return false
	case vocab.FieldSupersedes:
		if !emptyCell(value) {
			e.Supersedes = append(e.Supersedes, Clean(value))
		}
		return true
	case vocab.FieldSuperseded:
		if !Placeholder(value) {
			applyStatus(e, vocab.StatusRetired)
		}
		return false
	case vocab.FieldTags:
		return applyTags(e, Clean(value))
	case vocab.FieldStatus:
		return applyStatusField(e, Clean(value), opts)
	}
	text := Clean(value)
	d, dated := dateIn(text)
	if class == vocab.FieldClosed && !applyClosed(e, text, d, dated, opts) {
		return false
	}
	if field := dayField(e, class); field != nil && dated {
		setDay(e, field, d, text, opts)
		return d.Len+2 >= len(text)
	}
	return false
}

// dateIn returns the date that text starts with, or else the first full one in it.
func dateIn(text string) (dates.Date, bool) {
	d, ok := dates.Prefix(strings.TrimLeft(text, "[(*_`"))
	if !ok {
		d, _, ok = dates.Find(text)
	}
	return d, ok
}

func applyTags(e *entry.Entry, text string) bool {
	all := true
	for tag := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("#,` ", r) }) {
		if !wording.IsTag(tag) || len(e.Tags) >= maxParts {
			all = false
		} else if !slices.Contains(e.Tags, tag) {
			e.Tags = append(slices.Clip(e.Tags), tag)
		}
	}
	return all
}

func applyStatusField(e *entry.Entry, text string, opts entry.Options) bool {
	status := vocab.Status.Leading(text)
	if status == "" && tickLen(text) > 0 {
		status = vocab.StatusDone
	}
	if status != "" {
		applyStatus(e, status)
	}
	if d, dated := dateIn(text); dated && e.Closed {
		setDay(e, &e.ClosedOn, d, text, opts)
	} else if dated && e.Kind == entry.Decision {
		setDay(e, &e.Date, d, text, opts)
	}
	return vocab.Status.Class(text) != ""
}

// applyClosed closes an entry that has a "Resolved:" field, unless it has been
// reopened since. In a blocker the field needs no date.
func applyClosed(e *entry.Entry, text string, d dates.Date, dated bool, opts entry.Options) bool {
	if dated && e.Kind.Work() && d.Past(opts.Now) > e.Reopened {
		e.Closed = true
		return true
	}
	denied := Placeholder(text) || startsWithNegation(text) || slices.Contains([]vocab.Class{vocab.StatusOpen, vocab.StatusPartly}, vocab.Status.Leading(text))
	e.Closed = e.Closed || e.Kind == entry.Blocker && e.Reopened == "" && !denied && !strings.HasPrefix(text, "when ")
	return false
}
