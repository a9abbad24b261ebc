package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
)

// dialogue is a running git process that is sent requests and answers line by line.
type dialogue struct {
	name   string
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
}

func (r *Repo) start(ctx context.Context, c call) (*dialogue, error) {
	c.env = append(c.env, "GIT_FLUSH=1")
	cmd, err := r.command(ctx, c)
	if err != nil {
		return nil, err
	}
	d := &dialogue{name: c.args[0], cmd: cmd}
	cmd.Stderr = &d.stderr
	d.in, err = cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	d.out = bufio.NewReader(out)
	return d, cmd.Start()
}

// say sends text and returns the next line of the answer.
func (d *dialogue) say(text string) (string, error) {
	if _, err := io.WriteString(d.in, text); err != nil {
		return "", err
	}
	line, err := d.out.ReadString('\n')
	return strings.TrimSuffix(line, "\n"), err
}

// finish ends the input and waits for the process.
func (d *dialogue) finish() error {
	_ = d.in.Close() // Wait reports what matters
	if err := d.cmd.Wait(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return failure(d.name, d.stderr.String(), err)
	}
	return nil
}
