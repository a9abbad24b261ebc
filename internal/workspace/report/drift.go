package report

import (
	"fmt"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/internal/text/page"
)

// DescribeFate says what happened to a path: "api/auth.go was renamed to …".
func DescribeFate(o drift.Outdated) string {
	switch o.Change {
	case drift.Renamed:
		return o.Path + " was renamed to " + o.To
	case drift.Removed:
		return "`" + o.Path + "` is no longer in the code"
	case drift.Deleted:
		return o.Path + " was deleted"
	}
	return fmt.Sprintf("%s has changed since (%s, %s)", o.Path, page.Count(o.Commits, "commit"), page.Count(o.Lines, "line"))
}

// PrintOverlaps lists the files that others have changed too.
func PrintOverlaps(p *page.Page, overlaps []drift.Overlap) {
	const most = 20
	if len(overlaps) > 0 {
		p.Heading("ALSO CHANGED BY OTHERS", "")
	}
	for _, o := range overlaps[:min(len(overlaps), most)] {
		p.Item(fmt.Sprintf("%s on %s: %s", o.File, o.Ref, page.Cut(o.Subject, 72)), fmt.Sprintf("(%s, %.7s)", o.Author, o.Commit))
	}
	if len(overlaps) > most {
		p.Linef("  %d more: daybook drift --json", len(overlaps)-most)
	}
}
