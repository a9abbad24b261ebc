package protocol

import (
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/sessionlog"
)

func secretless(text string) string {
	clean, _ := secret.Redact(text)
	return clean
}

// Redact takes secrets and private spans out of text, and says so.
func Redact(text string) (clean string, warnings []string) {
	clean, found := secret.Redact(markdown.Uncoloured(strings.ToValidUTF8(text, "\ufffd")))
	clean, hidden := redactAsRead(clean)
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

// redactAsRead takes out the secrets that show only once markdown is read: one
// with an escape in it, as in ghp\_…, or one whose label is on the line above.
func redactAsRead(text string) (string, []secret.Finding) {
	var lines []string
	var all []secret.Finding
	redact := func(read string) (string, bool) {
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
			if clean, ok := redact(markdown.Clean(line[len(lead):])); ok {
				line = lead + clean
			}
		}
		joined, ok := "", false
		if above != "" && strings.TrimSpace(lead) == "" && !markdown.Labelled(line[len(lead):]) {
			joined, ok = redact(above + " " + line[len(lead):])
		}
		if above = strings.TrimRight(line, " \t\r"); ok {
			lines[len(lines)-1], above = joined, ""
		} else {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n"), all
}

// keepMarkers repeats a line's allow marker in each field that needs it, since a
// table row is logged as several lines.
func keepMarkers(h sessionlog.Handoff, text string) {
	lines := strings.Split(text, "\n")
	for _, section := range h.Sections {
		for i, e := range section.Entries {
			section.Entries[i] = memory.Excerpts(e, lines[min(max(e.Line, 1), len(lines))-1])
		}
	}
}
