package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// catFile is a running git cat-file --batch.
type catFile struct {
	*dialogue
	stop context.CancelFunc
}

func (e *executable) object(ctx context.Context, id string, kind objectKind, limit int64) ([]byte, error) {
	c := call{args: []string{"cat-file", "--batch"}}
	if e.fetchTimeout > 0 {
		c.access, c.env = connecting, []string{"GIT_NO_REPLACE_OBJECTS=1"}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, e.fetchTimeout, ErrTimeout)
		defer cancel()
	}
	if e.batch == nil {
		// The process outlives this call; each request's context can still stop it.
		life, stop := context.WithCancel(context.WithoutCancel(ctx))
		d, err := e.repo.start(life, c)
		if err != nil {
			stop()
			return nil, err
		}
		e.batch = &catFile{d, stop}
	}
	release := context.AfterFunc(ctx, e.batch.stop)
	data, err := e.batch.request(id, kind, limit)
	if !release() {
		err = context.Cause(ctx)
	}
	if err != nil && !errors.Is(err, ErrNotFound) {
		e.close() // part of an answer may be unread, so the next request needs a new process
	}
	return data, err
}

func (c *catFile) request(id string, kind objectKind, limit int64) ([]byte, error) {
	header, err := c.say(id + "\n")
	if err != nil {
		return nil, fmt.Errorf("git cannot read %s %s", kind, id)
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return nil, fmt.Errorf("%s %s: %w", kind, id, ErrNotFound)
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil || size > limit {
		return nil, tooLarge(limit)
	}
	data := make([]byte, size+1) // a newline follows the content
	if _, err := io.ReadFull(c.out, data); err != nil {
		return nil, fmt.Errorf("git cannot read %s %s: %w", kind, id, err)
	}
	if objectKind(fields[1]) != kind {
		return nil, fmt.Errorf("%s %s: %w", kind, id, ErrNotFound)
	}
	return data[:size:size], nil
}

func (e *executable) close() {
	if e.batch != nil {
		e.batch.stop()
		_ = e.batch.finish() // it was told to stop, so it fails
		e.batch = nil
	}
}
