// Package redact cleans markdown before it is stored. Package secret knows what a
// secret looks like; this one also finds those that markdown's escapes and line
// breaks hide, and words the warning.
package redact

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/text/markdown"
)

// Line takes secrets out of a name, a subject or a message, without a warning.
func Line(text string) string {
	clean, _ := secret.Redact(text)
	return clean
}

// Markdown takes secrets and private spans out of text, and says so.
func Markdown(text string) (clean string, warnings []string) {
	clean, found := secret.Redact(markdown.Uncoloured(strings.ToValidUTF8(text, "\ufffd")))
	clean, hidden := asRead(clean)
	var rules []string
	for _, f := range slices.Concat(found, hidden) {
		if f.Rule != secret.RulePrivate && !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	if len(rules) > 0 {
		warnings = append(warnings, fmt.Sprintf("redacted what looks like a secret (%s); daybook:allow on the line lets a false alarm through", strings.Join(rules, ", ")))
	}
	if secret.Unclosed(text) && len(found) > 0 {
		warnings = append(warnings, "a <private> is never closed, so all that follows it was dropped")
	}
	return clean, warnings
}

// asRead takes out the secrets that show only once markdown is read: one
// with an escape in it, as in ghp\_…, or one whose label is on the line above.
func asRead(text string) (string, []secret.Finding) {
	var lines []string
	var all []secret.Finding
	scrub := func(read string) (string, bool) {
		clean, found := secret.Redact(read)
		if len(found) == 0 || slices.ContainsFunc(found, func(f secret.Finding) bool { return f.Rule == secret.RulePrivate }) {
			return "", false
		}
		all = append(all, found...)
		return clean, true
	}
	above := ""
	for line := range strings.SplitSeq(text, "\n") {
		lead := line[:max(len(markdown.Marker(line)), len(line)-len(strings.TrimLeft(line, " \t")))]
		if strings.ContainsAny(line, `\*~`) {
			if clean, ok := scrub(markdown.Clean(line[len(lead):])); ok {
				line = lead + clean
			}
		}
		joined, ok := "", false
		if above != "" && strings.TrimSpace(lead) == "" && !markdown.Labelled(line[len(lead):]) {
			joined, ok = scrub(above + " " + line[len(lead):])
		}
		above = strings.TrimRight(line, " \t\r")
		if ok {
			lines[len(lines)-1], above = joined, ""
		} else {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n"), all
}

// Printable drops the control characters that would steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
