package merge

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/wording"
)

// group is one entry in the versions that have it.
type group struct {
	base  *token
	sides [2]*token
	// result is what the merged file holds: nothing, the entry, or two versions of it.
	result []*token
	// place is the side's token whose position the result takes.
	place *token
}

// pair sorts every entry into a group.
func (m *merger) pair() {
	base := entriesOf(m.base)
	for _, t := range base {
		m.newGroup(t).base = t
	}
	var added [2][]*token
	for s, side := range m.sides {
		_, added[s] = match(base, entriesOf(side), func(old, now *token) { now.group, old.group.sides[s] = old.group, now },
			sameLines, descends, sameFields, sameKey, related, sameWork, closeMatch)
	}
	// Two new entries that merely resemble each other are two entries.
	added[0], added[1] = match(added[0], added[1], func(a, b *token) { m.newGroup(a, b).sides = [2]*token{a, b} },
		sameLines, sameTextAndFields, sameText, relatedByEdit, finishedWork)
	for s := range added {
		for _, t := range added[s] {
			m.newGroup(t).sides[s] = t
		}
	}
}

func (m *merger) newGroup(members ...*token) *group {
	g := &group{}
	for _, t := range members {
		t.group = g
	}
	m.groups = append(m.groups, g)
	return g
}

func entriesOf(v *version) []*token { return slices.DeleteFunc(slices.Clone(v.tokens), (*token).prose) }

// rule finds pairs among the tokens that earlier rules have left over.
type rule func(left, right []*token) [][2]*token

// match pairs tokens by each rule in turn, and returns those left over.
func match(left, right []*token, link func(l, r *token), rules ...rule) (restLeft, restRight []*token) {
	left, right = slices.Clone(left), slices.Clone(right)
	for _, find := range rules {
		if len(left) == 0 || len(right) == 0 {
			break
		}
		pairs := find(left, right)
		taken := make(map[*token]bool, 2*len(pairs))
		for _, p := range pairs {
			link(p[0], p[1])
			taken[p[0]], taken[p[1]] = true, true
		}
		isTaken := func(t *token) bool { return taken[t] }
		left, right = slices.DeleteFunc(left, isTaken), slices.DeleteFunc(right, isTaken)
	}
	return left, right
}

// byName pairs tokens that share one of their names, in file order.
func byName(left, right []*token, ofLeft, ofRight func(*token) []string) [][2]*token {
	named := make(map[string][]*token, len(left))
	for _, t := range left {
		for _, name := range ofLeft(t) {
			named[name] = append(named[name], t)
		}
	}
	var pairs [][2]*token
	taken := make(map[*token]bool, len(left))
	for _, t := range right {
		for _, name := range slices.Backward(ofRight(t)) {
			for len(named[name]) > 0 && taken[named[name][0]] {
				named[name] = named[name][1:]
			}
			if queue := named[name]; len(queue) > 0 {
				pairs, taken[queue[0]] = append(pairs, [2]*token{queue[0], t}), true
				break
			}
		}
	}
	return pairs
}

func sameLines(left, right []*token) [][2]*token {
	name := func(t *token) []string { return []string{t.key + "\x00" + t.content()} }
	return byName(left, right, name, name)
}

// sameFields tells apart two versions that differ only below their first line.
func sameFields(left, right []*token) [][2]*token {
	name := func(t *token) []string { return []string{t.key + fieldsOf(t.entry)} }
	return byName(left, right, name, name)
}

func fieldsOf(e *entry.Entry) string {
	return strings.Join([]string{"", e.Why, e.Rejected, e.Next, e.Due, e.Detail}, "\x00")
}

// workName names a thread or a priority by its words alone: one becomes the other
// when it is moved by hand, or completed by someone who never saw it listed.
func workName(t *token) []string {
	if t.entry.Kind != entry.Thread && t.entry.Kind != entry.Priority {
		return nil
	}
	return []string{wording.Words(t.entry.Text)}
}

func sameWork(left, right []*token) [][2]*token { return byName(left, right, workName, workName) }

func finishedWork(left, right []*token) [][2]*token {
	return slices.DeleteFunc(sameWork(left, right), func(p [2]*token) bool {
		return !p[0].entry.Closed && !p[1].entry.Closed || !wording.SameText(p[0].entry.Text, p[1].entry.Text)
	})
}

func sameKey(left, right []*token) [][2]*token {
	name := func(t *token) []string { return []string{t.key} }
	return byName(left, right, name, name)
}

func lineage(t *token) []string { return t.entry.Lineage() }

// descends pairs an entry with the one that it says it was.
func descends(left, right []*token) [][2]*token {
	keys := make(map[string]bool, len(left))
	for _, t := range left {
		keys[t.key] = true
	}
	// A shared ancestor is not enough here: that may be a rival version.
	own := func(t *token) []string { return []string{wording.Hash(t.key)} }
	return byName(left, right, own, func(t *token) []string {
		if keys[t.key] {
			return nil
		}
		return t.entry.Was
	})
}

// related pairs entries that were once the same.
func related(left, right []*token) [][2]*token { return byName(left, right, lineage, lineage) }

const (
	closeEnough = 0.6
	// maxCompared bounds the search for close matches. Past it, a reworded entry
	// counts as one deleted and one added, which loses nothing.
	maxCompared = 1 << 20
)

// closeMatch pairs an entry that is gone with one that is new, if each is the
// other's only close match: someone has reworded it by hand.
func closeMatch(left, right []*token) [][2]*token {
	if len(left)*len(right) > maxCompared {
		return nil
	}
	words := map[*token][]string{}
	for _, t := range slices.Concat(left, right) {
		words[t] = wording.WordSet(t.entry.Text)
	}
	near := map[*token][]*token{}
	for _, l := range left {
		for _, r := range right {
			sameDay := l.entry.Date == r.entry.Date || l.entry.Date == "" || r.entry.Date == ""
			if l.shape != entry.Record && l.entry.Kind == r.entry.Kind && sameDay && wording.Similarity(words[l], words[r]) >= closeEnough {
				near[l], near[r] = append(near[l], r), append(near[r], l)
			}
		}
	}
	var pairs [][2]*token
	for _, l := range left {
		if len(near[l]) == 1 && len(near[near[l][0]]) == 1 {
			pairs = append(pairs, [2]*token{l, near[l][0]})
		}
	}
	return pairs
}

// exactKey tells apart entries that differ only in a sign, such as = and !=.
func exactKey(t *token) string {
	if t.shape == entry.Record || t.entry.Kind == entry.Stamp {
		return t.key
	}
	e := *t.entry
	e.Exact = true
	return e.Key()
}

func sameText(left, right []*token) [][2]*token {
	name := func(t *token) []string { return []string{exactKey(t)} }
	return byName(left, right, name, name)
}

func sameTextAndFields(left, right []*token) [][2]*token {
	name := func(t *token) []string { return []string{exactKey(t) + fieldsOf(t.entry)} }
	return byName(left, right, name, name)
}

func relatedByEdit(left, right []*token) [][2]*token {
	return slices.DeleteFunc(related(left, right), func(p [2]*token) bool { return len(p[0].entry.Was)+len(p[1].entry.Was) == 0 })
}
