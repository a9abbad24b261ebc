package hook

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/store"
)

// autoSyncEvent is how session-end calls the process that it leaves behind, and
// autoSyncTime is how long that may live.
const (
	autoSyncEvent = "auto-sync"
	autoSyncTime  = 2 * time.Minute
)

func (c *call) sessionEnd() {
	if c.s.Settings.AutoSync && c.s.Repo != nil {
		c.fail(c.startAutoSync())
	}
	c.readOwn()
	c.record(func(r *local.Session) { r.Running = false })
}

// readOwn brings this session's record up to date with its transcript.
func (c *call) readOwn() local.Session {
	r := local.Current(c.s)
	if r.ID == "" || r.Transcript == "" && c.event.Transcript != "" {
		c.record(c.wake)
		r = local.Current(c.s)
	}
	r, err := catchUp(c.ctx, c.s, r)
	c.fail(err)
	return r
}

// startAutoSync starts a process that outlives the agent, and has none of its pipes.
func (c *call) startAutoSync() error {
	cmd := exec.Command(c.executable, "hook", autoSyncEvent)
	cmd.Dir, cmd.SysProcAttr = c.s.Root, detached()
	cmd.Env = append(slices.Clone(c.s.Vars), "CLAUDE_CODE_SESSION_ID="+c.s.Session, "GIT_TERMINAL_PROMPT=0")
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("auto_sync did not start: %w", err)
	}
	return cmd.Process.Release()
}

func autoSync(ctx context.Context, env store.Env) {
	ctx, cancel := context.WithTimeout(ctx, autoSyncTime)
	defer cancel()
	s, err := store.Open(env)
	if err != nil || !s.Exists() {
		return // session-end has just opened it
	}
	if err := protocol.AutoSync(ctx, s); err != nil {
		local.HookLogOf(s).Add(env.Now, autoSyncEvent, err)
	}
}
