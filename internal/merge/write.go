package merge

import (
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
)

// write turns the merged order of tokens into the file.
func (m *merger) write(order []*token) []byte {
	var tokens []*token
	var gaps []string
	for i, t := range order {
		var above *token
		if i > 0 {
			above = order[i-1]
		}
		gaps = append(gaps, m.gap(above, t))
		if t.prose() {
			tokens = append(tokens, spelling(t))
			continue
		}
		for n, r := range t.group.result {
			if n > 0 {
				gaps = append(gaps, usualGap(t, r))
			}
			tokens = append(tokens, r)
		}
	}
	m.renumber(tokens)
	m.matchBullets(tokens)
	matchColumns(tokens)
	crlf := pick(m.base.crlf, m.sides[0].crlf, m.sides[1].crlf)
	var out strings.Builder
	if pick(m.base.bom, m.sides[0].bom, m.sides[1].bom) {
		out.WriteString(bom)
	}
	for i, t := range tokens {
		out.WriteString(withEnding(gaps[i], crlf))
		if text := ended(t.text); t.from.crlf == crlf && text == t.text {
			out.WriteString(text)
		} else {
			out.WriteString(withEnding(text, crlf))
		}
	}
	out.WriteString(withEnding(pick(m.base.end, m.sides[0].end, m.sides[1].end), crlf))
	return []byte(out.String())
}

// spelling returns a line of the base as a side has formatted it.
func spelling(t *token) *token {
	a, b := t.kept[0], t.kept[1]
	switch {
	case a != nil && a.first() != t.first():
		return a
	case b != nil:
		return b
	}
	return t
}

func withEnding(text string, crlf bool) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if crlf {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// counterparts returns a token in the base and in each side, where it is there.
func (m *merger) counterparts(t *token) [3]*token {
	switch {
	case t == nil:
		return [3]*token{}
	case t.group != nil:
		return [3]*token{t.group.base, t.group.sides[0], t.group.sides[1]}
	case t.from == m.base:
		return [3]*token{t, t.kept[0], t.kept[1]}
	case t.from == m.sides[0]:
		return [3]*token{nil, t, nil}
	}
	return [3]*token{nil, nil, t}
}

// gap returns the space between two tokens: what it was where they were
// neighbours, or else what their shapes need.
func (m *merger) gap(above, t *token) string {
	if t.marker {
		return t.gap
	}
	if above != nil && above.marker && above.text != theirsMarker {
		return ""
	}
	switch gaps := m.gaps(above, t); {
	case gaps[0] != nil && gaps[1] != nil && gaps[2] != nil:
		return pick(*gaps[0], *gaps[1], *gaps[2])
	case gaps[1] != nil:
		return *gaps[1]
	case gaps[2] != nil:
		return *gaps[2]
	case above == nil:
		return ""
	}
	return usualGap(above, t)
}

// gaps returns the space between two tokens in each version where they are neighbours.
func (m *merger) gaps(above, t *token) (gaps [3]*string) {
	upper, lower := m.counterparts(above), m.counterparts(t)
	for v, low := range lower {
		if low == nil {
			continue
		}
		startsFile := above == nil && low.index == 0
		follows := upper[v] != nil && upper[v].index == low.index-1
		if startsFile || follows {
			gaps[v] = &low.gap
		}
	}
	return gaps
}

// usualGap returns the space between two tokens that were never neighbours.
func usualGap(above, t *token) string {
	switch {
	case t.shape == entry.Row && strings.Contains(above.text, "|"):
		return ""
	case listed(t) && listed(above):
		if spaced(t) || spaced(above) {
			return "\n"
		}
		return ""
	case t.gap != "" || above.prose() && continuesProse(t):
		return t.gap
	}
	return "\n"
}

// continuesProse reports whether t is a line of text that follows other prose in its own version.
func continuesProse(t *token) bool {
	followsProse := t.index > 0 && t.from.tokens[t.index-1].prose()
	return followsProse && t.prose() && !t.heads()
}

func listed(t *token) bool { return markdown.Marker(t.first()) != "" }

// spaced reports whether t's own version has blank lines between it and the
// items of its list.
func spaced(t *token) bool {
	for _, i := range []int{t.index, t.index + 1} {
		all := t.from.tokens
		inRange := i > 0 && i < len(all)
		if inRange && listed(all[i-1]) && listed(all[i]) {
			return all[i].gap != ""
		}
	}
	return false
}
