// Package hook answers an agent's hooks. A hook never gets in the way: it gives
// what it has within a second, changes no tracked file, and puts its failures
// in a log instead of an exit code.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/daybook/daybook/internal/agent/config"
	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/store"
)

// A hook has a second in all, its own start and exit included. Reading stops
// after workTime, which leaves time to keep what was read and to answer. After
// totalTime it answers with what it has, whatever is still running.
const (
	workTime  = 600 * time.Millisecond
	totalTime = 900 * time.Millisecond
	// recordTime is the longest wait for the lock on a local record.
	recordTime = 120 * time.Millisecond
)

// Process is what a hook takes from the operating system.
type Process struct {
	Dir  string
	Vars []string
	In   io.Reader
	Out  io.Writer
	// Executable is daybook's own path, which auto_sync runs.
	Executable string
}

// Run answers `daybook hook ARGS`. It can return while work that has missed the
// deadline goes on, so the caller should exit.
func Run(ctx context.Context, p Process, args []string) {
	env, clockErr := store.NewEnv(p.Dir, p.Vars)
	if env.Getenv("DAYBOOK_OFF") == "1" {
		return
	}
	name, agent := parseArgs(args)
	if name == autoSyncEvent {
		autoSync(ctx, env)
		return
	}
	out := &outcome{env: env, waiting: "its input did not end"}
	out.fail(clockErr)
	ctx, cancel := context.WithTimeout(ctx, workTime)
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				out.fail(fmt.Errorf("internal error: %v", cause))
			}
		}()
		out.fail(answer(ctx, p, out, dialect.Hook(name), agent))
	}()
	select {
	case <-done:
		out.deliver(p.Out, name, false)
	case <-time.After(totalTime):
		out.deliver(p.Out, name, true)
	}
}

// parseArgs passes over what it does not know, which a later version may have installed.
func parseArgs(args []string) (name, agent string) {
	for i := 0; i < len(args); i++ {
		switch value, isAgent := strings.CutPrefix(args[i], "--agent="); {
		case isAgent:
			agent = value
		case args[i] == "--agent" && i+1 < len(args):
			i++
			agent = args[i]
		case name == "" && !strings.HasPrefix(args[i], "-"):
			name = args[i]
		}
	}
	return name, agent
}

// outcome is what a hook has so far. The work adds to it, and the deadline may
// take it at any moment.
type outcome struct {
	mu       sync.Mutex
	env      store.Env
	output   []byte
	failures []error
	// waiting says what the hook is at, should time run out.
	waiting string
}

func (o *outcome) change(change func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	change()
}

// fail notes an error. Running out of time for reading is none, since the next
// hook goes on from there.
func (o *outcome) fail(err error) {
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		o.change(func() { o.failures = append(o.failures, err) })
	}
}

func (o *outcome) deliver(w io.Writer, name string, late bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.output) > 0 {
		_, _ = w.Write(o.output) // the agent has gone
	}
	if late {
		o.failures = append(o.failures, errors.New("gave up after a second: "+o.waiting))
	}
	if len(o.failures) == 0 {
		return
	}
	if log, ok := local.FindHookLog(o.env); ok {
		log.Add(o.env.Now, name, o.failures[0])
	}
}

func answer(ctx context.Context, p Process, out *outcome, name dialect.Hook, agentName string) error {
	agent, err := dialect.ParseAgent(agentName)
	if err != nil {
		return err
	}
	e, err := dialect.Decode(agent, name, p.In)
	if err != nil {
		return err
	}
	env := out.env
	if info, err := os.Stat(env.Abs(e.Dir)); err == nil && info.IsDir() {
		env.Dir = env.Abs(e.Dir)
	}
	env.Session = cmp.Or(e.Session, env.Session)
	out.change(func() { out.env, out.waiting = env, "the memory took too long to read" })
	c := &call{ctx: ctx, event: e, outcome: out, executable: p.Executable}
	if c.s, err = store.Open(env); err != nil {
		if _, ok := local.FindHookLog(env); ok && name == dialect.SessionStart {
			c.reply(dialect.Reply{Message: "daybook: no briefing, since the settings cannot be read. Run daybook doctor."})
		}
		return err
	}
	at := config.Places{Home: env.UserHome(), Root: c.s.Root, Main: c.s.Main(), Getenv: env.Getenv}
	if c.s.Exists() && (!e.Borrowed || !config.Hooked(at, dialect.Cursor)) {
		c.dispatch()
	}
	return nil
}
