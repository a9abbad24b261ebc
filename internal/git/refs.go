package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	headsPrefix   = "refs/heads/"
	remotesPrefix = "refs/remotes/"
)

// ErrNotFound means that a commit or revision does not exist here.
var ErrNotFound = errors.New("not found in this repository")

type ref struct{ name, id string }

// isID reports whether s is a full SHA-1 or SHA-256 object id. Nothing else is
// ever passed to git as a commit, so a name cannot pose as a flag.
func isID(s string) bool {
	return (len(s) == 40 || len(s) == 64) && strings.Trim(s, "0123456789abcdef") == ""
}

func isZeroID(s string) bool { return strings.Trim(s, "0") == "" }

func checkIDs(ids ...string) error {
	for _, id := range ids {
		if !isID(id) {
			return fmt.Errorf("commit %q: %w", id, ErrNotFound)
		}
	}
	return nil
}

// looseRef returns the content of a ref's own file, or "".
func (r *Repo) looseRef(name string) string {
	if !filepath.IsLocal(name) {
		return ""
	}
	if strings.HasPrefix(name, "refs/") {
		return firstLine(filepath.Join(r.CommonDir, name))
	}
	return firstLine(filepath.Join(r.GitDir, name))
}

// symbolicRef returns the ref that name points to, or "".
func (r *Repo) symbolicRef(ctx context.Context, name string) (string, error) {
	if r.reftable() {
		return r.optional(ctx, "symbolic-ref", "-q", "--", name)
	}
	if target, ok := strings.CutPrefix(r.looseRef(name), "ref: "); ok {
		return target, nil
	}
	return "", nil
}

// optional runs a query that answers "none" with exit status 1.
func (r *Repo) optional(ctx context.Context, args ...string) (string, error) {
	out, err := r.read(ctx, args...)
	if exitCode(err) == 1 {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// Ref returns the id behind a full ref name such as refs/heads/main or
// MERGE_HEAD, or "" if there is none. It starts a process only under reftable.
func (r *Repo) Ref(ctx context.Context, name string) (string, error) {
	if r.reftable() {
		return r.optional(ctx, "rev-parse", "-q", "--verify", "--end-of-options", name)
	}
	for range 5 {
		value := r.looseRef(name)
		if target, ok := strings.CutPrefix(value, "ref: "); ok {
			name = target
			continue
		}
		if isID(value) {
			return value, nil
		}
		if !strings.HasPrefix(name, "refs/") {
			return "", nil
		}
		packed, err := r.packedRefs()
		if end := strings.Index(packed, " "+name+"\n"); end >= 0 {
			return packed[strings.LastIndexByte(packed[:end], '\n')+1 : end], nil
		}
		return "", err
	}
	return "", fmt.Errorf("ref %s points to itself", name)
}

func (r *Repo) packedRefs() (string, error) {
	data, err := os.ReadFile(filepath.Join(r.CommonDir, "packed-refs"))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

func shortRef(name string) string {
	if short, ok := strings.CutPrefix(name, headsPrefix); ok {
		return short
	}
	return strings.TrimPrefix(name, remotesPrefix)
}

// Resolve returns the commit that a revision typed by a person names, such as
// "main" or "HEAD~2". The error wraps ErrNotFound if there is none.
func (r *Repo) Resolve(ctx context.Context, revision string) (string, error) {
	id, err := r.optional(ctx, "rev-parse", "-q", "--verify", "--end-of-options", revision+"^{commit}")
	if err == nil && !isID(id) {
		return "", fmt.Errorf("revision %q: %w", revision, ErrNotFound)
	}
	return id, err
}

// MergeBase returns the best common ancestor of two commits, or "" if they have none.
func (r *Repo) MergeBase(ctx context.Context, a, b string) (string, error) {
	if err := checkIDs(a, b); err != nil {
		return "", err
	}
	return r.optional(ctx, "merge-base", a, b)
}
