package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/dates"
)

// Deadline is an entry that is urgent, overdue or due within a week.
type Deadline struct {
	Entry
	Overdue bool `json:"overdue"`
	Urgent  bool `json:"urgent"`
}

// Deadlines returns the entries that are urgent, overdue or due within a week, soonest first.
func Deadlines(open []memory.Entry, today string) []Deadline {
	found, soon := []Deadline{}, dates.Add(today, 7)
	for _, e := range open {
		urgent, dueSoon := slices.Contains(e.Tags, "urgent"), e.Due != "" && e.Due <= soon
		if urgent || dueSoon {
			found = append(found, Deadline{EntryOf(e, today), e.Due != "" && e.Due < today, urgent})
		}
	}
	due := func(d Deadline) string { return *cmp.Or(d.Due, &today) }
	slices.SortStableFunc(found, func(a, b Deadline) int { return strings.Compare(due(a), due(b)) })
	return found
}

// StaleItem is a thread that nobody has touched for a while.
type StaleItem struct {
	Entry
	Days int `json:"days"`
	// Likely is set after twice the limit.
	Likely bool `json:"likely_stale"`
	// Proposal is the id under which closing it is proposed.
	Proposal string `json:"proposal"`
}
