// Package digest sums up a day or a week of one project or of all, as markdown,
// a web page or an email. Stored text stays text in each of them.
package digest

import (
	"context"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/projects"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/catalog"
)

// Format is how a digest is written.
type Format string

// The formats.
const (
	Markdown Format = "markdown"
	HTML     Format = "html"
	Email    Format = "email"
)

// Period is how far back a digest goes. It appears in JSON.
type Period string

// The periods.
const (
	Daily  Period = "daily"
	Weekly Period = "weekly"
	// Custom runs from the start of a day that was asked for.
	Custom Period = "custom"
)

// dormantDays is how long a project can rest before it counts as dormant.
const dormantDays = 14

// maxBars is the most days that the chart shows.
const maxBars = 21

// Request says what to sum up, and how to write it.
type Request struct {
	Daily, AllProjects bool
	Format             Format
	// Since, unless it is "", is the first day to cover.
	Since string
	// Author, unless it is "", keeps only the work of people with that in their name or email, or "me".
	Author string
	// To and From are an email's addresses. They default to git's user.email.
	To   []string
	From string
}

// Digest is what happened in a period that ends now, so that digests at a fixed
// hour leave no gap.
type Digest struct {
	Period Period    `json:"period"`
	From   time.Time `json:"from"`
	To     time.Time `json:"to"`
	Author string    `json:"author,omitempty"`
	// Activity is the period's, and Before that of the period before it.
	Activity Activity  `json:"activity"`
	Before   Activity  `json:"before"`
	Days     []Day     `json:"days"`
	Projects []Project `json:"projects"`
	Warnings []string  `json:"warnings"`

	format  Format
	address envelope
}

// Activity counts sessions, and the commits that are not daybook's own.
type Activity struct {
	Sessions int `json:"sessions"`
	Commits  int `json:"commits"`
}

// Day is one bar of the chart: its sessions and commits within the period, and earlier.
type Day struct {
	Date    string `json:"date"`
	Within  int    `json:"within"`
	Earlier int    `json:"earlier"`
}

// Make reads the project or, outside one or on request, every known project.
func Make(ctx context.Context, ws *workspace.Workspace, req Request) (d Digest, err error) {
	if !slices.Contains([]Format{Markdown, HTML, Email}, req.Format) {
		return d, fault.Misuse("it is markdown, html or email", "%q is not a format", req.Format)
	}
	if req.Format != Email && (len(req.To) > 0 || req.From != "") {
		return d, fault.Misuse("add --format email", "--to and --from are for an email")
	}
	d = Digest{Period: Weekly, From: ws.Now.AddDate(0, 0, -7), To: ws.Now, Projects: []Project{}, Author: req.Author, Warnings: []string{}, format: req.Format}
	before, bars := ws.Now.AddDate(0, 0, -14), 15
	if req.Daily {
		d.Period, d.From, before, bars = Daily, ws.Now.AddDate(0, 0, -1), ws.Now.AddDate(0, 0, -2), 8
	}
	if req.Since > ws.Today() {
		return d, fault.Misuse("give a day that has begun, such as monday or 7d", "%s is in the future", req.Since)
	}
	if req.Since != "" {
		midnight, _ := time.ParseInLocation(time.DateOnly, req.Since, ws.Now.Location())
		d.Period, d.From, before = Custom, midnight, midnight.Add(-ws.Now.Sub(midnight))
		bars = min(2*dates.Between(req.Since, ws.Today())+2, maxBars)
	}
	var known []catalog.Project
	if req.AllProjects || !ws.IsProject() {
		known, d.Warnings = catalog.Projects(ctx, ws.Env)
	} else {
		known = append(known, catalog.Of(ctx, ws))
	}
	if req.Format == Email {
		d.address, err = address(ctx, ws, known, req)
		if err != nil {
			return d, err
		}
	}
	for i := range bars {
		d.Days = append(d.Days, Day{Date: dates.Add(ws.Today(), i+1-bars)})
	}
	wanted := scope{from: d.From, inclusive: d.Period == Custom, first: min(d.Days[0].Date, dates.Day(before, ws.Now)), author: req.Author}
	for _, p := range projects.Each(known, func(p catalog.Project) Project { return read(ctx, p, wanted) }) {
		d.Projects, d.Warnings = append(d.Projects, p), append(d.Warnings, p.Warnings...)
		d.count(p.sessions, before, &d.Activity.Sessions, &d.Before.Sessions)
		d.count(p.commits, before, &d.Activity.Commits, &d.Before.Commits)
	}
	return d, nil
}

// count adds moments to the chart, and to the total of the period that each is in.
func (d *Digest) count(moments []time.Time, before time.Time, within, earlier *int) {
	for _, at := range moments {
		bar := &Day{} // a long period starts before the chart does
		if i := dates.Between(d.Days[0].Date, dates.Day(at, d.To)); i >= 0 && i < len(d.Days) {
			bar = &d.Days[i]
		}
		switch {
		case at.After(d.To):
		case at.After(d.From) || d.Period == Custom && at.Equal(d.From):
			bar.Within++
			*within++
		default:
			bar.Earlier++
			if at.After(before) {
				*earlier++
			}
		}
	}
}

// Print implements page.Result.
func (d Digest) Print(p *page.Page) {
	switch d.format {
	case HTML:
		p.Block("", d.html())
	case Email:
		p.Block("", d.email())
	default:
		p.Block("", d.text(inMarkdown()))
	}
}
