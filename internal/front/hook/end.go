package hook

import (
	"github.com/daybook/daybook/internal/usecase/session"
	"github.com/daybook/daybook/internal/workspace/local"
)

func (c *call) sessionEnd() {
	if c.ws.Settings.AutoSync && c.ws.Repo != nil {
		c.leaveBehind(autoSync)
	}
	c.readOwn()
	c.record(func(r *local.Session) { r.Running = false })
}

// readOwn brings this session's record up to date with its transcript.
func (c *call) readOwn() local.Session {
	r := c.ws.Sessions().Current()
	if r.ID == "" || r.Transcript == "" && c.event.Transcript != "" {
		c.record(c.wake)
		r = c.ws.Sessions().Current()
	}
	r, err := session.CatchUp(c.ctx, c.ws, r)
	c.fail(err)
	return r
}
