package merge

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
)

// assemble rebuilds the file along the base.
func (m *merger) assemble(despiteRewrite bool) (text []byte, conflict bool) {
	out := outline{merger: m, despiteRewrite: despiteRewrite}
	clashes := m.clashes()
	for i := 0; i <= len(m.base.tokens); i++ {
		if last, ok := clashes[i]; ok {
			out.add(m.conflict(i, last)...)
			i = last
			continue
		}
		out.add(m.interleave(m.owned(m.slots[0][i]), m.owned(m.slots[1][i]))...)
		if i == len(m.base.tokens) {
			break
		}
		switch t := m.base.tokens[i]; {
		case !t.prose():
			out.add(m.owned(t.kept[:])...)
		case t.kept[0] != nil && t.kept[1] != nil:
			out.add(t)
		default:
			out.drop(t)
		}
	}
	if len(clashes) > 0 {
		return m.write(out.tokens), true
	}
	return m.write(m.headedLast(out.fused())), false
}

// owned returns a side's tokens without the entries that stand elsewhere or are gone.
func (m *merger) owned(run []*token) []*token {
	var kept []*token
	for _, t := range run {
		if t != nil && (t.prose() || t.group.place == t) {
			kept = append(kept, t)
		}
	}
	return kept
}

// interleave joins what the two sides have put in one place. Headings that both
// have added appear once, and so do the lines that follow them alike.
func (m *merger) interleave(a, b []*token) []*token {
	if len(a) == 0 || len(b) == 0 {
		return slices.Concat(a, b)
	}
	top := func(t *token) bool { return t.heads() && t.level() <= 2 }
	var out []*token
	between(a, b, common(a, b, top, text), func(a, b []*token, end *[2]*token) {
		for {
			i, j := leadingEntries(a), leadingEntries(b)
			out, a, b = append(out, m.byTime(a[:i], b[:j])...), a[i:], b[j:]
			if len(a) == 0 || len(b) == 0 || a[0].key != b[0].key {
				break
			}
			out, a, b = append(out, a[0]), a[1:], b[1:]
		}
		out = slices.Concat(out, a, b)
		if end != nil {
			out = append(out, end[0])
		}
	})
	return out
}

// headedLast moves an entry that the merge has put after a headed one, whose body
// would swallow it, to the front of their run.
func (m *merger) headedLast(tokens []*token) []*token {
	headed := func(t *token) int {
		if len(t.group.result) > 0 && t.group.result[0].shape == entry.Headed {
			return 1
		}
		return 0
	}
	for start := 0; start < len(tokens); start++ {
		end := start
		for end < len(tokens) && !tokens[end].prose() && tokens[end].shape != entry.Record {
			end++
		}
		run := tokens[start:end]
		for i := 1; i < len(run); i++ {
			if headed(run[i-1]) > headed(run[i]) && m.gaps(run[i-1], run[i]) == [3]*string{} {
				slices.SortStableFunc(run, func(a, b *token) int { return headed(a) - headed(b) })
			}
		}
		start = end
	}
	return tokens
}

func leadingEntries(run []*token) int {
	if i := slices.IndexFunc(run, (*token).prose); i >= 0 {
		return i
	}
	return len(run)
}

func (m *merger) order() entry.Order {
	if a, b := m.sides[0].order, m.sides[1].order; len(m.base.tokens) == 0 {
		return max(a, b)
	}
	return pick(m.base.order, m.sides[0].order, m.sides[1].order)
}

// compare orders two entries by time, in the direction in which the file grows.
func (m *merger) compare(a, b *token) int {
	c := strings.Compare(a.entry.Date, b.entry.Date)
	if !a.entry.At.IsZero() && !b.entry.At.IsZero() {
		c = a.entry.At.Compare(b.entry.At)
	}
	if m.order() == entry.NewestFirst {
		return -c
	}
	return c
}

// byTime merges two runs of entries, keeping the order within each.
func (m *merger) byTime(a, b []*token) []*token {
	out := make([]*token, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 && m.order() != entry.Unordered {
		if m.compare(a[0], b[0]) > 0 {
			out, b = append(out, b[0]), b[1:]
		} else {
			out, a = append(out, a[0]), a[1:]
		}
	}
	return slices.Concat(out, a, b)
}
