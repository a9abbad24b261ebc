package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/vocab"
)

// Draft reads text that someone typed for a new entry. Only a checkbox and
// trailing tags and dates are taken off; the rest is the text, as it is.
func Draft(text string, kind entry.Kind, opts entry.Options) entry.Entry {
	h := &head{line: OneLine(text), opts: opts, draft: true}
	h.Kind = kind
	h.readMarker(entry.Plain)
	if h.marker == len(h.line) { // a checkbox alone is the text
		h.marker = 0
	}
	h.read()
	return entry.Entry{Kind: kind, Text: h.Text, Tags: h.Tags, Due: h.Due, Expires: h.Expires, Pinned: h.Pinned}
}

// DraftBullet reads a list item that someone typed for a new entry: see Draft.
// Its other lines become fields where they are labelled, and detail otherwise.
func DraftBullet(lines []string, kind entry.Kind, opts entry.Options) entry.Entry {
	n := wrappedLen(lines)
	e := Draft(strings.Join(lines[:n], " ")[markerLen(lines[0]):], kind, opts)
	texts := map[vocab.Class][]string{}
	inField := make([]bool, len(lines))
	for _, f := range readFields(lines, n) {
		if f.class == vocab.FieldContext {
			f.class = vocab.FieldWhy
		}
		known := textField(&e, f.class) != nil
		if known && !Nothing(f.text) {
			texts[f.class] = append(texts[f.class], OneLine(f.text))
		} else if slices.Contains([]vocab.Class{vocab.FieldDue, vocab.FieldExpires, vocab.FieldTags, vocab.FieldSupersedes}, f.class) {
			known = applyField(&e, f.class, f.text, opts)
		}
		for i := f.start; i < f.end; i++ {
			inField[i] = known && f.from == 0
		}
	}
	for class, all := range texts {
		*textField(&e, class) = strings.Join(all, "; ")
	}
	var detail []string
	for i := n; i < len(lines); i++ {
		line := OneLine(lines[i][markerLen(lines[i]):])
		if line == "" || inField[i] {
			continue
		}
		if tie, end := tieAt(lines, i); end > 0 {
			line, i = Clean(tie), end-1
		}
		detail = append(detail, line)
	}
	e.Detail = strings.Join(detail, "\n")
	return e
}
