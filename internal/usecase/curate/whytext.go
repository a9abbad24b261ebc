package curate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/ties"
	"github.com/daybook/daybook/internal/workspace/report"
)

// shownMentions is how many handoffs the text shows: the first, and the latest.
const shownMentions = 6

// Print implements page.Result.
func (r Story) Print(p *page.Page) {
	e := r.Entry
	p.Put(page.Bold, strings.TrimSpace(e.Label+" "+e.Text)).End()
	for _, field := range e.Fields() {
		p.Linef("  %s: %s", field.Name, field.Value)
	}
	if rest := ties.Rest(e.Detail); rest != "" {
		p.Block("  ", rest)
	}
	for _, o := range r.Drift {
		p.Put(page.Yellow, "  may be out of date: "+report.DescribeFate(o)).End()
	}
	p.Put(page.Dim, "  "+e.Place()+" · "+string(e.Kind)+" "+e.ID[:6]+e.Aside(r.now)).End()
	r.printHistory(p)
	r.printKin(p, "REPLACES", r.Replaces)
	r.printKin(p, "REPLACED BY", r.ReplacedBy)
	r.printKin(p, "MAY REPLACE", r.MayReplace)
	r.printKin(p, "MAY BE REPLACED BY", r.MayBeReplacedBy)
	p.Warn(r.Warnings...)
}

func (r Story) printHistory(p *page.Page) {
	if len(r.Mentions) == 0 && r.Commit == nil && len(r.Warnings) > 0 {
		return
	}
	p.Heading("HISTORY", "")
	for i, m := range r.Mentions {
		if hidden := len(r.Mentions) - shownMentions; i == 1 && hidden > 0 {
			p.Linef("  %d more: add --json", hidden)
		} else if i == 0 || i > hidden {
			m.print(p)
		}
	}
	if c := r.Commit; c != nil {
		p.Linef("  %s  committed by %s in %.7s%s: %s", c.Date, c.Author, c.ID, after(", session ", c.Session), c.Subject)
	} else if len(r.Warnings) == 0 {
		p.Linef("  not committed")
	}
	if e := r.Entry; e.Updated != "" && !r.mentioned(e.Updated) {
		p.Linef("  %s  renewed or edited", e.Updated)
	}
}

func (r Story) mentioned(day string) bool {
	return slices.ContainsFunc(r.Mentions, func(m Mention) bool { return m.Time.Format(time.DateOnly) == day })
}

func (m Mention) print(p *page.Page) {
	author, _, _ := strings.Cut(m.Author, " <")
	said := string(m.What) + after(" by ", author) + after(" on ", m.Branch) + after(", session ", m.Session) + after(": ", page.Cut(m.Summary, 100))
	p.Item(m.Time.Format(time.DateOnly)+"  "+said, fmt.Sprintf("(%s:%d)", m.File, m.Line))
}

// after returns a value after its lead, or "" if there is no value.
func after(lead, value string) string {
	if value == "" {
		return ""
	}
	return lead + value
}

func (r Story) printKin(p *page.Page, heading string, kin []report.Entry) {
	if len(kin) > 0 {
		p.Heading(heading, "")
	}
	for _, e := range kin {
		p.Put(page.Dim, "  "+e.ID[:6]+"  ").Put(page.Plain, strings.TrimSpace(e.Label+" "+e.Text)).Put(page.Dim, e.Aside(r.now)).End()
		if e.Why != "" {
			p.Linef("          why: %s", page.Cut(e.Why, 200))
		}
	}
}
