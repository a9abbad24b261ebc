package hook

import (
	"cmp"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/terms"
)

const breakerText = "daybook: the user sounds frustrated, which usually means that the current approach is not working. " +
	"This is the moment to stop and reassess: reread what they asked for, name the assumption that may be wrong, and check it before changing anything else."

const maxRuledOut = 3

// breaker asks for a fresh look, with what is known not to work. A frustrated
// prompt seldom names its subject, so the session's title and last reply help to choose.
func (c *call) breaker(n *note, r local.Session) {
	n.add(breakerText, "")
	n.told = append(n.told, "suggested stopping to reassess")
	c.reply(n.reply())
	subject := terms.Of(scanned(c.event.Prompt) + " " + r.Title + " " + r.LastReply)
	for _, e := range c.ruledOut(subject) {
		line := page.Cut(e.Text, 160)
		if e.Kind == entry.Decision {
			line = page.Cut(e.Rejected, 160) + " (rejected in favour of: " + page.Cut(e.Text, 100) + ")"
		} else if e.Why != "" {
			line += ". Why: " + page.Cut(e.Why, 160)
		}
		n.add("Ruled out before (dated notes to verify):", cmp.Or(e.Date, "undated")+": "+line)
	}
}

// ruledOut returns the dead ends and rejected alternatives that share most with
// the subject, and of equals the latest. Dead ends that are only proposed count too.
func (c *call) ruledOut(subject []string) []entry.Entry {
	var all []entry.Entry
	for _, e := range protocol.View(c.s).Entries(entry.Decision, entry.Skip) {
		if protocol.Open(e.Entry, c.s.Today()) && (e.Kind == entry.Skip || e.Rejected != "") {
			all = append(all, e.Entry)
		}
	}
	for _, p := range local.Proposals(c.s) {
		if p.Source == fromCompaction && len(p.Ops) == 1 && p.Ops[0].Entry.Kind == entry.Skip {
			e := p.Ops[0].Entry
			e.Date = p.Date
			all = append(all, e)
		}
	}
	wanted, shared := map[string]bool{}, map[string]int{}
	for _, stem := range subject {
		wanted[stem] = !terms.Everyday(stem)
	}
	for _, e := range all {
		for _, stem := range slices.Compact(slices.Sorted(slices.Values(terms.Of(e.Text + " " + e.Rejected)))) {
			if wanted[stem] {
				shared[e.Text]++
			}
		}
	}
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b entry.Entry) int {
		return cmp.Or(cmp.Compare(shared[b.Text], shared[a.Text]), cmp.Compare(b.Kind, a.Kind), cmp.Compare(b.Date, a.Date))
	})
	return all[:min(len(all), maxRuledOut)]
}
