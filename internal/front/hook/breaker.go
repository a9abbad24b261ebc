package hook

import (
	"cmp"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/recall"
	"github.com/daybook/daybook/internal/workspace/local"
)

const breakerText = "daybook: the user sounds frustrated, which usually means that the current approach is not working. " +
	"This is the moment to stop and reassess: reread what they asked for, name the assumption that may be wrong, and check it before changing anything else."

// breaker asks for a fresh look, with what is known not to work. A frustrated
// prompt seldom names its subject, so the session's title and last reply help to choose.
func (c *call) breaker(n *note, r local.Session) {
	n.add(breakerText, "")
	n.told = append(n.told, "suggested stopping to reassess")
	c.reply(n.reply())
	subject := scanned(c.event.Prompt) + " " + r.Title + " " + r.LastReply
	for _, e := range recall.RuledOut(c.ws, subject) {
		line := page.Cut(e.Text, 160)
		if e.Kind == entry.Decision {
			line = page.Cut(e.Rejected, 160) + " (rejected in favour of: " + page.Cut(e.Text, 100) + ")"
		} else if e.Why != "" {
			line += ". Why: " + page.Cut(e.Why, 160)
		}
		n.add("Ruled out before (dated notes to verify):", cmp.Or(e.Date, "undated")+": "+line)
	}
}
