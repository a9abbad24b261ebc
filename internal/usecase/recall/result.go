package recall

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Result is an entry, or a line of a log, that a search found. Its Origin is
// "personal" or a branch's name if it is not from this checkout.
type Result struct {
	report.Entry
	// Score orders the results of one search, and means nothing across searches.
	Score float64 `json:"score"`
	// Section is the heading above a line of a log, or who spoke in a transcript.
	Section string `json:"section,omitempty"`
	// Project is set when several projects are searched.
	Project string `json:"project,omitempty"`
	// Drift lists the paths and names of code that it has and that have changed since.
	Drift     []drift.Outdated `json:"drift,omitempty"`
	Successor *Successor       `json:"successor,omitempty"`

	source memory.Entry
	store  *workspace.Workspace
}

// Place returns "file:line", after the result's project and origin.
func (r Result) Place() string {
	if r.Kind == Commit {
		return labelled("commit "+r.ID[:7], r.Project)
	}
	return labelled(r.Entry.Place(), r.Project)
}

func (r Result) isEntry() bool {
	return r.Kind == entry.Task || slices.Contains(entry.Writable(), r.Kind)
}

// identity is shared by results that say the same thing.
func (r Result) identity() string {
	if r.isEntry() {
		return labelled(r.ID, r.Project, r.Origin)
	}
	return labelled(wording.Words(r.Text+" "+r.Why+" "+r.Rejected+" "+r.Detail), r.Project)
}

// Correction is a word that memory lacks, and the one searched in its place.
type Correction struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Recalled is the answer to a Request.
type Recalled struct {
	Query string `json:"query"`
	// Mode is how the results were ranked: Words, Meaning or Both.
	Mode        Mode         `json:"mode"`
	Results     []Result     `json:"results"`
	Corrections []Correction `json:"corrections"`
	DeadEnds    []DeadEnd    `json:"dead_ends"`
	// Commits holds the few whose messages match well.
	Commits []Result `json:"commits"`
	// Closed counts the closed entries that match well and were left out.
	Closed int `json:"closed_matches"`
	// Warnings has a line for each dead end, and then for anything that went wrong.
	Warnings []string `json:"warnings"`

	now time.Time
}

// Print implements page.Result.
func (r Recalled) Print(p *page.Page) {
	for _, c := range r.Corrections {
		p.Put(page.Dim, fmt.Sprintf("searched for %q in place of %q", c.To, c.From)).End()
	}
	p.Warn(r.Warnings...)
	for _, result := range r.Results {
		result.print(p, r.now)
	}
	if len(r.Commits) > 0 {
		p.Heading("IN GIT HISTORY", "")
	}
	for _, c := range r.Commits {
		p.Item(page.Cut(c.Text, 120), "("+c.ID[:7]+", "+*c.Date+")")
		if c.Detail != "" {
			p.Linef("    %s", page.Cut(c.Detail, 300))
		}
	}
	if len(r.Results)+len(r.Commits) == 0 {
		p.Linef("nothing found")
	}
	if r.Closed > 0 {
		p.Put(page.Dim, fmt.Sprintf("%d closed or replaced: add --all", r.Closed)).End()
	}
}

func (r Result) print(p *page.Page, now time.Time) {
	what := string(r.Kind)
	if r.isEntry() {
		what += " " + r.ID[:min(len(r.ID), 6)]
	} else if r.Section != "" {
		what += ", " + r.Section
	}
	p.Put(page.Plain, strings.TrimSpace(r.Label+" "+page.Cut(r.Text, 400))).End()
	decided, rest := markdown.Substance(r.Detail)
	fields := slices.Concat([]report.Field{{Name: "decided", Value: decided}}, r.Fields(), []report.Field{{Name: "replaces", Value: strings.Join(r.Supersedes, "; ")}})
	for _, field := range fields {
		if field.Value != "" {
			p.Linef("  %s: %s", field.Name, page.Cut(field.Value, 200))
		}
	}
	if rest != "" {
		p.Linef("  %s", page.Cut(rest, 200))
	}
	if by := r.Successor; by != nil {
		p.Put(page.Yellow, fmt.Sprintf("  may be replaced by the later decision %.6s: %s", by.ID, page.Cut(by.Text, 200))).End()
	}
	for _, o := range r.Drift {
		p.Put(page.Yellow, "  may be out of date: "+report.DescribeFate(o)).End()
	}
	p.Put(page.Dim, "  "+r.Place()+" · "+what+r.Aside(now)).End()
}
