package markdown

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/vocab"
)

// Spell returns the first way of writing text in a line that reads accepts.
func Spell(text string, reads func(written string) bool) string {
	var written string
	for _, spell := range spellings(text) {
		if written = spell(); reads(written) {
			break
		}
	}
	return written
}

// spellings returns ever more guarded ways to write text as an entry's first
// line. A writer takes the first that reads back as text, and not as a status,
// a date, a number or a placeholder.
func spellings(text string) []func() string {
	text = OneLine(text)
	return []func() string{
		func() string { return escapeBlock(Escape(text)) },
		func() string {
			s := Escape(text)
			if i := strings.IndexAny(s, ":[(-"); i >= 0 {
				s = s[:i] + `\` + s[i:]
			}
			return escapeBlock(s)
		},
		func() string { return escapeBlock(escapeAll(text)) },
		func() string {
			var out strings.Builder
			for i, r := range text {
				edge := i == 0 || i+utf8.RuneLen(r) == len(text)
				if unicode.IsPrint(r) && (edge || unicode.IsSymbol(r) || r == '：') {
					out.WriteString("&#" + strconv.Itoa(int(r)) + ";")
				} else {
					out.WriteString(escapeAll(string(r)))
				}
			}
			return out.String()
		},
	}
}

// spellHead puts e's text between before and after, spelled so that it reads
// back as text and not as a status, a date or a placeholder.
func spellHead(before, after string, shape entry.Shape, e entry.Entry, opts entry.Options) string {
	plainLine, text := before+"x"+after, OneLine(e.Text)
	plain := readHead(plainLine, shape, e.Kind, opts)
	// A label matters where a reader would take it for a field of something else.
	labelMatters := shape != entry.Row && (shape != entry.Bullet || e.Kind == entry.Decision || e.Kind == entry.Blocker)
	return before + Spell(text, func(written string) bool {
		line := before + written + after
		h := readHead(line, shape, e.Kind, opts)
		intact := same(h.Text, text) && h.Closed == plain.Closed && h.Date == plain.Date && h.Label == plain.Label
		otherwise := Placeholder(line[h.marker:]) || Template(written) || isStampLine(line) || len(splitBreaks(written+after)) > 1
		return intact && !otherwise && (!labelMatters || FieldClass(line) == FieldClass(plainLine))
	}) + after
}

// spellDetail writes a line that must not read as one of the fields that
// change what an entry says.
func spellDetail(text string) string {
	return Spell(text, func(written string) bool {
		line := "- " + written
		return !HasBox(line) && !Annotated(line) && !slices.ContainsFunc(readFields([]string{line}, 0), func(f field) bool { return f.class != "" && f.class != vocab.FieldOther })
	})
}

// spellValue writes the value of a field or a cell.
func spellValue(text string) string {
	if text = OneLine(text); emptyCell(text) {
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
		return FieldClass(written) == "" && !LeadsWithDate(written) && !isStampLine(written) && !Annotated(written)
	})
}
