package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

// History reads commits and their files. It uses go-git while that is quicker
// than starting a process, and the executable where go-git cannot read the
// repository, fails, or would be slow; the answers are the same.
//
// Several goroutines may use a History, and one each of its Trees. Close it when done.
type History struct {
	repo    *Repo
	sources []source // in order of preference; the last is the executable
	shallow []string
	// reading is held while a source reads an object.
	reading sync.Mutex

	mu      sync.Mutex
	commits map[string]Commit
	folders map[string][]byte
}

// objectKind is the type of a stored object, as git spells it.
type objectKind string

const (
	blobObject   objectKind = "blob"
	treeObject   objectKind = "tree"
	commitObject objectKind = "commit"
)

// source is one way to read history.
type source interface {
	// object returns an object's content, or an error that wraps ErrNotFound or ErrTooLarge.
	object(ctx context.Context, id string, kind objectKind, limit int64) ([]byte, error)
	// log returns the commits that q selects from tips, newest first.
	log(ctx context.Context, h *History, tips []string, q Query) ([]Commit, error)
	// branches returns every branch with the time of its tip.
	branches(ctx context.Context, h *History) ([]Branch, error)
	close()
}

// History opens the repository's history. It reads no object until asked.
func (r *Repo) History() *History { return r.history(&executable{repo: r}) }

// FetchingHistory is History for commands that may use the network: in a
// partial clone it fetches the objects that are missing, each within timeout.
func (r *Repo) FetchingHistory(timeout time.Duration) *History {
	return r.history(&executable{repo: r, fetchTimeout: timeout})
}

func (r *Repo) history(exe *executable) *History {
	return &History{
		repo:    r,
		sources: []source{&library{repo: r}, exe},
		shallow: r.shallowCommits(),
		commits: map[string]Commit{},
		folders: map[string][]byte{},
	}
}

// Close ends the process and closes the files that reading has opened.
func (h *History) Close() {
	for _, s := range h.sources {
		s.close()
	}
}

// ask puts a question to each source in turn, until one answers. A file that is
// too large is so for every source.
func ask[T any](ctx context.Context, h *History, question func(source) (T, error)) (answer T, err error) {
	for _, s := range h.sources {
		if ctx.Err() != nil {
			return answer, context.Cause(ctx)
		}
		answer, err = question(s)
		if err == nil || errors.Is(err, ErrTooLarge) {
			break
		}
	}
	return answer, err
}

// maxMetadata bounds a commit or a folder listing.
const maxMetadata = 64 << 20

func (h *History) object(ctx context.Context, id string, kind objectKind, limit int64) ([]byte, error) {
	if !isID(id) {
		return nil, fmt.Errorf("%s %q: %w", kind, id, ErrNotFound)
	}
	h.reading.Lock()
	defer h.reading.Unlock()
	return ask(ctx, h, func(s source) ([]byte, error) { return s.object(ctx, id, kind, limit) })
}

// Blob returns a file's content by its id. Over limit bytes the error wraps ErrTooLarge.
func (h *History) Blob(ctx context.Context, id string, limit int64) ([]byte, error) {
	return h.object(ctx, id, blobObject, limit)
}

// Commit reads one commit. The error wraps ErrNotFound if it does not exist.
func (h *History) Commit(ctx context.Context, id string) (Commit, error) {
	h.mu.Lock()
	c, ok := h.commits[id]
	h.mu.Unlock()
	if ok {
		return c, nil
	}
	data, err := h.object(ctx, id, commitObject, maxMetadata)
	if err != nil {
		return Commit{}, err
	}
	c, err = parseCommit(id, data)
	if err != nil {
		return Commit{}, err
	}
	h.remember(&c)
	return c, nil
}

// remember keeps c, after marking it if a shallow clone ends there.
func (h *History) remember(c *Commit) {
	if slices.Contains(h.shallow, c.ID) {
		c.Boundary, c.Parents, c.Files = true, nil, nil
	}
	bare := *c
	bare.Files = nil
	h.mu.Lock()
	defer h.mu.Unlock()
	h.commits[c.ID] = bare
}
