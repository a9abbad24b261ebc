package markdown

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
)

// Spell escapes text more and more heavily until readsBack accepts it, and returns
// that form, or else the heaviest. The aim is text that is not taken for a status,
// a date, a number or a placeholder.
func Spell(text string, readsBack func(written string) bool) string {
	text = OneLine(text)
	var written string
	for _, spell := range [...]func(string) string{Sentence, escapeFirstSeparator, escapePunctuation, escapeSymbols} {
		written = spell(text)
		if readsBack(written) {
			break
		}
	}
	return written
}

func escapeFirstSeparator(text string) string {
	s := Escape(text)
	if i := strings.IndexAny(s, ":[(-"); i >= 0 {
		s = s[:i] + `\` + s[i:]
	}
	return escapeBlock(s)
}

func escapePunctuation(text string) string { return escapeBlock(escapeAll(text)) }

// escapeSymbols also writes symbols, and the first and last character, as references.
func escapeSymbols(text string) string {
	var out strings.Builder
	for i, r := range text {
		edge := i == 0 || i+utf8.RuneLen(r) == len(text)
		symbol := unicode.IsSymbol(r) || r == '：'
		if unicode.IsPrint(r) && (edge || symbol) {
			out.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		} else {
			out.WriteString(escapeAll(string(r)))
		}
	}
	return out.String()
}

// spellHead puts e's text between before and after, spelled so that it reads
// back as text and not as a status, a date or a placeholder.
func spellHead(before, after string, shape entry.Shape, e entry.Entry, opts entry.Options) string {
	plainLine, text := before+"x"+after, OneLine(e.Text)
	plain := readHead(plainLine, shape, e.Kind, opts)
	labelMatters := labelChangesReading(shape, e.Kind)
	return before + Spell(text, func(written string) bool {
		line := before + written + after
		h := readHead(line, shape, e.Kind, opts)
		switch {
		case !sameShown(h.Text, text) || !h.sameFacts(plain):
			return false
		case Placeholder(line[h.marker:]) || Template(written):
			return false
		case isStampLine(line) || len(splitBreaks(written+after)) > 1:
			return false
		}
		return !labelMatters || FieldClass(line) == FieldClass(plainLine)
	}) + after
}

// labelChangesReading reports whether an entry whose text starts with a label, such
// as "Why:", would be read as a field of another entry.
func labelChangesReading(shape entry.Shape, kind entry.Kind) bool {
	if shape == entry.Bullet {
		return kind == entry.Decision || kind == entry.Blocker
	}
	return shape != entry.Row
}

func (h *head) sameFacts(other *head) bool {
	return h.Closed == other.Closed && h.Date == other.Date && h.Label == other.Label
}

// spellDetail writes a line that must not read as one of the fields that
// change what an entry says.
func spellDetail(text string) string {
	return Spell(text, func(written string) bool {
		line := "- " + written
		misread := func(f field) bool { return f.hasMeaning() && !isOccasion(f.label.of(line), f.text) }
		return !HasBox(line) && !Annotated(line) && !slices.ContainsFunc(readFields([]string{line}, 0), misread)
	})
}

// spellValue writes the value of a field or a cell.
func spellValue(text string) string {
	text = OneLine(text)
	if emptyCell(text) {
		return strings.NewReplacer("-", `\-`, "—", "&#8212;", "–", "&#8211;").Replace(text)
	}
	if Annotated("x " + text) { // the line would pass for an entry
		return escapeAll(text)
	}
	return Escape(text)
}

// spellParagraph writes the value of a field that has a heading, so that it
// starts no field, entry or footer of its own.
func spellParagraph(text string) string {
	if emptyCell(text) {
		return spellValue(text)
	}
	return Spell(text, func(written string) bool {
		startsEntry := LeadsWithDate(written) || Annotated(written)
		return !startsEntry && FieldClass(written) == "" && !isStampLine(written)
	})
}
