// Package cue reads signals out of a conversation: frustration, assumptions,
// and the lists that a compaction summary was asked for. Its rules are for
// English, and prefer missing a signal to raising a false one.
package cue

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Bounds on the work for one prompt. People write before and after what they
// paste, so a long prompt is judged by its two ends.
const (
	maxLines = 40 // at each end
	maxLine  = 2000
)

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	logLine = pattern(`^(?:[>$#%+@|{}<\[*=!]|//|--|/\*|\d+[-:/]\d|at \S+ ?\(|File "|E {2}|npm (?:ERR|WARN)|\S+:\d+|` +
		`(?:ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE|FATAL|FAIL(?:ED)?|PANIC|CRITICAL|NOTICE|TODO|FIXME)\b|` +
		`(?i:\w*(?:error|exception|warning)|fatal|panic|hint|remote|usage)(?:\[\w+\])?:)`)
	codeLine = pattern(`[{};]$| (?::=|=|==|=>|\?\?=?) |^\w+=\S|^[\w.]+\(.*\)$`)
	// quotation matches inline code and quoted text, which are not the user's words.
	quotation = pattern("`[^`]*`|\"[^\"]*\"|“[^”]*”")
)

// sentences returns what the user wrote, without what they pasted.
func sentences(prompt string) []string {
	lines := unfenced(prompt)
	if len(lines) > 2*maxLines {
		lines = slices.Delete(lines, maxLines, len(lines)-maxLines)
	}
	var all []string
	for _, line := range lines {
		line = strings.ReplaceAll(unbulleted(line), "’", "'")
		if bare := unquoted(line); !logLine().MatchString(line) && !codeLine().MatchString(bare) {
			all = append(all, split(line)...)
		}
	}
	return all
}

// unfenced returns the lines outside fenced and indented blocks.
func unfenced(text string) []string {
	var lines []string
	fenced := false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case strings.Count(trimmed, "```")%2 == 1 || strings.HasPrefix(trimmed, "~~~"):
			if before, _, found := strings.Cut(trimmed, "```"); found && !fenced && before != "" && len(before) <= maxLine {
				lines = append(lines, before)
			}
			fenced = !fenced
		case fenced, trimmed == "", len(trimmed) > maxLine, line[0] == '\t', strings.HasPrefix(line, "    "):
		default:
			lines = append(lines, trimmed)
		}
	}
	return lines
}

// unbulleted removes a list marker from the start of a trimmed line.
func unbulleted(line string) string {
	marker, rest, _ := strings.Cut(line, " ")
	number := strings.TrimLeft(marker, "0123456789")
	if marker == "-" || marker == "*" || marker == "•" || number != marker && (number == "." || number == ")") {
		return strings.TrimSpace(rest)
	}
	return line
}

// unquoted blanks out quotations, and keeps every other byte in its place.
func unquoted(text string) string {
	return quotation().ReplaceAllStringFunc(text, func(q string) string { return strings.Repeat("_", len(q)) })
}

// split cuts a line after each sentence that ends outside a quotation.
func split(line string) []string {
	var parts []string
	bare, from := unquoted(line), 0
	for i := 1; i < len(bare); i++ {
		abbreviated := strings.HasSuffix(bare[:i], "e.g.") || strings.HasSuffix(bare[:i], "i.e.")
		if bare[i] == ' ' && strings.IndexByte(".!?", bare[i-1]) >= 0 && !abbreviated {
			parts, from = append(parts, strings.TrimSpace(line[from:i])), i
		}
	}
	return append(parts, strings.TrimSpace(line[from:]))
}

// words splits at spaces and trims punctuation, so that MAX_SIZE stays whole.
func words(sentence string) []string {
	var all []string
	for field := range strings.FieldsSeq(sentence) {
		if word := strings.TrimFunc(field, unicode.IsPunct); word != "" {
			all = append(all, word)
		}
	}
	return all
}

// among reports whether word is in list, a string with spaces around each word.
func among(word, list string) bool { return strings.Contains(list, " "+strings.ToLower(word)+" ") }
