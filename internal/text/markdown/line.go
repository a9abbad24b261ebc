package markdown

import (
	"strings"

	"github.com/daybook/daybook/internal/text/dates"
)

// Indent returns the width of a line's indentation, with tab stops of four.
func Indent(line string) int {
	width := 0
	for i := range skipBlanks(line, 0) {
		width++
		if line[i] == '\t' {
			width = (width + 3) / 4 * 4
		}
	}
	return width
}

// Marker returns a line's list marker with the space around it, or "".
func Marker(line string) string { return line[:markerLen(line)] }

// Numbered reports whether a line starts an item of a numbered list.
func Numbered(line string) bool { return strings.ContainsAny(Marker(line), ".)") }

// markerLen returns the length of a line's indentation, list marker and the
// spaces after it, or 0 if it starts no list item.
func markerLen(line string) int {
	start := skipBlanks(line, 0)
	end := start
	for end < len(line) && isDigit(line[end]) {
		end++
	}
	if end == len(line) {
		return 0
	}
	switch digits := end - start; {
	case digits == 0 && isBullet(line[end]):
		end++
	case digits > 0 && digits < 10 && endsNumber(line[end]):
		end++
	case strings.HasPrefix(line[start:], "•"):
		end += len("•")
	default:
		return 0
	}
	if text := skipBlanks(line, end); text > end || end == len(line) {
		return text
	}
	return 0
}

func isBullet(b byte) bool { return b == '-' || b == '*' || b == '+' }

func endsNumber(b byte) bool { return b == '.' || b == ')' }

// HasBox reports whether a line is a list item with a checkbox.
func HasBox(line string) bool {
	at := markerLen(line)
	return at > 0 && startsWithBox(line[at:])
}

// startsWithBox reports whether s starts with a checkbox, in any of Obsidian's states.
func startsWithBox(s string) bool {
	if len(s) < 3 || s[0] != '[' || s[2] != ']' {
		return false
	}
	return strings.IndexByte(" xX-/~>!?", s[1]) >= 0 && (len(s) == 3 || isSpace(s[3]))
}

// ticked reports whether the character in a checkbox says done or cancelled.
func ticked(b byte) bool { return b == 'x' || b == 'X' || b == '-' }

// IsRule reports whether line is a thematic break such as ---.
func IsRule(line string) bool {
	line = strings.TrimSpace(line)
	if len(line) < 3 || strings.IndexByte("-*_", line[0]) < 0 {
		return false
	}
	return strings.Trim(line, line[:1]+" ") == "" && strings.Count(line, line[:1]) >= 3
}

// isFence reports whether a line, without its indentation, opens or closes a code block.
func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// LeadsWithDate reports whether a line starts with a full date, bare, in
// brackets or in bold.
func LeadsWithDate(line string) bool {
	d, ok := dates.Prefix(strings.TrimLeft(line, "[* "))
	return ok && !d.Loose
}

// LeadsWithBracketedDate reports whether a line starts as "[2026-03-01] …" does.
func LeadsWithBracketedDate(line string) bool {
	return strings.HasPrefix(line, "[") && LeadsWithDate(line)
}
