package session

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace/report"
)

// maxShown is how many items of one list the daily check prints.
const maxShown = 15

// Print implements page.Result. When all is clean it says so in one line.
func (r Checked) Print(p *page.Page) {
	p.Diff(r.Diff)
	defer p.Warn(r.Warnings...)
	activity := fmt.Sprintf("%s and %s since %s", page.Count(r.Commits, "commit"), page.Count(r.Sessions, "session"), page.Day(r.Since, r.now))
	stale := r.staleFiles()
	if len(r.Deadlines)+len(stale)+len(r.StaleItems)+len(r.Gaps)+len(r.Reversals)+len(r.Unread)+r.Inbox == 0 {
		p.Linef("%s: all clean; %s", r.now.Format("Mon 2006-01-02"), activity)
		return
	}
	last := "first check"
	if r.LastHeartbeat != nil {
		last = "last check " + page.Day(*r.LastHeartbeat, r.now)
	}
	p.Put(page.Bold, "daybook · "+r.now.Format("Mon 2006-01-02")+" · "+last+" · "+activity).End()
	printList(p, "DEADLINES", "", r.Deadlines, func(d report.Deadline) (string, string) {
		when := "urgent"
		if d.Due != nil {
			when = page.Due(*d.Due, r.now)
		}
		return d.Text, "(" + when + ") " + d.Place()
	})
	onlyOld := slices.DeleteFunc(slices.Clone(r.StaleItems), func(item report.StaleItem) bool {
		return slices.ContainsFunc(r.Gaps, func(g Gap) bool { return g.ID == item.ID })
	})
	printList(p, "STALE THREADS", "  close ID if done; dismiss ID to keep it", onlyOld, func(item report.StaleItem) (string, string) {
		return item.Text, fmt.Sprintf("(%s, still open?) [%.6s]", page.Count(item.Days, "day"), item.ID)
	})
	printList(p, "GAPS", "  accept ID records one; dismiss ID drops it", r.Gaps, func(g Gap) (string, string) {
		if g.Kind == Undecided {
			return fmt.Sprintf("%.7s reads like a decision: %s", g.Commit, g.Subject), fmt.Sprintf("[%.6s]", g.Proposal)
		}
		return fmt.Sprintf("%.7s %q may finish: %s", g.Commit, page.Cut(g.Subject, 60), g.Text), fmt.Sprintf("[%.6s]", g.ID)
	})
	printList(p, "CHANGES OF MIND", "  accept ID links the two; dismiss ID keeps both", r.Reversals, func(c Reversal) (string, string) {
		return fmt.Sprintf("\"%s\" may replace: %s", page.Cut(c.ByText, 80), c.Text), fmt.Sprintf("[%.6s]", c.Proposal)
	})
	var ages, unread []string
	for _, f := range stale {
		ages = append(ages, path.Base(f.File)+", "+page.Count(f.Days, "day"))
	}
	for _, u := range r.Unread {
		unread = append(unread, fmt.Sprintf("%s:%d", u.File, u.Line))
	}
	if len(ages) > 0 {
		p.Heading("STALE", "  "+strings.Join(ages, "; "))
	}
	if r.Inbox > 0 {
		p.Heading("INBOX", "  "+page.Count(r.Inbox, "item"))
	}
	if len(unread) > 0 {
		p.Heading("UNREAD", "  "+page.Some(unread, 5)+": daybook list says why")
	}
}

func printList[T any](p *page.Page, label, beside string, items []T, line func(T) (text, aside string)) {
	if len(items) > 0 {
		p.Heading(label, beside)
	}
	for _, item := range items[:min(len(items), maxShown)] {
		text, aside := line(item)
		p.Item(page.Cut(text, 200), aside)
	}
	if len(items) > maxShown {
		p.Linef("  %d more: daybook today --json", len(items)-maxShown)
	}
}
