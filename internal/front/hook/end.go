package hook

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/usecase/gitsync"
	"github.com/daybook/daybook/internal/usecase/session"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// autoSyncEvent is how session-end calls the process that it leaves behind, and
// autoSyncTime is how long that may live.
const (
	autoSyncEvent = "auto-sync"
	autoSyncTime  = 2 * time.Minute
)

func (c *call) sessionEnd() {
	if c.ws.Settings.AutoSync && c.ws.Repo != nil {
		c.fail(c.startAutoSync())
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

// startAutoSync starts a process that outlives the agent, and has none of its pipes.
func (c *call) startAutoSync() error {
	cmd := exec.Command(c.executable, "hook", autoSyncEvent)
	cmd.Dir, cmd.SysProcAttr = c.ws.Folder(), detached()
	cmd.Env = append(slices.Clone(c.ws.Vars), "CLAUDE_CODE_SESSION_ID="+c.ws.Session, "GIT_TERMINAL_PROMPT=0")
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("auto_sync did not start: %w", err)
	}
	return cmd.Process.Release()
}

func autoSync(ctx context.Context, env store.Env) {
	ctx, cancel := context.WithTimeout(ctx, autoSyncTime)
	defer cancel()
	s, err := workspace.Open(env)
	if err != nil || !s.Exists() {
		return // session-end has just opened it
	}
	defer s.Close()
	if err := gitsync.Auto(ctx, s); err != nil {
		local.HookLogOf(s.Shared).Add(env.Now, autoSyncEvent, local.OtherCause, err)
	}
}
