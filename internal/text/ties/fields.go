// Package ties holds the two fields that say when an entry matters: the files that it is
// about, and the occasion that its writer gave.
//
// The fields "Files:" and "When:" are lines of an entry's Detail. So they count towards no
// identity, and are kept by a daybook that does not know them.
package ties

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
)

// The labels of the two fields.
const (
	FilesLabel = "Files"
	WhenLabel  = "When"
)

// Cut returns the label and the value of a line of detail that is one of the two fields.
func Cut(line string) (label, value string, ok bool) {
	name, value, found := strings.Cut(line, ":")
	for _, label := range [...]string{FilesLabel, WhenLabel} {
		if found && strings.EqualFold(name, label) {
			return label, strings.TrimSpace(value), strings.TrimSpace(value) != ""
		}
	}
	return "", "", false
}

func values(detail, label string) (all []string) {
	for line := range strings.Lines(detail) {
		if have, value, ok := Cut(line); ok && have == label {
			all = append(all, value)
		}
	}
	return all
}

// When returns the occasion on which an entry matters, or "".
func When(e entry.Entry) string { return strings.Join(values(e.Detail, WhenLabel), "; ") }

// Occasion is When, unless that is only a code such as a milestone's, "M001/S04".
func Occasion(e entry.Entry) string {
	when := When(e)
	if !strings.Contains(when, " ") && strings.ContainsAny(when, "0123456789") {
		return ""
	}
	return when
}

// Files returns the paths and globs of an entry's Files field.
func Files(e entry.Entry) (patterns []string) {
	for _, value := range values(e.Detail, FilesLabel) {
		for _, p := range splitList(value) {
			if !slices.Contains(patterns, p) {
				patterns = append(patterns, p)
			}
		}
	}
	return patterns
}

// Patterns returns the one pattern that someone typed, or the several that have commas between them.
func Patterns(typed string) []string {
	if list := splitList(typed); len(list) != 1 {
		return list
	}
	return []string{strings.Trim(typed, ",; ")} // with any brackets, which splitList takes for a remark
}

// splitList parts a list at the commas that are in no braces, brackets or backticks.
func splitList(list string) (items []string) {
	start, depth, quoted := 0, 0, false
	for i, r := range list + "," {
		switch {
		case r == '`':
			quoted = !quoted
		case r == '{' || r == '(':
			depth++
		case r == '}' || r == ')':
			depth--
		case i == len(list) || (r == ',' || r == ';') && depth <= 0 && !quoted:
			items, start = append(items, patternsIn(strings.TrimSpace(list[start:i]))...), i+1
		}
	}
	return items
}

// patternsIn returns what an item has in backticks, or else the item without a remark after it.
func patternsIn(item string) []string {
	if quoted := Spans(item); len(quoted) > 0 {
		return quoted
	}
	item, _, _ = strings.Cut(item, " (")
	if item == "" {
		return nil
	}
	return []string{item}
}

// Spans returns what a text has in backticks.
func Spans(text string) (found []string) {
	parts := strings.Split(text, "`")
	for i := 1; i < len(parts)-1; i += 2 {
		if span := strings.TrimSpace(parts[i]); span != "" {
			found = append(found, span)
		}
	}
	return found
}

// List returns patterns as the value of a Files field. Where markdown would take their
// wildcards for emphasis, they are in backticks.
func List(patterns []string) string {
	plain := strings.Join(patterns, ", ")
	runs := strings.Count(strings.ReplaceAll(plain, "**", "*"), "*")
	if runs <= 1 && !strings.Contains(plain, "__") && slices.Equal(splitList(plain), patterns) {
		return plain
	}
	return "`" + strings.Join(patterns, "`, `") + "`"
}

// Value returns all that a field says, as Set takes it.
func Value(e entry.Entry, label string) string {
	if label == FilesLabel {
		return List(Files(e))
	}
	return When(e)
}

// Set returns an entry's detail with a new value for one field. An empty value removes it.
func Set(e entry.Entry, label, value string) string {
	if Value(e, label) == value {
		return e.Detail
	}
	lines := without(e.Detail, label)
	if value != "" {
		lines = append(lines, label+": "+value)
	}
	return strings.Join(lines, "\n")
}

// Like returns an entry's detail with the two fields as another entry has them.
func Like(e, other entry.Entry) string {
	e.Detail = Set(e, FilesLabel, Value(other, FilesLabel))
	return Set(e, WhenLabel, When(other))
}

// Rest returns an entry's detail without the two fields.
func Rest(detail string) string { return strings.Join(without(detail, FilesLabel, WhenLabel), "\n") }

func without(detail string, labels ...string) []string {
	return slices.DeleteFunc(strings.Split(detail, "\n"), func(line string) bool {
		label, _, ok := Cut(line)
		return line == "" || ok && slices.Contains(labels, label)
	})
}
