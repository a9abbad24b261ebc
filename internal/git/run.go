package git

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// access is what a git process is allowed to do.
type access int

const (
	// reading takes no lock and never fetches a missing object.
	reading access = iota
	// writing may take locks. It runs in a session of its own, so that a signal
	// to daybook's process group cannot stop it with a lock held.
	writing
	// attended is writing that may need the terminal, for a hook or a signing key.
	attended
	// connecting talks to a remote, and has no terminal to prompt on.
	connecting
)

// call is one run of the executable.
type call struct {
	access access
	config []string // key=value, for this run only
	args   []string
	env    []string
	stdin  []byte
}

// grace is how long a process gets to remove its locks after it is told to
// stop, and how long a child that it left behind may hold its output open.
const grace = 250 * time.Millisecond

// callerVariable tells a daybook in one of git's hooks which repository the
// daybook above it is working in.
const callerVariable = "DAYBOOK_CALLER"

func (r *Repo) command(ctx context.Context, c call) (*exec.Cmd, error) {
	program, err := r.program()
	if err != nil {
		return nil, err
	}
	if r.lender != nil && c.access != reading {
		borrowed, err := r.borrowedEnv(ctx)
		if err != nil {
			return nil, err
		}
		c.env = append(borrowed, c.env...)
	}
	var args []string
	for _, setting := range c.config {
		args = append(args, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, program, append(args, c.args...)...)
	cmd.Dir = r.Root
	cmd.WaitDelay = grace
	cmd.Env = slices.Concat(r.env, accessEnv(c.access), c.env, []string{callerVariable + "=" + r.CommonDir})
	if c.access != reading {
		isolate(cmd, c.access == attended)
	}
	return cmd, nil
}

func accessEnv(a access) []string {
	switch a {
	case reading:
		// A git that does not know GIT_NO_LAZY_FETCH is stopped by the empty list of protocols.
		return []string{"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_NO_REPLACE_OBJECTS=1", "GIT_FLUSH=0"}
	case writing, connecting:
		return []string{"GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never"}
	}
	return nil
}

// run returns the standard output, also on failure.
func (r *Repo) run(ctx context.Context, c call) (string, error) {
	cmd, err := r.command(ctx, c)
	if err != nil {
		return "", err
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if c.stdin != nil {
		cmd.Stdin = bytes.NewReader(c.stdin)
	}
	err = cmd.Run()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return stdout.String(), nil
	}
	if ctx.Err() != nil {
		killGroup(cmd)
		return "", context.Cause(ctx)
	}
	return stdout.String(), failure(c.args[0], stderr.String(), err)
}

func (r *Repo) read(ctx context.Context, args ...string) (string, error) {
	return r.run(ctx, call{args: args})
}

// literal turns paths into pathspecs that match only themselves. The global
// --literal-pathspecs is no substitute: the user's hooks would inherit it.
func literal(paths []string) []string {
	specs := make([]string, len(paths))
	for i, path := range paths {
		specs[i] = ":(literal)" + path
	}
	return specs
}

// withPaths ends a command line with literal pathspecs.
func withPaths(paths []string, args ...string) []string {
	return slices.Concat(args, []string{"--"}, literal(paths))
}

// joinZ and splitZ write and read lists in which a NUL ends each item.
func joinZ(items []string) []byte {
	out := []byte{}
	for _, item := range items {
		out = append(append(out, item...), 0)
	}
	return out
}

func splitZ(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}

// batches splits paths so that each part fits on a Windows command line.
func batches(paths []string) [][]string {
	const limit, perPath = 24 << 10, 16
	var out [][]string
	room := 0
	for _, path := range paths {
		size := len(path) + perPath
		if size > room {
			out = append(out, nil)
			room = limit
		}
		room -= size
		out[len(out)-1] = append(out[len(out)-1], path)
	}
	return out
}
