package report

import (
	"fmt"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/textdiff"
)

// Written is what a write did or, in a dry run, would do.
type Written struct {
	Entries  []Changed `json:"entries"`
	Files    []string  `json:"files"`
	Warnings []string  `json:"warnings"`
	DryRun   bool      `json:"dry_run"`
	Diff     string    `json:"diff,omitempty"`

	// Related is set by add, update and end.
	Related []Related `json:"related,omitzero"`
	// Unverified lists the files that did not read back from the disk as written.
	Unverified []string `json:"-"`
}

// Changed is an entry and what became of it.
type Changed struct {
	Outcome memory.Outcome `json:"outcome"`
	Entry
}

// Print implements page.Result.
func (w Written) Print(p *page.Page) {
	p.Diff(w.Diff)
	if w.DryRun && w.Diff == "" {
		p.Linef("nothing would change")
	}
	for _, e := range w.Entries {
		if !w.DryRun {
			p.Put(page.Plain, fmt.Sprintf("%s %s: %s", e.Outcome, e.Kind, page.Cut(e.Text, 100))).Put(page.Dim, " ["+e.ID[:6]+"] "+e.Place()).End()
		}
	}
	PrintRelated(p, w.Related, HowToSettle)
	p.Warn(w.Warnings...)
}

// Diff returns a change as a unified diff, without any secret near it.
func Diff(c store.Change) string {
	was, _, _ := markdown.Decode(c.Old)
	now, _, _ := markdown.Decode(c.New)
	diff, _ := secret.Redact(textdiff.Unified(c.Path, was, now))
	return diff
}

// NothingWritten returns a Written whose lists are empty, not null, in JSON.
func NothingWritten(dryRun bool) Written {
	return Written{Entries: []Changed{}, Files: []string{}, Warnings: []string{}, DryRun: dryRun}
}
