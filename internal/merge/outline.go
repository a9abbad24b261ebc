package merge

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/markdown"
)

// outline collects the merged order of tokens. A heading or a table's header that
// one side deleted comes back if the other side has put something under it.
type outline struct {
	*merger
	tokens []*token
	// despiteRewrite also brings back a heading in whose place there is another.
	despiteRewrite bool

	// dropped holds the deleted headings, and then the deleted header, that the
	// next token would stand under.
	dropped []*token
	// rewritten is the last heading or delimiter row that a side has put in, if
	// nothing of the base has followed it.
	rewritten *token
}

// tableLevel puts a table's header below every heading.
const tableLevel = 1 << 10

// depth returns the level of a line that opens something, and otherwise 0.
func depth(t *token) int {
	if t.prose() && !t.marker && inTableHeader(t) {
		return tableLevel
	}
	return t.level()
}

// inTableHeader reports whether a line is a table's delimiter row, or the row above that.
func inTableHeader(t *token) bool {
	if markdown.IsDelimiter(t.key) {
		return true
	}
	all, below := t.from.tokens, t.index+1
	return below < len(all) && all[below].prose() && markdown.IsDelimiter(all[below].key)
}

// drop notes that a line of the base is gone.
func (o *outline) drop(t *token) {
	if depth(t) == 0 {
		return
	}
	if !markdown.IsDelimiter(t.key) {
		o.leave(depth(t))
	}
	if o.despiteRewrite || !o.isRewritten(t) {
		o.dropped = append(o.dropped, t)
	}
}

// isRewritten reports whether a side has put another line in the place of a deleted
// one. A table's header does not take the place of a heading.
func (o *outline) isRewritten(deleted *token) bool {
	return o.rewritten != nil && (depth(o.rewritten) != tableLevel || depth(deleted) >= tableLevel)
}

// leave forgets what a new section of the level brings to an end.
func (o *outline) leave(level int) {
	o.dropped = slices.DeleteFunc(o.dropped, func(t *token) bool { return depth(t) >= level })
}

func (o *outline) add(tokens ...*token) {
	for _, t := range tokens {
		if depth(t) > 0 {
			o.leave(depth(t))
		} else if !strings.Contains(t.text, "|") {
			o.leave(tableLevel)
		}
		for _, opener := range o.dropped {
			if o.belongsUnder(t, opener) {
				o.tokens = append(o.tokens, opener)
			}
		}
		o.tokens, o.dropped = append(o.tokens, t), nil
		if t.from == o.base || t.anchor != nil {
			o.rewritten = nil
		} else if depth(t) > 0 {
			o.rewritten = t
		}
	}
}

// belongsUnder reports whether t is there only for a side that has kept the opener.
func (o *outline) belongsUnder(t, opener *token) bool {
	has := o.counterparts(t)
	for s, kept := range opener.kept {
		here, onOtherSide := has[1+s], has[2-s]
		if kept == nil || here == nil {
			continue
		}
		movedHere := t.group != nil && t.group.place == here && t.anchor == nil
		if movedHere || onOtherSide == nil {
			return true
		}
	}
	return false
}

// fused returns the tokens with each section once. A heading can be there twice
// if both sides added it, or if one moved it while the other added to it.
func (o *outline) fused() []*token {
	var sections [][]*token
	for _, t := range o.tokens {
		if len(sections) == 0 || t.level() == 1 || t.level() == 2 {
			sections = append(sections, nil)
		}
		sections[len(sections)-1] = append(sections[len(sections)-1], t)
	}
	repeated, at := o.repeatedHeadings(), map[string]int{}
	for i, section := range sections {
		heading := section[0]
		first, seen := at[heading.key]
		if heading.level() != 2 || repeated[heading.key] || !seen {
			at[heading.key] = i
			continue
		}
		keep, other := first, i
		if sections[first][0].from == o.base { // it was brought back, so the other is the moved one
			keep, other = i, first
		}
		sections[keep] = append(sections[keep][:1:1], o.interleave(sections[keep][1:], sections[other][1:])...)
		sections[other], at[heading.key] = nil, keep
	}
	return slices.Concat(sections...)
}

func (o *outline) repeatedHeadings() map[string]bool {
	repeated := map[string]bool{}
	for _, side := range o.sides {
		seen := map[string]bool{}
		for _, t := range side.tokens {
			if t.heads() {
				repeated[t.key], seen[t.key] = repeated[t.key] || seen[t.key], true
			}
		}
	}
	return repeated
}
