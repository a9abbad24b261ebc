package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
	"github.com/daybook/daybook/internal/text/wording"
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
// reopened since. In a blocker the field needs no date. It reports whether the
// date is that of the closing.
func applyClosed(e *entry.Entry, text string, d dates.Date, dated bool, opts entry.Options) bool {
	if dated && e.Kind.Work() && d.Past(opts.Now) > e.Reopened {
		e.Closed = true
		return true
	}
	if e.Kind == entry.Blocker && e.Reopened == "" && !saysNotYet(text) {
		e.Closed = true
	}
	return false
}

// saysNotYet accepts the values of "Resolved:" that leave an entry open: "TBD", "No",
// "pending", "when the bank answers".
func saysNotYet(text string) bool {
	if Placeholder(text) || startsWithNegation(text) {
		return true
	}
	status := vocab.Status.Leading(text)
	return status == vocab.StatusOpen || status == vocab.StatusPartly || strings.HasPrefix(text, "when ")
}

// applyStatus closes e if a status of the class ends an entry of its kind. A
// decision that is "done" still stands.
func applyStatus(e *entry.Entry, class vocab.Class) {
	switch {
	case class == vocab.StatusOpen || class == vocab.StatusPartly:
	case e.Kind.Work():
		e.Closed = true
	case class != vocab.StatusDone:
		e.Closed, e.Superseded = true, true
	}
}

// setDay stores a date in one of e's own fields, unless that has one. source is
// quoted if the date can be read in two ways.
func setDay(e *entry.Entry, field *string, d dates.Date, source string, opts entry.Options) {
	if *field != "" {
		return
	}
	*field = d.Past(opts.Now)
	if field == &e.Due || field == &e.Expires { // these may lie ahead
		*field = d.Near(opts.Now)
	}
	if d.Swappable {
		e.Doubt = "day and month could be swapped in \"" + Clean(source) + "\"; read as " + *field
	}
}

// dayField returns the day that a mark or a field of the class sets.
func dayField(e *entry.Entry, class vocab.Class) *string {
	switch class {
	case vocab.MarkCreated, vocab.FieldDate:
		return &e.Date
	case vocab.MarkUpdated:
		return &e.Updated
	case vocab.MarkConfirmed:
		return &e.Confirmed
	case vocab.MarkReopened:
		return &e.Reopened
	case vocab.MarkDue:
		return &e.Due
	case vocab.MarkExpires:
		return &e.Expires
	case vocab.MarkClosed, vocab.MarkSuperseded:
		return &e.ClosedOn
	}
	return nil
}
