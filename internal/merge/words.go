package merge

import (
	"slices"
	"strings"
	"unicode"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
	"github.com/daybook/daybook/internal/text/wording"
)

// spelled returns the words of a text, tags included.
func spelled(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return !strings.ContainsRune("-*_: \t", r) }) {
		return ""
	}
	return wording.Words(strings.ReplaceAll(text, "#", "# "))
}

// unformatted returns a line of prose without what a formatter changes: spacing,
// emphasis, escapes, the bullet and a table's padding.
func unformatted(line string) string {
	line = strings.TrimSpace(line)
	switch marker := markdown.Marker(line); {
	case markdown.IsDelimiter(line):
		return strings.Repeat("|-", len(markdown.Header(line)))
	case marker != "" && !markdown.Numbered(line):
		line = "- " + line[len(marker):]
	}
	line = strings.Map(func(r rune) rune {
		if r == '*' || r == '_' || r == '\\' {
			return -1
		}
		return r
	}, strings.ReplaceAll(line, "|", " | "))
	return strings.Join(strings.Fields(line), " ")
}

func wordsOf(texts ...string) map[string]bool {
	set := map[string]bool{}
	for _, text := range texts {
		for word := range strings.FieldsSeq(spelled(text)) {
			set[word] = true
		}
	}
	return set
}

// keepsWords reports whether a result has every word that either side added,
// apart from dates, statuses and a wording that the other side has edited since.
// It is the last guard against a rule that misreads an entry.
func (markdownForm) keepsWords(base, a, b *token, result ...*token) bool {
	var texts []string
	for _, t := range append(slices.Clip(result), base) {
		if t != nil {
			texts = append(texts, t.text)
		}
	}
	for _, p := range [][2]*entry.Entry{{a.entry, b.entry}, {b.entry, a.entry}} {
		texts = append(texts, p[0].Conflict, strings.Join(slices.DeleteFunc(slices.Clone(p[0].Was), notID), " "))
		if edits(*p[1], *p[0]) {
			texts = append(texts, p[0].Text)
		}
	}
	have := wordsOf(texts...)
	for word := range wordsOf(a.text, b.text) {
		if !have[word] && !bookkeeping(word) {
			return false
		}
	}
	return true
}

func notID(word string) bool { return strings.Trim(word, "0123456789abcdef") != "" }

// bookkeeping reports whether a word is one of those that record an entry's state.
func bookkeeping(word string) bool {
	return !strings.ContainsFunc(word, unicode.IsLetter) ||
		slices.Contains([]string{"was", "reclosed", "conflict", "priority", "x", "br", "in", "progress"}, word) ||
		slices.ContainsFunc([]vocab.Group{vocab.Mark, vocab.Status, vocab.Month, vocab.Field}, func(g vocab.Group) bool { return g.Class(word) != "" })
}
