package projects

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace/catalog"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Overview is the daily check outside a project.
type Overview struct {
	Date     string   `json:"date"`
	Projects []Status `json:"projects"`
	// Deadlines holds every project's, each with the project's name as its origin.
	Deadlines []report.Deadline `json:"deadlines"`
	// Freshness and StaleItems are about this folder's memory, so they are empty.
	// They keep the keys that the check has inside a project.
	Freshness  []drift.Age        `json:"freshness"`
	StaleItems []report.StaleItem `json:"stale_items"`
	Warnings   []string           `json:"warnings"`

	now time.Time
}

// Today says where each known project stands. It writes nothing.
func Today(ctx context.Context, env store.Env) Overview {
	known, warnings := catalog.Projects(ctx, env)
	o := Overview{Date: env.Today(), Projects: []Status{}, Freshness: []drift.Age{}, StaleItems: []report.StaleItem{}, Warnings: warnings, now: env.Now}
	var work []memory.Entry
	for _, r := range Each(known, func(p catalog.Project) Reading { return Read(ctx, p) }) {
		o.Projects, o.Warnings = append(o.Projects, r.Status), append(o.Warnings, r.Warnings...)
		for _, e := range r.Work {
			e.Origin = r.Name
			work = append(work, e)
		}
	}
	o.Deadlines = report.Deadlines(work, o.Date)
	return o
}

// Print implements page.Result, with one line for each project.
func (o Overview) Print(p *page.Page) {
	defer p.Warn(o.Warnings...)
	if len(o.Projects) == 0 {
		p.Linef("no memory here, and no known projects: run daybook init in one")
		return
	}
	width := func(s Status) int { return utf8.RuneCountInString(s.Name) }
	widest := width(slices.MaxFunc(o.Projects, func(a, b Status) int { return width(a) - width(b) }))
	for _, s := range o.Projects {
		p.Put(page.Bold, s.Name).Put(page.Plain, strings.Repeat(" ", widest-width(s)+2))
		p.Put(styleIf(s.Next == "", page.Dim), cmp.Or(page.Cut(s.Next, 80), "nothing planned"))
		if d := s.Deadline; d != nil {
			due := page.Due(*d.Due, o.now)
			if d.Text != s.Next {
				due = fmt.Sprintf("%s: %s", due, page.Cut(d.Text, 50))
			}
			p.Put(page.Dim, " · ").Put(styleIf(s.Pressing(o.now), page.Red), due)
		}
		if s.OnlyHere() != "" {
			p.Put(page.Dim, " · ").Put(page.Yellow, s.OnlyHere())
		}
		p.End()
	}
}

func styleIf(on bool, style page.Style) page.Style {
	if on {
		return style
	}
	return page.Plain
}
