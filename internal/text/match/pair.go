package match

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/wording"
)

// Item is an entry to be paired, with what its file adds to it.
type Item struct {
	*entry.Entry
	// Source is the entry as it is written. Items with the same source pair first.
	Source string
	// RecordKey is set on a stamp or a logged block. It takes the place of the
	// entry's identity, and the item is never paired by its words.
	RecordKey string
}

// Pair returns, for each entry of now, its index in was, or -1 if it is new.
// It is Versions for entries that are not tied to the lines of a file.
func Pair(was, now []*entry.Entry) []int { return Versions(itemsOf(was), itemsOf(now)) }

func itemsOf(entries []*entry.Entry) []Item {
	items := make([]Item, len(entries))
	for i, e := range entries {
		items[i] = Item{Entry: e, Source: string(e.Kind) + e.Date + e.Text + Fields(e)}
	}
	return items
}

// Versions pairs a list with an earlier version of itself. It returns, for each
// item of now, its index in was, or -1 if it is new. It goes by identity, then by
// the ids that an edit has recorded, then by a unique close match.
func Versions(was, now []Item) []int {
	return pairBy(was, now,
		byName(source), descends, byName(exactKeyAndFields), byName(keyAndFields), byName(exactKey), byName(key), related, byName(kindAndWords),
		onlyMatch(rewordedOnItsDay), onlyMatch(reworded), onlyMatch(sameReason), onlyMatch(typoFixed))
}

// Additions pairs what two sides have added, neither knowing of the other. It
// returns, for each item of b, its index in a, or -1. Two new entries that merely
// resemble each other are two entries.
func Additions(a, b []Item) []int {
	return pairBy(a, b, byName(source), byName(exactKeyAndFields), byName(exactKey), relatedByEdit, finishedWork)
}

// Fields returns what an entry says below its first line, as one comparable
// string. It tells apart two versions that have the same text.
func Fields(e *entry.Entry) string {
	return strings.Join([]string{"", e.Why, e.Rejected, e.Next, e.Due, e.Detail}, "\x00")
}

// candidate is an item that is not paired yet.
type candidate struct {
	Item
	index  int
	paired bool
	// The item's key and set of words are worked out when a rule first needs them.
	key   string
	words []string
}

type pair struct{ left, right *candidate }

// rule finds pairs among the items that earlier rules have left over.
type rule func(left, right []*candidate) []pair

// pairBy applies the rules in turn, and returns the index in left of each item of right, or -1.
func pairBy(leftItems, rightItems []Item, rules ...rule) []int {
	partners := slices.Repeat([]int{-1}, len(rightItems))
	left, right := candidates(leftItems), candidates(rightItems)
	isPaired := func(c *candidate) bool { return c.paired }
	for _, find := range rules {
		if len(left) == 0 || len(right) == 0 {
			break
		}
		for _, p := range find(left, right) {
			partners[p.right.index] = p.left.index
			p.left.paired, p.right.paired = true, true
		}
		left, right = slices.DeleteFunc(left, isPaired), slices.DeleteFunc(right, isPaired)
	}
	return partners
}

func candidates(items []Item) []*candidate {
	values, all := make([]candidate, len(items)), make([]*candidate, len(items))
	for i, item := range items {
		values[i] = candidate{Item: item, index: i, key: item.RecordKey}
		all[i] = &values[i]
	}
	return all
}

func (c *candidate) isRecord() bool { return c.RecordKey != "" }

func source(c *candidate) string { return c.Source }

func key(c *candidate) string {
	if c.key == "" {
		c.key = c.Key()
	}
	return c.key
}

// exactKey tells apart entries that differ only in a sign, such as = and !=.
func exactKey(c *candidate) string {
	if c.isRecord() {
		return c.RecordKey
	}
	e := *c.Entry
	e.Exact = true
	return e.Key()
}

func keyAndFields(c *candidate) string { return key(c) + Fields(c.Entry) }

func exactKeyAndFields(c *candidate) string { return exactKey(c) + Fields(c.Entry) }

// kindAndWords names an entry without its date. Threads and priorities count as
// one kind: one becomes the other when it is moved by hand, or completed by
// someone who never saw it listed.
func kindAndWords(c *candidate) string {
	if c.isRecord() {
		return c.RecordKey
	}
	kind := c.Kind
	if kind == entry.Priority {
		kind = entry.Thread
	}
	return string(kind) + " " + wording.Words(c.Text)
}

// byName returns the rule that pairs items of the same name, in list order.
func byName(name func(*candidate) string) rule {
	names := func(c *candidate) []string { return []string{name(c)} }
	return func(left, right []*candidate) []pair { return bySharedName(left, right, names, names) }
}

// bySharedName pairs items that have a name in common, in list order. The last
// name of an item on the right is tried first.
func bySharedName(left, right []*candidate, ofLeft, ofRight func(*candidate) []string) []pair {
	named := make(map[string][]*candidate, len(left))
	for _, c := range left {
		for _, name := range ofLeft(c) {
			named[name] = append(named[name], c)
		}
	}
	var pairs []pair
	taken := make(map[*candidate]bool, len(left))
	for _, c := range right {
		for _, name := range slices.Backward(ofRight(c)) {
			for len(named[name]) > 0 && taken[named[name][0]] {
				named[name] = named[name][1:]
			}
			if queue := named[name]; len(queue) > 0 {
				pairs = append(pairs, pair{queue[0], c})
				taken[queue[0]] = true
				break
			}
		}
	}
	return pairs
}

// descends pairs an entry with the one that it says it was. A shared ancestor is
// not enough here, since that may be a rival version.
func descends(left, right []*candidate) []pair {
	if !slices.ContainsFunc(right, func(c *candidate) bool { return len(c.Was) > 0 }) {
		return nil
	}
	keys := make(map[string]bool, len(left))
	for _, c := range left {
		keys[key(c)] = true
	}
	ownID := func(c *candidate) []string { return []string{wording.Hash(key(c))} }
	earlierIDs := func(c *candidate) []string {
		if keys[key(c)] { // its present wording is on the left too, and comes first
			return nil
		}
		return c.Was
	}
	return bySharedName(left, right, ownID, earlierIDs)
}

// related pairs entries that had the same id at some time.
func related(left, right []*candidate) []pair {
	lineage := func(c *candidate) []string { return append(slices.Clip(c.Was), wording.Hash(key(c))) }
	return bySharedName(left, right, lineage, lineage)
}

func relatedByEdit(left, right []*candidate) []pair {
	return slices.DeleteFunc(related(left, right), func(p pair) bool { return len(p.left.Was)+len(p.right.Was) == 0 })
}

// finishedWork pairs a priority with the completed thread that has its text.
func finishedWork(left, right []*candidate) []pair {
	return slices.DeleteFunc(byName(kindAndWords)(left, right), func(p pair) bool {
		finished := p.left.Kind != p.right.Kind && (p.left.Closed || p.right.Closed)
		return !finished || !wording.SameText(p.left.Text, p.right.Text)
	})
}
