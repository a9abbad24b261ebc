package match

import (
	"slices"
	"testing"

	"github.com/daybook/daybook/entry"
)

func thread(text, date string) *entry.Entry {
	return &entry.Entry{Kind: entry.Thread, Text: text, Date: date}
}

func TestPair(t *testing.T) {
	const slow, slower, day = "The login page is slow on Safari", "The login page is slow on Firefox", "2026-12-01"
	type list = []*entry.Entry
	edited := thread("Other words altogether", day)
	edited.Was = thread(slow, day).Lineage()
	withNext := func(next string) *entry.Entry { return &entry.Entry{Kind: entry.Thread, Text: slow, Next: next} }
	decision := func(text, date, why string) *entry.Entry {
		return &entry.Entry{Kind: entry.Decision, Text: text, Date: date, Why: why}
	}
	for name, c := range map[string]struct {
		was, now list
		want     []int
	}{
		"moved":                      {list{thread("One", day), thread("Two", day)}, list{thread("Two", day), thread("One", day)}, []int{1, 0}},
		"edited by a command":        {list{thread(slow, day)}, list{thread(slower, day), edited}, []int{-1, 0}},
		"reworded":                   {list{thread(slow, day)}, list{thread(slower, day)}, []int{0}},
		"reworded and dated":         {list{thread(slow, "")}, list{thread(slower, day)}, []int{0}},
		"reworded and undated":       {list{thread(slow, day)}, list{thread(slower, "")}, []int{0}},
		"alike, from another day":    {list{thread(slow, day)}, list{thread(slower, "2026-12-02")}, []int{-1}},
		"alike, and one on its day":  {list{thread(slow, day)}, list{thread(slow+" too", ""), thread(slower, day)}, []int{-1, 0}},
		"two that could be it":       {list{thread(slow, day)}, list{thread(slow+" too", day), thread(slower, day)}, []int{-1, -1}},
		"alike, of another kind":     {list{thread(slow, day)}, list{{Kind: entry.Note, Text: slower, Date: day}}, []int{-1}},
		"made a priority":            {list{thread(slow, day)}, list{{Kind: entry.Priority, Text: slow}}, []int{0}},
		"two versions, reordered":    {list{withNext("a"), withNext("b")}, list{withNext("b"), withNext("a")}, []int{1, 0}},
		"told apart by a sign":       {list{thread("x = 1", ""), thread("x != 1", "")}, list{thread("x != 1", day), thread("x = 1", day)}, []int{1, 0}},
		"a decision with a new date": {list{decision("Use Go", day, "")}, list{decision("Use Go", "2026-12-02", "")}, []int{0}},
		"new words for the same why": {list{decision("Use Go", day, "one binary")}, list{decision("Compile it", day, "one binary")}, []int{0}},
		"new words and another why":  {list{decision("Use Go", day, "one binary")}, list{decision("Compile it", day, "speed")}, []int{-1}},
		"a letter too many":          {list{decision("Use Postgress", day, "")}, list{decision("Use Postgres", day, "")}, []int{0}},
		"two letters swapped":        {list{decision("Use Psotgres", day, "")}, list{decision("Use Postgres", day, "")}, []int{0}},
		"another version":            {list{decision("Use python2", day, "")}, list{decision("Use python3", day, "")}, []int{-1}},
		"another short word":         {list{decision("Use npm", day, "")}, list{decision("Use pnpm", day, "")}, []int{-1}},
		"nothing to compare it with": {nil, list{thread(slow, day)}, []int{-1}},
	} {
		if got := Pair(c.was, c.now); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAdditions(t *testing.T) {
	done := thread("Ship it", "")
	done.Closed = true
	a := []*entry.Entry{thread("Fix the login page", ""), thread("x = 1", ""), thread("Rotate keys", "2026-12-01"), {Kind: entry.Priority, Text: "Ship it"}}
	b := []*entry.Entry{thread("Fix the logout page", ""), thread("x != 1", ""), thread("rotate keys", "2026-12-02"), done, thread("Ship it soon", "")}
	if got, want := Additions(itemsOf(a), itemsOf(b)), []int{-1, -1, 2, 3, -1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
