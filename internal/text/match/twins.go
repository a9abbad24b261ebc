package match

import (
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/wording"
)

// Twins returns the ids of the entries that share their identity with another in a document.
// Which of them has the plain id depends on the others, so none can be left out of a parse.
func Twins(doc entry.Document) map[string]bool {
	twins := map[string]bool{}
	for _, s := range doc.Spans {
		if s.Entry == nil {
			continue
		}
		if id := wording.Hash(s.Entry.Key()); id != s.Entry.ID {
			twins[id], twins[s.Entry.ID] = true, true
		}
	}
	return twins
}
