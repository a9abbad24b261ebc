package hook

import (
	"strings"

	"github.com/daybook/daybook/internal/usecase/recall"
	"github.com/daybook/daybook/internal/workspace/local"
)

func (c *call) preToolUse() {
	tool, inject := c.event.Tool, c.ws.Settings.Inject
	if !c.event.Accepts().Context {
		return
	}
	if tool.Plan != "" && inject.Plans {
		x := recall.Open(c.ctx, c.ws)
		defer x.Close()
		found, err := x.AgainstPlan(c.ctx, scanned(tool.Plan))
		c.fail(err)
		c.giveOnce(x, found)
		return
	}
	var files []string
	line := scanned(tool.Command)
	if inject.Files {
		files = recall.FilesIn(c.ws, line)
		if tool.File != "" {
			files = append(files, tool.File)
		}
	}
	if !inject.Commands {
		line = ""
	}
	if len(files) > 0 || line != "" {
		x := recall.OpenTied(c.ctx, c.ws)
		defer x.Close()
		found, err := x.About(c.ctx, files, line)
		c.fail(err)
		c.giveOnce(x, found)
	}
}

func (c *call) toolFailure() {
	// daybook's own errors quote memory, and say what to do.
	isOwn := strings.Contains(c.event.Error, "\ndaybook: ") || strings.HasPrefix(c.event.Tool.Command, "daybook ")
	if c.event.Error == "" || isOwn || !c.ws.Settings.Inject.Failures || !c.event.Accepts().Context {
		return
	}
	x := recall.Open(c.ctx, c.ws)
	defer x.Close()
	found, err := x.AboutFailure(c.ctx, scanned(c.event.Error))
	c.fail(err)
	c.giveOnce(x, found)
}

// giveOnce answers with the reminders that the session or subagent lacks. Tools run side
// by side, so it settles which those are while it has the record locked.
func (c *call) giveOnce(x *recall.Searcher, found recall.Reminders) {
	if found.Len() == 0 {
		return
	}
	subagent := c.event.Subagent
	reminders := c.word(x, found, newNote(c.ws.Sessions().Current().GivenTo(subagent)))
	if len(reminders) == 0 {
		return
	}
	var shown []recall.Result
	c.record(func(r *local.Session) {
		n := newNote(r.GivenTo(subagent))
		shown = n.take(reminders)
		r.Give(subagent, n.keys...)
		c.reply(n.reply())
	})
	c.noteUse(x, shown)
}
