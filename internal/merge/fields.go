package merge

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/ties"
	"github.com/daybook/daybook/internal/text/wording"
)

// mergeFields joins two versions of an entry field by field. was is nil if both
// sides added it. clash is set if one field was changed in two ways.
func mergeFields(was *entry.Entry, a, b entry.Entry) (now entry.Entry, clash bool) {
	var base entry.Entry
	if was != nil {
		base = *was
	}
	// After a squash or a rebase, one side's wording can be an edit of the other's.
	if edits(b, a) {
		base.Text = a.Text
	} else if edits(a, b) {
		base.Text = b.Text
	}
	text := func(base, a, b string, joins bool) string {
		merged, ok := mergeText(base, a, b, joins)
		clash = clash || !ok
		return merged
	}
	now = a
	now.Text = pick(base.Text, a.Text, b.Text)
	if !wording.SameText(a.Text, b.Text) {
		now.Text = text(base.Text, a.Text, b.Text, false)
	}
	// Two values of a field are joined, and not left to a person, if the entry is
	// closed or each side added it on its own.
	joins := was == nil || a.Closed || b.Closed
	now.Why = text(base.Why, a.Why, b.Why, joins)
	now.Rejected = text(base.Rejected, a.Rejected, b.Rejected, joins)
	now.Next = text(base.Next, a.Next, b.Next, joins)
	// More files or occasions never contradict each other.
	now.Detail = ties.Set(now, ties.FilesLabel, ties.List(mergeSet(ties.Files(base), ties.Files(a), ties.Files(b))))
	now.Detail = ties.Set(now, ties.WhenLabel, text(ties.When(base), ties.When(a), ties.When(b), true))
	now.Due = earliest(a.Due, b.Due)
	if !joins || a.Due == base.Due || b.Due == base.Due {
		now.Due = text(base.Due, a.Due, b.Due, false)
	}
	now.Expires = pick(base.Expires, a.Expires, b.Expires)
	if a.Expires != base.Expires && b.Expires != base.Expires {
		now.Expires = max(a.Expires, b.Expires)
	}
	now.Pinned = pick(base.Pinned, a.Pinned, b.Pinned)
	now.Conflict = pick(base.Conflict, a.Conflict, b.Conflict)
	now.Tags = mergeSet(base.Tags, a.Tags, b.Tags)
	now.Supersedes = mergeSet(base.Supersedes, a.Supersedes, b.Supersedes)
	if worded := wording.Words(now.Text); worded != wording.Words(a.Text) || worded == wording.Words(b.Text) && len(b.Was) > len(a.Was) {
		now.Was = b.Was
	}
	now.Kind = pick(base.Kind, a.Kind, b.Kind)
	if was == nil && b.Kind == entry.Priority {
		now.Kind = b.Kind
	}
	now.Date = earliest(a.Date, b.Date)
	now.Updated, now.Confirmed, now.Reopened = max(a.Updated, b.Updated), max(a.Confirmed, b.Confirmed), max(a.Reopened, b.Reopened)
	if later := max(a.Date, b.Date); later > now.Date && RecordsUpdates(a.Kind) {
		now.Updated = max(now.Updated, later)
	}
	mergeStatus(&now, base, a, b)
	return now, clash
}

// RecordsUpdates reports whether entries of the kind carry the day on which they
// were last edited or listed again.
func RecordsUpdates(kind entry.Kind) bool {
	return kind != entry.Priority && kind != entry.Weekly && kind != entry.Decision
}

// edits reports whether e was made by rewording old.
func edits(e, old entry.Entry) bool {
	had := func(e, old entry.Entry) bool { return slices.Contains(e.Was, wording.Hash(old.Key())) }
	return had(e, old) && !had(old, e)
}

// mergeText settles one field. ok is false if it was changed in two ways.
func mergeText(base, a, b string, joins bool) (merged string, ok bool) {
	meaning := func(text string) string { return spelled(text) + strings.Join(wording.Signs(text), " ") }
	wa, wb, old := meaning(a), meaning(b), meaning(base)
	switch {
	case wa == wb:
		return pick(base, a, b), true
	case wb == old || b == "" && wa != old:
		return a, true
	case wa == old || a == "":
		return b, true
	}
	both := join(a, b)
	if joins || len(both) == len(a) || len(both) == len(b) { // or one has all that the other says
		return both, true
	}
	return a, false
}

// mergeStatus closes an entry that either side has closed, unless it was
// reopened later.
func mergeStatus(now *entry.Entry, base, a, b entry.Entry) {
	if !a.Closed || closeCounts(b, a) {
		a, b = b, a
	}
	now.Closed, now.Superseded, now.ClosedOn = a.Closed, a.Superseded && (!b.Closed || b.Superseded), a.ClosedOn
	if a.Closed && !b.Closed {
		closedUntouched := base.Closed && lastClosed(a) == lastClosed(base) && a.Reopened == base.Reopened
		// Two people who settle two versions in opposite ways have settled nothing.
		disputed := base.Conflict != "" && a.Superseded && b.Conflict == ""
		if reopenedSince(b, a) || closedUntouched || disputed {
			now.Closed, now.Superseded, now.ClosedOn = false, false, ""
		}
		if disputed {
			now.Conflict = base.Conflict
		}
	}
	now.Reclosed = ""
	if !now.Closed {
		return
	}
	now.Conflict = ""
	// The entry shows its first close. The last is kept too, since a reopening that
	// has yet to arrive may lie between the two.
	last := max(lastClosed(a), lastClosed(b))
	closedTwice := now.ClosedOn != "" && last > now.ClosedOn
	switch {
	case !closedTwice || a.Superseded || b.Superseded:
	case a.Reopened < now.Reopened && now.ClosedOn <= now.Reopened: // the first close has been undone
		now.ClosedOn = last
	default:
		now.Reclosed = last
	}
}

// reopenedSince reports whether e was reopened after another side closed it. Within one
// day there are no times, but a side that closed it again would have the day of the reopening too.
func reopenedSince(e, closed entry.Entry) bool {
	return e.Reopened > closed.Reopened && e.Reopened >= lastClosed(closed)
}

// lastClosed returns the last day on which anyone closed e, or "" if it is open.
func lastClosed(e entry.Entry) string {
	if !e.Closed {
		return ""
	}
	return max(e.ClosedOn, e.Reclosed)
}

// closeCounts reports whether e's close is the one to keep, of two: it follows a
// later reopening, or else it came first.
func closeCounts(e, other entry.Entry) bool {
	if !e.Closed || e.ClosedOn == "" {
		return false
	}
	if e.Reopened != other.Reopened {
		return e.Reopened > other.Reopened
	}
	return e.ClosedOn < other.ClosedOn
}

func earliest(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return min(a, b)
}

// join keeps both of two reasons, once each.
func join(a, b string) string {
	parts := append(strings.Split(a, "; "), strings.Split(b, "; ")...)
	return strings.Join(mergeSet(nil, parts, nil), "; ")
}

// mergeSet returns what either side has, less what one of them has removed.
func mergeSet(base, a, b []string) []string {
	var merged []string
	for _, s := range slices.Concat(a, b) {
		removed := slices.Contains(base, s) && (!slices.Contains(a, s) || !slices.Contains(b, s))
		if !removed && !slices.Contains(merged, s) {
			merged = append(merged, s)
		}
	}
	return merged
}
