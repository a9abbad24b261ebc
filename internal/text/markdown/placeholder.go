package markdown

import (
	"strings"

	"github.com/daybook/daybook/internal/text/vocab"
)

// Placeholder reports whether a line only stands in for an entry: "- None",
// "[Your top priority]", "{{TITLE}}", a lone bullet.
func Placeholder(line string) bool {
	s := bareText(line)
	if isComment(s) || Template(s) {
		return true
	}
	return Nothing(s) || allClear(s)
}

func isComment(s string) bool {
	return strings.HasPrefix(s, "<!--") && strings.Index(s, "-->") == len(s)-3
}

func bareText(line string) string {
	s := strings.TrimSpace(line[markerLen(line):])
	if len(s) >= 3 && s[0] == '[' && s[2] == ']' {
		s = s[3:]
	}
	return strings.TrimLeft(s, "*_ \t")
}

// escaped reports whether text has an escape. daybook escapes real text that would
// otherwise pass for a placeholder, a label or a status.
func escaped(s string) bool { return strings.Contains(s, `\`) || strings.Contains(s, "&#") }

// allClear reports whether text says that there is nothing, and then only
// remarks on that: "None — all clear since Monday".
func allClear(s string) bool {
	if len(s) > 200 || !startsWithNegation(s) {
		return false
	}
	if escaped(s) || Annotated(s) { // daybook wrote it as an entry
		return false
	}
	for _, sep := range [...]string{" — ", " – ", " - ", ". ", "; ", " (", "! ", ".* ", ".** ", "._ ", " as of ", " since "} {
		if first, _, ok := strings.Cut(s, sep); ok && len(first) > 2 && Nothing(first) {
			return true
		}
	}
	return false
}

func startsWithNegation(s string) bool {
	s = strings.TrimLeft(s[iconLen(s):], "*_( ")
	word := s[:wordLen(s)]
	class := vocab.Empty.Class(word)
	return class == vocab.EmptyNegation || class == vocab.EmptyPreamble || strings.EqualFold(word, "currently")
}

// Nothing reports whether a line says only that there is nothing to say.
func Nothing(line string) bool {
	s := strings.TrimRight(bareText(line), "*_")
	switch {
	case len(s) > 60 || escaped(s):
		return false
	case strings.Trim(s, "-—–.…|") == "":
		return true
	case !startsWithNegation(s):
		return vocab.Empty.Class(s) == vocab.EmptyNone
	}
	negated := false
	for word := range strings.FieldsSeq(vocab.Fold(s)) {
		class := vocab.Empty.Class(word)
		if class == "" {
			return vocab.Empty.Class(s) == vocab.EmptyNone
		}
		negated = negated || class == vocab.EmptyNegation
	}
	return negated
}

// Template reports whether text is a form to fill in: it has a blank for its
// date or number, or nothing but blanks.
func Template(s string) bool {
	start := strings.TrimLeft(s[:min(len(s), 24)], "#*[{( ")
	if strings.HasPrefix(start, blankDay) || strings.HasPrefix(start, "DATE]") {
		return true
	}
	if number, ok := strings.CutPrefix(start[wordLen(start):], "-"); ok {
		for _, blank := range [...]string{"NNN", "XXX", "{", "[N", "[X"} {
			if strings.HasPrefix(number, blank) {
				return true
			}
		}
	}
	return onlyBlanks(s)
}

// onlyBlanks reports whether s has only blanks such as [title], {{name}} or <date>.
func onlyBlanks(s string) bool {
	for blanks := 0; ; blanks++ {
		s = strings.TrimLeft(s, " *_:,.-—–()")
		if s == "" {
			return blanks > 0
		}
		kind := strings.IndexByte("[{<", s[0])
		if kind < 0 {
			return false
		}
		closer := "]}>"[kind : kind+1]
		end := strings.Index(s, closer)
		if end < 0 || !isBlank(s, end) {
			return false
		}
		s = strings.TrimLeft(s[end:], closer)
	}
}

// isBlank reports whether the brackets that open s and close at end are a blank to
// fill in, and not a comparison, a link or a date.
func isBlank(s string, end int) bool {
	if s[0] == '<' && strings.Contains(s[1:end], "<") {
		return false
	}
	bareLink := strings.HasPrefix(s, "[[") || strings.HasPrefix(s, "<http")
	linkText := strings.HasPrefix(s[end:], "](") || strings.HasPrefix(s[end:], "][")
	return !bareLink && !linkText && !LeadsWithDate(s)
}

// Unfilled reports whether a line is a label and a blank, as "Last updated: [DATE]" is.
func Unfilled(line string) bool {
	label, value, found := strings.Cut(line, ":")
	return found && len(label) < maxLabelBytes && onlyBlanks(value)
}
