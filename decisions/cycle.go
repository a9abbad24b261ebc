package decisions

import (
	"strings"

	"github.com/daybook/daybook/internal/text/markdown"
)

// recurs reports whether a heading and one next to it come again in the same order.
// Decisions and topics do not, so they are the names of fields, in whatever language.
func (l *log) recurs(s *markdown.Section) bool {
	if l.cycles[s.Parent] == nil {
		l.cycles[s.Parent] = recurring(s.Parent.Children)
	}
	return l.cycles[s.Parent][s]
}

func recurring(siblings []*markdown.Section) map[*markdown.Section]bool {
	found, first := map[*markdown.Section]bool{}, map[[2]string]int{}
	for i := 1; i < len(siblings); i++ {
		pair := [2]string{siblings[i-1].Heading.Title, siblings[i].Heading.Title}
		at, seen := first[pair]
		if !seen || pair[0] == pair[1] {
			first[pair] = i
			continue
		}
		for _, n := range [...]int{at - 1, at, i - 1, i} {
			found[siblings[n]] = true
		}
	}
	return found
}

// isUnknownField reports whether an unmarked heading that follows a "Decision"
// heading is one of its fields: it recurs, or is a short name over a plain list.
func (l *log) isUnknownField(s *markdown.Section) bool {
	const mostWords = 3
	if l.heading(s).label != "" || l.holdsDecisions(s) {
		return false
	}
	short := strings.Count(s.Name(), " ") < mostWords
	return l.recurs(s) || short && len(s.Children) == 0 && !l.doc.HasProse(s)
}
