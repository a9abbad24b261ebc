package merge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/ties"
)

// Entries merges entries that are not tied to lines of a file, by the same rules
// as File. The result may hold two versions of an entry, with one conflict mark.
// The ids and lines in it mean nothing.
func Entries(base, ours, theirs []entry.Entry) []entry.Entry {
	same := func(a, b []entry.Entry) bool { return slices.EqualFunc(a, b, Same) }
	switch {
	case same(base, ours):
		return theirs
	case same(base, theirs) || same(ours, theirs):
		return ours
	}
	m := &merger{form: valueForm{}, base: versionOf(base), sides: [2]*version{versionOf(ours), versionOf(theirs)}}
	byText := func(a, b *token) int { return strings.Compare(a.text, b.text) }
	if slices.CompareFunc(m.sides[0].tokens, m.sides[1].tokens, byText) > 0 {
		m.sides[0], m.sides[1] = m.sides[1], m.sides[0]
	}
	m.decide()
	var merged []entry.Entry
	for _, g := range m.groups {
		for _, t := range g.result {
			merged = append(merged, *t.entry)
		}
	}
	return merged
}

// Same reports whether two entries are equal, apart from their ids, numbers and lines.
func Same(a, b entry.Entry) bool { return valuesOf(&a) == valuesOf(&b) }

// values is all that an entry says, in a form that can be compared.
type values [19]string

func valuesOf(e *entry.Entry) values {
	flags := 0
	for bit, set := range [...]bool{e.Closed, e.Superseded, e.Pinned, e.Exact} {
		if set {
			flags |= 1 << bit
		}
	}
	return values{
		e.Text, e.Why, e.Rejected, e.Next, e.Detail, strings.Join(e.Tags, " "), strings.Join(e.Supersedes, "\n"),
		e.Due, e.Expires, e.Date, e.Updated, e.Confirmed, e.Reopened, e.ClosedOn, e.Reclosed,
		string(e.Kind), strconv.Itoa(flags), e.Conflict, strings.Join(e.Was, " "),
	}
}

func versionOf(entries []entry.Entry) *version {
	v := &version{tokens: make([]*token, len(entries))}
	for i := range entries {
		e := &entries[i]
		all := valuesOf(e)
		v.tokens[i] = &token{text: strings.Join(all[:], "\x00"), entry: e, shape: entry.Plain, key: e.Key()}
	}
	return v
}

// valueForm is entries as plain values. They have no style to keep, and nothing
// that their fields do not hold.
type valueForm struct{}

func (valueForm) amend(t *token, now entry.Entry) *token {
	changed := *t
	changed.entry = &now
	return &changed
}

func (valueForm) moved(t, _ *token) *token { return t }

func (f valueForm) join(base, a, b, _ *token, now entry.Entry) *token {
	details := func(t *token) []string {
		if t == nil || t.entry.Detail == "" {
			return nil
		}
		return strings.Split(t.entry.Detail, "\n")
	}
	if a.entry.Detail != b.entry.Detail {
		now.Detail = ties.Like(entry.Entry{Detail: strings.Join(mergeSet(details(base), details(a), details(b)), "\n")}, now)
	}
	return f.amend(a, now)
}

func (valueForm) keepsWords(_, _, _ *token, _ ...*token) bool { return true }

// sameMeaning leaves out a decision's status. That is written in the decision
// which supersedes it, and is no change to this one.
func (valueForm) sameMeaning(a, b *token) bool {
	x, y := *a.entry, *b.entry
	if x.Kind == entry.Decision {
		x.Closed, x.Superseded, x.ClosedOn = y.Closed, y.Superseded, y.ClosedOn
	}
	return valuesOf(&x) == valuesOf(&y)
}
