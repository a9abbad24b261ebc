package match

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/text/vocab"
	"github.com/daybook/daybook/internal/text/wording"
)

// maxListBytes bounds how much of a citation is searched for numbers.
const maxListBytes = 4096

// clause is one item of a citation that lists numbers. In "parts of ADR-1 on
// retries (see the notes)" the lead is "parts of", the remark "on retries" and
// the aside "see the notes". A clause with no number has only a lead.
type clause struct {
	lead, remark, aside []string
	number              *namesakes
	// afterAnd is set if "and", not punctuation, joins the clause to the one before.
	afterAnd bool
}

// listed reads a citation as a list of numbers. The list ends at the first number
// that is only mentioned, as D-1 is in "D-2; depends on D-1".
func (c *Catalog) listed(citation string) []reference {
	if vocab.Citation.Leading(citation) == vocab.CitationNone {
		return nil
	}
	var refs []reference
	leadIsPartial := false // "parts of ADR-1 and ADR-2" holds for both
	for _, cl := range c.clauses(citation) {
		switch {
		case cl.number == nil && len(refs) == 0:
			leadIsPartial = leadIsPartial || saysPartly(cl.lead)
		case cl.number == nil:
			if !cl.afterAnd && c.limits(cl.lead, refs[len(refs)-1].namesakes) { // "ADR-1 and ADR-2, in part"
				markPartly(refs)
			}
		case cl.onlyMentions(len(refs) == 0):
			return refs
		default:
			if len(cl.lead) > 0 {
				leadIsPartial = saysPartly(cl.lead)
			}
			limited := c.limits(cl.remark, cl.number) || c.limits(cl.aside, cl.number)
			refs = append(refs, reference{cl.number, leadIsPartial || limited})
			if limited && cl.speaksForAll() {
				markPartly(refs)
			}
		}
	}
	return refs
}

func markPartly(refs []reference) {
	for i := range refs {
		refs[i].partly = true
	}
}

// onlyMentions reports whether the words around the clause's number say that it
// is mentioned, not replaced. The first number of a list may follow
// a description; a later one has to look like a further item.
func (cl clause) onlyMentions(first bool) bool {
	if vocab.Citation.Leading(strings.Join(cl.remark, " ")) == vocab.CitationKept {
		return true
	}
	switch {
	case len(cl.lead) == 0 || introducesItem(cl.lead):
		return false
	case endsInLabel(cl.lead) || endsInRelation(cl.lead):
		return true
	}
	return !first && !cl.afterAnd && !saysPartly(cl.lead)
}

// introducesItem accepts "also", "all of" and "in part:".
func introducesItem(words []string) bool {
	class := phraseClass(words)
	return class == vocab.CitationFiller || class == vocab.CitationAll || class == vocab.CitationPartly
}

func endsInLabel(words []string) bool {
	last := strings.TrimRight(words[len(words)-1], "*_")
	return strings.HasSuffix(last, ":") || strings.HasSuffix(last, "：")
}

func endsInRelation(words []string) bool {
	n := len(words)
	return phraseClass(words[n-1:]) == vocab.CitationRelation || phraseClass(words[max(0, n-2):]) == vocab.CitationRelation
}

// speaksForAll reports whether the clause goes on with a word such as "both".
func (cl clause) speaksForAll() bool {
	startsWithAll := func(words []string) bool { return len(words) > 0 && phraseClass(words[:1]) == vocab.CitationAll }
	return startsWithAll(cl.remark) || startsWithAll(cl.aside)
}

// limits reports whether the words after a number say that only some of its entry
// is replaced. Words that repeat the entry's title, such as "spare parts", do not.
func (c *Catalog) limits(words []string, number *namesakes) bool {
	if !saysPartly(words) {
		return false
	}
	said := wording.Words(strings.Join(words, " "))
	repeatsTitle := strings.Contains(said, " ") && wording.HasPhrase(c.entries[number.positions[0]].Text, said)
	return !repeatsTitle
}

// saysPartly reports whether words hold a phrase such as "in part". A word such
// as "partial" counts only where it describes no other: not in "partial indexes".
func saysPartly(words []string) bool {
	for i, word := range words {
		class := vocab.Citation.Class(word)
		pair := phraseClass(words[i:min(i+2, len(words))])
		if class == vocab.CitationPartly || pair == vocab.CitationPartly || strings.HasPrefix(word, "§") {
			return true
		}
		if class == vocab.CitationPart && !runsOn(words[i:]) {
			return true
		}
	}
	return false
}

// runsOn reports whether another word follows the first, with no punctuation between.
func runsOn(words []string) bool {
	last, _ := utf8.DecodeLastRuneInString(words[0])
	return len(words) > 1 && unicode.IsLetter(last) && startsWithLetter(words[1])
}

func startsWithLetter(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first)
}

func phraseClass(words []string) vocab.Class { return vocab.Citation.Class(strings.Join(words, " ")) }

// clauses cuts a citation at its separators. It stops at a number that follows
// another after some words and no separator, as in "ADR-2 because ADR-1 failed".
func (c *Catalog) clauses(citation string) []clause {
	words := citationWords(citation)
	all := []clause{{}}
	for len(words) > 0 {
		cl, word := &all[len(all)-1], words[0]
		number, used := c.numberAt(words)
		switch {
		case word == "(" && cl.number != nil && !opensWithAnd(words[1:]):
			used = bracketLen(words)
			cl.aside = append(cl.aside, words[1:used]...)
		case word == "(" || word == ")": // "the queue (ADR-1)" reads as if it had no brackets
		case word == "," || isAnd(word):
			all = append(all, clause{afterAnd: word != ","})
		case number == nil && cl.number == nil:
			cl.lead = append(cl.lead, word)
		case number == nil:
			cl.remark = append(cl.remark, word)
		case cl.number == nil:
			cl.number = number
		case len(cl.remark) == 0:
			all = append(all, clause{number: number})
		default:
			return all
		}
		words = words[used:]
	}
	return all
}

// numberAt reads the number that words start with, such as "ADR-7" or "Decision
// 7", if exactly one entry has it. used is 1 if there is none.
func (c *Catalog) numberAt(words []string) (number *namesakes, used int) {
	if !startsWithLetter(strings.TrimLeft(words[0], "`*_\"'")) {
		return nil, 1
	}
	for n := 1; n <= min(2, len(words)); n++ {
		group := c.byName[wording.Words(strings.Join(words[:n], " "))]
		if group != nil && group.numbered && len(group.positions) == 1 {
			return group, n
		}
	}
	return nil, 1
}

func isAnd(word string) bool {
	return word == "&" || word == "+" || vocab.Citation.Class(word) == vocab.CitationAnd
}

func opensWithAnd(words []string) bool { return len(words) > 0 && isAnd(words[0]) }

// bracketLen counts the words up to and including the bracket that closes the first.
func bracketLen(words []string) int {
	depth := 0
	for i, word := range words {
		switch word {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return len(words)
}

// citationWords splits a citation into words. Brackets and full stops are words
// of their own, every separator becomes ",", and the targets of links are dropped.
func citationWords(citation string) []string {
	citation = citation[:min(len(citation), maxListBytes)]
	if strings.Contains(citation, "](") {
		citation = linkTarget().ReplaceAllString(citation, "]")
	}
	return strings.Fields(punctuationSpacer().Replace(citation))
}

var linkTarget = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\]\([^()\s]*\)`) })

var punctuationSpacer = sync.OnceValue(func() *strings.Replacer {
	pairs := []string{"(", " ( ", "（", " ( ", ")", " ) ", "）", " ) ", "[", " ", "]", " ", ". ", " . "}
	for _, separator := range []string{",", ";", "|", "·", "•", " / ", "、", "，", "；", "<br>", "<br/>", "<br />"} {
		pairs = append(pairs, separator, " , ")
	}
	return strings.NewReplacer(pairs...)
})
