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
func textField(e *entry.Entry, class string) *string {
	switch class {
	case "why":
		return &e.Why
	case "rejected":
		return &e.Rejected
	case "next":
		return &e.Next
	}
	return nil
}

// applyField stores a field's or a cell's markdown in e. It reports false if
// that leaves something unsaid, which then belongs in the detail.
func applyField(e *entry.Entry, class, value string, opts entry.Options) bool {
	if field := textField(e, class); field != nil && *field == "" {
		if !emptyCell(value) {
			*field = Clean(value)
		}
		return true
	}
	switch class {
	case "", "other":
		return false
	case "supersedes":
		if !emptyCell(value) {
			e.Supersedes = append(e.Supersedes, Clean(value))
		}
		return true
	case "superseded":
		if !Placeholder(value) {
			applyStatus(e, "retired")
		}
		return false
	case "tags":
		return applyTags(e, Clean(value))
	case "status":
		return applyStatusField(e, Clean(value), opts)
	}
	text := Clean(value)
	d, dated := dateIn(text)
	if class == "closed" && !applyClosed(e, text, d, dated, opts) {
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
		status = "done"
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
	denied := Placeholder(text) || startsWithNegation(text) || slices.Contains([]string{"open", "partly"}, vocab.Status.Leading(text))
	e.Closed = e.Closed || e.Kind == entry.Blocker && e.Reopened == "" && !denied && !strings.HasPrefix(text, "when ")
	return false
}
