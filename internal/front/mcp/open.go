package mcp

import (
	"cmp"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// toolCall is one use of a tool. The clock and the settings are read for each, since a
// server lives for days.
type toolCall struct {
	Config
	env store.Env
	// ws is the workspace that open has opened, or nil.
	ws *workspace.Workspace
}

func (c *toolCall) close() {
	if c.ws != nil {
		c.ws.Close()
	}
}

// open opens the project, or the user's own store, for a session. id is "" for the
// current one.
func (c *toolCall) open(id string, personal bool) (ws *workspace.Workspace, err error) {
	env := c.env
	env.Session = cmp.Or(id, c.Session)
	if personal {
		c.ws, err = workspace.OpenPersonal(env)
		return c.ws, err
	}
	c.ws, err = workspace.Open(env)
	if err != nil {
		return nil, err
	}
	c.ws.Session = c.ws.Sessions().FullID()
	record := c.ws.Sessions().Current()
	if id == "" && !record.Running {
		record = c.followClient(record)
	}
	c.followCheckout(record.Checkout)
	return c.ws, nil
}

// followClient switches to the session that the hooks last saw in the client's
// process, since the id that the server was started with goes stale at /clear.
func (c *toolCall) followClient(otherwise local.Session) local.Session {
	for _, r := range c.ws.Sessions().Others() {
		if r.Process.ID == c.Parent && r.Live(c.ws.Now) {
			c.ws.Session = r.ID
			return r
		}
	}
	return otherwise
}

// followCheckout switches to the worktree in which the hooks last saw the session,
// unless that is gone again.
func (c *toolCall) followCheckout(checkout string) {
	if checkout == "" || checkout == c.ws.Folder() {
		return
	}
	there, err := workspace.Open(c.ws.In(checkout))
	if err == nil && there.Shared == c.ws.Shared {
		c.ws = there
	}
}

// openToWrite is open for a tool that may create files. A client can start a
// server in any folder, so it makes no project of one.
func (c *toolCall) openToWrite(id string, personal bool) (*workspace.Workspace, error) {
	ws, err := c.open(id, personal)
	if err == nil && !ws.Personal && !ws.IsProject() {
		return nil, fault.New("start the client in a project, or run daybook init here", "%s is no project, so nothing was saved", ws.Root)
	}
	return ws, err
}
