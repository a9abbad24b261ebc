package merge

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
)

// settleStamp keeps the newer stamp. The other belongs in the log, which is
// another file, so it is parked in a comment for the next write to roll.
func (m *merger) settleStamp(base, a, b *token) []*token {
	if b.entry.At.After(a.entry.At) {
		a, b = b, a
	}
	var old [3]string
	if base != nil {
		old = splitStamp(base)
	}
	kept, other := splitStamp(a), splitStamp(b)
	if base != nil && spelled(kept[1]) == spelled(old[1]) {
		kept[1], other[1] = other[1], kept[1]
	}
	placeholder := markdown.Placeholder(other[1]) && !strings.Contains(other[1], " ")
	parks := spelled(other[1]) != spelled(kept[1]) && spelled(other[1]) != spelled(old[1]) && !placeholder
	for _, i := range []int{0, 2} { // other fields can share the line
		merged, ok := mergeText(old[i], kept[i], other[i], false)
		kept[i] = merged
		if !ok {
			other[1], parks = other[1]+" "+strings.TrimSpace(other[i]), true
		}
	}
	result := []*token{a}
	if kept != splitStamp(a) {
		result[0] = a.with([]string{kept[0] + kept[1] + kept[2]})
	}
	if comment := markdown.Park(other[1]); parks && !inFrontMatter(a) && !m.has(comment) {
		parked := a.with([]string{comment})
		parked.gap, parked.entry = "\n", &entry.Entry{Kind: entry.OldStamp}
		result = append(result, parked)
	}
	if !m.keepsWords(base, a, b, result...) && !placeholder && !m.has(markdown.Park(other[1])) {
		return []*token{a, b}
	}
	return result
}

// has reports whether either side has a line.
func (m *merger) has(line string) bool {
	is := func(t *token) bool { return t.first() == line }
	return slices.ContainsFunc(m.sides[0].tokens, is) || slices.ContainsFunc(m.sides[1].tokens, is)
}

// inFrontMatter reports whether a stamp is a YAML field, which holds only a day.
func inFrontMatter(t *token) bool {
	fence := func(t *token) bool { return t.key == "---" }
	insideFences := t.index > 0 && fence(t.from.tokens[0]) && !slices.ContainsFunc(t.from.tokens[1:t.index], fence)
	return insideFences && t.gap == "" && !strings.HasPrefix(t.text, "*")
}

// splitStamp returns what stands before a stamp's value, the value, and what follows.
func splitStamp(t *token) [3]string {
	line := t.first()
	for _, wrapped := range t.bare()[1:] {
		line = strings.TrimRight(line, " ") + " " + strings.TrimLeft(wrapped, " \t>")
	}
	s, ok := markdown.FindStamp(line)
	if !ok { // the label is the heading above
		s.From, s.To = len(markdown.Marker(line)), len(line)
	}
	return [3]string{line[:s.From], line[s.From:s.To], line[s.To:]}
}

// settleRecord settles a block that both sides have changed, or written. Session
// blocks are never fused: if their lines do not merge, both stay.
func (m *merger) settleRecord(base, a, b *token) []*token {
	switch {
	case m.sameMeaning(a, b) || base != nil && m.sameMeaning(base, b):
		return []*token{a}
	case base != nil && m.sameMeaning(base, a):
		return []*token{b}
	case a.entry.Kind == entry.Heartbeat:
		if merged := mergeCounts(base, a, b); m.keepsWords(base, a, b, merged) {
			return []*token{merged}
		}
	case base != nil:
		if merged, ok := byLine(base.bare(), a.bare(), b.bare()); ok {
			return []*token{a.with(merged)}
		}
	}
	return []*token{a, b}
}

// mergeCounts keeps one side's counts for a day, and any other lines of the other's.
func mergeCounts(base, a, b *token) *token {
	label := func(line string) string { return spelled(strings.TrimRight(line, "0123456789 ")) }
	merged, at, old := a.bare(), map[string]int{}, map[string]bool{}
	for i, line := range merged {
		at[label(line)] = i
	}
	if base != nil {
		for _, line := range base.bare() {
			old[line] = true
		}
	}
	for _, line := range b.bare()[1:] {
		if i, ok := at[label(line)]; !ok && !old[line] {
			merged = append(merged, line)
		} else if ok && old[merged[i]] {
			merged[i] = line
		}
	}
	return a.with(merged)
}
