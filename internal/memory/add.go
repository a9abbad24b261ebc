package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
)

// SkipDays is how long a dead end stays on the skip list, unless it says otherwise.
const SkipDays = 30

func (m *Memory) add(op Op, report *Report) {
	e := op.Entry
	e.ID, e.Was, e.Date = "", nil, op.day()
	if e.Kind == entry.Skip && e.Expires == "" {
		e.Expires = dates.Add(e.Date, SkipDays)
	}
	r := m.target(e, false)
	if r == nil && e.Kind == entry.Decision && op.Entry.Date != "" {
		r = m.target(entry.Entry{Kind: e.Kind, Text: e.Text, Date: op.Entry.Date}, false)
	}
	if r == nil && op.late {
		r = m.lateTarget(op, e)
	}
	if r != nil && op.late {
		r = r.survivor()
	}
	if r != nil && m.decidesAnew(e, r) {
		r = nil
	}
	if r != nil {
		m.addAgain(op, e, r, report)
	} else {
		if e.Reopened != "" { // it was deleted, and comes back as it was
			e.Date = cmp.Or(op.Entry.Date, e.Date)
		}
		e.Reopened = ""
		if other := m.withID(e.Kind, wording.Hash(e.Key())); other != nil && !wording.SameText(other.Text, e.Text) {
			e.Exact = true
		}
		t := m.table(RoleOf(e.Kind))
		r = t.add(Entry{Entry: e, File: cmp.Or(op.file, t.path)})
		r.unfolded = m.replay[r.ID] != nil // a handoff file has deleted or reworded it
		report.note(Added, r)
	}
	if r.Kind == entry.Decision && r.Superseded {
		report.Warnings = append(report.Warnings, fmt.Sprintf("%q was decided already, and then superseded; to bring it back: daybook reopen %.6s", page.Cut(e.Text, 60), r.ID))
	}
	for _, cite := range e.Supersedes {
		m.supersede(op, m.replacedBy(e.Kind, cite, r), r, report)
	}
}

// addAgain handles an Add of e, whose row is there already.
func (m *Memory) addAgain(op Op, e entry.Entry, r *row, report *Report) {
	before := r.Entry.Entry
	report.note(m.restate(op, e, r), r)
	report.Effects[len(report.Effects)-1].renewal = onlyRenews(before, r.Entry.Entry)
	if !report.wantsWarnings() {
		return
	}
	if warning := unstored(e, r.Entry); warning != "" {
		report.Warnings = append(report.Warnings, warning)
	}
}

// decidesAnew reports whether e is a new decision, although r has its words and
// day. It is if it replaces something and differs from r in its fields or status.
func (m *Memory) decidesAnew(e entry.Entry, r *row) bool {
	if e.Kind != entry.Decision || len(e.Supersedes) == 0 {
		return false
	}
	stillOpen := func(cite string) bool { return len(m.replacedBy(e.Kind, cite, nil)) > 0 }
	return !repeats(e, r.Entry.Entry) || r.Closed != e.Closed && slices.ContainsFunc(e.Supersedes, stillOpen)
}

// unstored returns a warning if e counts as a repeat of have but has words or
// reasons that were not stored. Otherwise it returns "".
func unstored(e entry.Entry, have Entry) string {
	spelling := func(text string) string {
		text = strings.TrimRight(strings.NewReplacer("**", "", "~~", "", "[[", "", "]]", "").Replace(text), ".!")
		if strings.Contains(text, " -") || strings.Contains(text, "`") { // flags and code
			return text
		}
		return strings.ToLower(text)
	}
	differs := func(given, stored string) bool { return given != "" && !wording.SameText(given, stored) }
	switch {
	case spelling(e.Text) != spelling(have.Text):
		return fmt.Sprintf("%q counts as a repeat of %q, whose words stay; to change them: daybook edit %.6s TEXT", page.Cut(e.Text, 60), page.Cut(have.Text, 60), have.ID)
	case differs(e.Why, have.Why) || differs(e.Rejected, have.Rejected):
		return fmt.Sprintf("%q keeps the reasons that it has; to change them: daybook edit %.6s --why or --rejected", page.Cut(have.Text, 60), have.ID)
	}
	return ""
}

// repeats reports whether have already says all that e does.
func repeats(e, have entry.Entry) bool {
	same := func(a, b string) bool { return wording.Words(a) == wording.Words(b) }
	return SameFields(e, have) && slices.EqualFunc(e.Supersedes, have.Supersedes, same)
}

// restate handles an entry that is added again: it renews its date, takes any
// new fields, and reopens it if it was closed.
func (m *Memory) restate(op Op, e entry.Entry, r *row) Outcome {
	before := r.Entry.Entry
	overtaken := r.Kind == entry.Decision || m.past.overtaken(op, r)
	for _, f := range [][2]*string{{&r.Why, &e.Why}, {&r.Rejected, &e.Rejected}, {&r.Next, &e.Next}, {&r.Due, &e.Due}, {&r.Expires, &e.Expires}} {
		have, given := f[0], *f[1]
		mayReplace := *have == "" || !overtaken
		if given != "" && mayReplace && !wording.SameText(*have, given) {
			*have = given
		}
	}
	if op.Entry.Expires == "" { // the default term only ever extends a skip
		r.Expires = max(r.Expires, before.Expires)
	}
	revivesExpired := r.Kind != entry.Skip && op.Entry.Expires == "" && r.Expired(e.Date)
	if revivesExpired && !overtaken {
		r.Expires = ""
	}
	r.Tags, r.Supersedes = union(r.Tags, e.Tags), union(r.Supersedes, e.Supersedes)
	r.Pinned = r.Pinned || e.Pinned && !overtaken
	r.Detail = withLines(r.Detail, e.Detail)
	if r.Kind == entry.Decision {
		return outcome(before, r.Entry.Entry)
	}
	closedWithoutBeingListed := r.Date == "" && r.Closed
	if op.late && closedWithoutBeingListed && m.past.closedAfter(op, r) {
		r.Date = e.Date
	}
	if op.late && e.Date < r.Date {
		r.Date, e.Date = e.Date, r.Date
	}
	if r.Closed && !m.past.closedAfter(op, r) {
		r.Why, _ = StillWarns(r.Entry.Entry)
		r.Reopened = max(op.day(), r.ClosedOn, r.Reclosed) // the closer's zone may be ahead
		r.Closed, r.Superseded, r.ClosedOn, r.Reclosed = false, false, "", ""
		return Reopened
	}
	if merge.RecordsUpdates(r.Kind) && e.Date > r.Touched() {
		r.Updated = e.Date
	}
	return outcome(before, r.Entry.Entry)
}

func union(have, more []string) []string {
	for _, s := range more {
		if !slices.ContainsFunc(have, func(h string) bool { return wording.SameText(h, s) }) {
			have = append(slices.Clip(have), s)
		}
	}
	return have
}
