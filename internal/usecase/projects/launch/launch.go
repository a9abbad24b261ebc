// Package launch picks a project and starts Claude Code in it.
package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
)

// Request says which project to open, and how.
type Request struct {
	Query string
	// Args go to the client.
	Args               []string
	Print, Tmux, Retry bool
}

// Console is the user's streams, and which of them are a terminal.
type Console struct {
	In                                   io.Reader
	Out, Err                             io.Writer
	InTerminal, OutTerminal, ErrTerminal bool
}

// Opened is the project that was picked.
type Opened struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Tmux names its tmux session, which was not attached for want of a terminal.
	Tmux string `json:"tmux,omitempty"`
}

// Print implements page.Result.
func (o Opened) Print(p *page.Page) {
	if o.Tmux == "" {
		p.Linef("%s", o.Path)
	} else {
		p.Linef("%s is open in tmux: tmux attach -t %s", o.Name, o.Tmux)
	}
}

// Open picks a project and starts the client there. Where it can, the client
// takes this process's place and Open does not return. The result is nil if the
// client has had the terminal.
func Open(ctx context.Context, env store.Env, req Request, con Console) (page.Result, error) {
	p, err := pick(ctx, env, req.Query, con)
	if err != nil {
		return nil, err
	}
	if req.Print {
		return Opened{Name: p.Name, Path: p.Workspace.Folder()}, nil
	}
	if req.Tmux {
		return inTmux(ctx, p, req, con)
	}
	client, err := findClient(p.Workspace.Store)
	if err != nil {
		return nil, err
	}
	if req.Retry {
		return nil, retrying{client: client, store: p.Workspace.Store, con: con, sleep: sleep}.run(ctx, req.Args)
	}
	return nil, client.become(req.Args, con)
}

// program is an executable, and the folder and environment to run it in.
type program struct {
	name, path, dir string
	vars            []string
}

func find(name, hint string, env store.Env) (program, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return program{}, fault.New(hint, "%s is not on PATH", name)
	}
	vars := slices.DeleteFunc(slices.Clone(env.Vars), func(v string) bool { return strings.HasPrefix(v, "PWD=") })
	return program{name: name, path: path, dir: env.Dir, vars: append(vars, "PWD="+env.Dir)}, nil
}

func findClient(s *store.Store) (program, error) {
	return find("claude", "install Claude Code, or get the folder with daybook open --print", s.In(s.Folder()))
}

func (p program) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.path, args...)
	cmd.Dir, cmd.Env = p.dir, p.vars
	return cmd
}

// run gives the console to the program until it ends. Ctrl-C reaches it from the
// terminal and is its own to handle; a request to terminate is passed on.
func (p program) run(args []string, con Console) error {
	cmd := p.command(context.Background(), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = con.In, con.Out, con.Err
	cmd.WaitDelay = time.Second // something that it left running may hold a pipe open
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer close(signals)
	defer signal.Stop(signals)
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start %s: %w", p.name, store.Cause(err))
	}
	go func() {
		for s := range signals {
			if s != os.Interrupt {
				_ = cmd.Process.Signal(s) // it may have ended
			}
		}
	}()
	err := cmd.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &fault.Error{Err: fmt.Errorf("%s ended with %w", p.name, exit), Code: max(exit.ExitCode(), fault.Failed)}
	} else if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return err
}

// say tells the user something, apart from the result.
func (c Console) say(format string, args ...any) {
	_, _ = fmt.Fprintln(c.Err, page.Safe(fmt.Sprintf(format, args...)))
}
