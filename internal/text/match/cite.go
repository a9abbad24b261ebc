package match

import (
	"cmp"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/wording"
)

// Catalog answers what a citation means among some entries. A citation is one
// value of an entry's Supersedes field. It is either the whole name of an entry,
// as in "Use a queue (2026-12-01)" or "ADR-004", or a list of numbers with
// remarks, as in "ADR-001 (caching), parts of ADR-002".
type Catalog struct {
	entries []*entry.Entry
	byName  map[string]*namesakes
	// anyExact is set if some entry is named by its signs too, which are slow to read.
	anyExact bool
}

// namesakes lists the positions of the entries that share a name, oldest first.
type namesakes struct {
	positions []int
	// numbered is set if the name is the number of the first of them.
	numbered bool
}

// NewCatalog indexes entries of one kind, which come oldest first. It takes time
// in proportion to their number, so keep it to look up several citations.
func NewCatalog(entries []*entry.Entry) *Catalog {
	c := &Catalog{entries: entries, byName: make(map[string]*namesakes, len(entries))}
	for i, e := range entries {
		if e.Exact {
			c.anyExact = true
			c.add(exactName(e.Cite()), i, false)
		} else {
			c.add(wording.Words(e.Cite()), i, false)
		}
		c.add(wording.Words(e.Label), i, true)
	}
	return c
}

func (c *Catalog) add(name string, position int, numbered bool) {
	if name == "" {
		return
	}
	group := c.byName[name]
	if group == nil {
		group = &namesakes{numbered: numbered}
		c.byName[name] = group
	}
	group.positions = append(group.positions, position)
}

// exactName is the name of an entry whose signs tell it from an older one.
func exactName(citation string) string { return entry.Entry{Text: citation, Exact: true}.Key() }

// Cited is an entry that a citation names.
type Cited struct {
	Entry *entry.Entry
	// Partly is set if the citation replaces only some of the entry, which then stays open.
	Partly bool
}

// Named returns the entries that a citation names, open or closed.
func (c *Catalog) Named(citation string) []Cited {
	var named []Cited
	for _, ref := range c.references(citation) {
		for _, at := range ref.positions {
			named = append(named, Cited{Entry: c.entries[at], Partly: ref.partly})
		}
	}
	return named
}

// Replaced returns the entries, open or closed, that by replaces in full. Where
// several share a name, only those before by are meant. An entry that is not in
// the catalog counts as the newest.
func (c *Catalog) Replaced(by *entry.Entry) []*entry.Entry {
	var replaced []*entry.Entry
	for _, group := range c.replacedGroups(by) {
		for _, at := range group.meantFrom(c.positionOf(by)) {
			if old := c.entries[at]; old != by && !slices.Contains(replaced, old) {
				replaced = append(replaced, old)
			}
		}
	}
	return replaced
}

// Key returns a string that is the same for citations that replace the same
// entry first, however they name it. It is "" for one that replaces entries only
// in part. A citation that names nothing goes by its words.
func (c *Catalog) Key(citation string) string {
	named := c.Named(citation)
	if len(named) == 0 {
		return wording.Words(citation)
	}
	for _, cited := range named {
		if !cited.Partly {
			return wording.Words(cited.Entry.Cite())
		}
	}
	return ""
}

// Supersede closes each entry that another replaces in full, as of that other's
// date. The entries come oldest first.
func Supersede(entries []*entry.Entry) {
	if !slices.ContainsFunc(entries, func(e *entry.Entry) bool { return len(e.Supersedes) > 0 }) {
		return
	}
	c := NewCatalog(entries)
	// Each of several namesakes is visited once, which keeps the time linear.
	visited := map[*namesakes]int{}
	for position, by := range entries {
		for _, group := range c.replacedGroups(by) {
			meant := group.meantFrom(position)
			if len(group.positions) > 1 {
				meant, visited[group] = meant[visited[group]:], len(meant)
			}
			for _, at := range meant {
				closeAsSuperseded(entries[at], by)
			}
		}
	}
}

// closeAsSuperseded leaves an entry as it is if the day of its closing is known.
func closeAsSuperseded(old, by *entry.Entry) {
	if old != by && (!old.Closed || old.ClosedOn == "") {
		old.Closed, old.Superseded, old.ClosedOn = true, true, by.Date
	}
}

func (c *Catalog) positionOf(e *entry.Entry) int {
	if at := slices.Index(c.entries, e); at >= 0 {
		return at
	}
	return len(c.entries)
}

// meantFrom returns the namesakes that the entry at a position can mean: the only
// one wherever it stands, or else those that come earlier.
func (n *namesakes) meantFrom(position int) []int {
	if len(n.positions) == 1 {
		return n.positions
	}
	earlier, _ := slices.BinarySearch(n.positions, position)
	return n.positions[:earlier]
}

func (c *Catalog) replacedGroups(by *entry.Entry) []*namesakes {
	var groups []*namesakes
	for _, citation := range by.Supersedes {
		for _, ref := range c.references(citation) {
			if !ref.partly {
				groups = append(groups, ref.namesakes)
			}
		}
	}
	return groups
}

// reference is one name in a citation.
type reference struct {
	*namesakes
	partly bool
}

// references looks a citation up whole, or else as a list of numbers.
func (c *Catalog) references(citation string) []reference {
	group := c.byName[wording.Words(citation)]
	if c.anyExact {
		group = cmp.Or(c.byName[exactName(citation)], group)
	}
	if group == nil {
		return c.listed(citation)
	}
	if c.differsInSigns(group, citation) {
		return nil
	}
	return []reference{{namesakes: group}}
}

// differsInSigns reports whether the one entry with a citation's words lacks its
// signs, as "x = 1" does for "x != 1".
func (c *Catalog) differsInSigns(group *namesakes, citation string) bool {
	if group.numbered || len(group.positions) > 1 {
		return false
	}
	name := c.entries[group.positions[0]].Cite()
	return name != citation && !wording.HasSigns(name, citation)
}
