package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/wording"
)

// namesakes are the entries that one citation could mean.
type namesakes struct {
	first *entry.Entry
	count int
	// passed holds those above the entry being read that nothing has named yet.
	passed []*entry.Entry
}

// Supersede closes each item that another names under "Supersedes", by its
// words and date or by its number, as of that other's date. The items come
// oldest first: where several share a name, only earlier ones are meant.
func Supersede(items []*Item) {
	if !slices.ContainsFunc(items, func(it *Item) bool { return len(it.Entry.Supersedes) > 0 }) {
		return
	}
	named := make(map[string]*namesakes, len(items))
	groups := make([][]*namesakes, len(items))
	for i, it := range items {
		name := wording.Words(it.Entry.Cite())
		if it.Entry.Exact {
			name = exactName(it.Entry.Cite())
		}
		for _, name := range [...]string{name, wording.Words(it.Entry.Label)} {
			if name == "" {
				continue
			}
			if named[name] == nil {
				named[name] = &namesakes{first: &it.Entry}
			}
			named[name].count++
			groups[i] = append(groups[i], named[name])
		}
	}
	for i, it := range items {
		for _, cite := range it.Entry.Supersedes {
			for _, n := range cited(named, cite) {
				n.supersede(&it.Entry)
			}
		}
		for _, n := range groups[i] {
			n.passed = append(n.passed, &it.Entry)
		}
	}
}

func (n *namesakes) supersede(by *entry.Entry) {
	if n.count == 1 {
		n.passed = []*entry.Entry{n.first}
	}
	for _, e := range n.passed {
		if e != by && (!e.Closed || e.ClosedOn == "") {
			e.Closed, e.Superseded, e.ClosedOn = true, true, by.Date
		}
	}
	n.passed = nil
}

// cited looks a citation up whole, or else as a list of numbers. One that says
// "in part" or "partially" closes nothing.
func cited(named map[string]*namesakes, cite string) []*namesakes {
	if n := cmp.Or(named[exactName(cite)], named[wording.Words(cite)]); n != nil {
		return []*namesakes{n}
	}
	var found []*namesakes
	for word := range strings.FieldsFuncSeq(cite, func(r rune) bool { return strings.ContainsRune(" ,;[]()", r) }) {
		if strings.HasPrefix(strings.ToLower(word), "part") {
			return nil
		}
		if n := named[wording.Words(word)]; n != nil && n.count == 1 && startsWithLetter(word) && wording.Words(n.first.Label) == wording.Words(word) {
			found = append(found, n)
		}
	}
	return found
}

func exactName(cite string) string { return entry.Entry{Text: cite, Exact: true}.Key() }
