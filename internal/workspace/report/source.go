package report

import (
	"fmt"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/source"
	"github.com/daybook/daybook/internal/text/page"
)

// Source is a file or folder of another convention that daybook reads.
type Source struct {
	Convention source.Convention `json:"convention"`
	Path       string            `json:"path"`
	Entries    int               `json:"entries"`
	// Pages counts the files that are only text for recall.
	Pages int `json:"pages,omitempty"`
	// Written is set if daybook writes to it.
	Written bool `json:"written,omitempty"`
}

// SourceOf sums up a source. A rejected decision counts once, although it is a dead end too.
func SourceOf(s source.Source, c source.Contents) Source {
	found := Source{Convention: s.Convention, Path: s.Path, Written: s.Adopted}
	for _, e := range c.Entries {
		if e.Kind != entry.Skip {
			found.Entries++
		}
	}
	if s.Form == source.Prose {
		found.Pages = len(s.Files)
	}
	return found
}

// String returns "docs/adr (adr, 12 entries)".
func (s Source) String() string {
	switch {
	case s.Pages > 0:
		return fmt.Sprintf("%s (%s, %s)", s.Path, s.Convention, page.Count(s.Pages, "page"))
	case s.Entries > 0:
		return fmt.Sprintf("%s (%s, %s)", s.Path, s.Convention, page.Count(s.Entries, "entry"))
	}
	return fmt.Sprintf("%s (%s)", s.Path, s.Convention)
}

// DescribeSources names the sources in one line.
func DescribeSources(sources []Source) string {
	names := make([]string, len(sources))
	for i, s := range sources {
		names[i] = s.String()
	}
	return page.Some(names, 6)
}
