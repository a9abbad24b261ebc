package git

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// Head is what is checked out.
type Head struct {
	Branch string // short name; "" when detached
	Commit string // "" when the branch has no commit yet
}

// Detached reports whether no branch is checked out.
func (h Head) Detached() bool { return h.Branch == "" }

// Unborn reports whether the branch has no commit yet.
func (h Head) Unborn() bool { return h.Commit == "" }

// Head reads HEAD afresh. It starts a process only in a reftable repository.
func (r *Repo) Head(ctx context.Context) (Head, error) {
	target, err := r.symbolicRef(ctx, "HEAD")
	if err != nil {
		return Head{}, err
	}
	if target != "" {
		id, err := r.Ref(ctx, target)
		return Head{Branch: strings.TrimPrefix(target, headsPrefix), Commit: id}, err
	}
	id, err := r.Ref(ctx, "HEAD")
	if err == nil && id == "" {
		err = fmt.Errorf("cannot read %s", filepath.Join(r.GitDir, "HEAD"))
	}
	return Head{Commit: id}, err
}
