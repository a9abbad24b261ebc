package markdown

import (
	"strings"

	"github.com/daybook/daybook/internal/text/ties"
	"github.com/daybook/daybook/internal/text/vocab"
)

// Substance parts an entry's detail into what was decided, if a field says so, and the rest.
// Each is one line. Statuses, dates, names of people and the fields of package ties are left out.
func Substance(detail string) (decided, rest string) {
	var decision, other []string
	into := &other
	for line := range strings.Lines(ties.Rest(detail)) {
		class, value := labelAndValue(strings.TrimSpace(line))
		switch class {
		case "": // it goes on from the line above
		case vocab.FieldDecision:
			into, line = &decision, value
		case vocab.FieldDate, vocab.FieldUpdated, vocab.FieldStatus, vocab.FieldClosed, vocab.FieldTags, clerical:
			into = &other
			continue
		default:
			into = &other
		}
		*into = append(*into, line)
	}
	return OneLine(strings.Join(decision, " ")), OneLine(strings.Join(other, " "))
}

// clerical is the class of a field that only files an entry, as "Owner" does.
const clerical vocab.Class = "clerical"

// labelAndValue reads a line of detail, whose label has lost its bold and may have a
// remark in brackets: "Decision (2026-07-18): …".
func labelAndValue(line string) (vocab.Class, string) {
	label, value, found := strings.Cut(line, ":")
	label, _, _ = strings.Cut(label, " (")
	switch {
	case !found || len(label) > maxLabelBytes:
		return "", ""
	case vocab.Common.Class(label) == vocab.CommonClerical, label == "Scope" && !strings.Contains(strings.TrimSpace(value), " "):
		return clerical, value
	}
	return vocab.Field.Class(label), value
}
