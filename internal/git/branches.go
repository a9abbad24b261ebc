package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Branch is the tip of a local or remote-tracking branch.
type Branch struct {
	Name   string // "fix/login" or "origin/fix/login"
	Remote bool
	Commit string
	Time   time.Time
}

// Branches returns the branches whose tip was committed at or after since,
// newest first, local before remote, and limit at most (0: all).
func (h *History) Branches(ctx context.Context, since time.Time, limit int) ([]Branch, error) {
	all, err := ask(ctx, h, func(s source) ([]Branch, error) { return s.branches(ctx, h) })
	all = slices.DeleteFunc(all, func(b Branch) bool { return b.Time.Unix() < since.Unix() })
	slices.SortStableFunc(all, func(a, b Branch) int { return b.Time.Compare(a.Time) })
	if limit > 0 && len(all) > limit {
		all = all[:limit]
	}
	return all, err
}

func newBranch(r ref, t time.Time) Branch {
	return Branch{Name: shortRef(r.name), Remote: strings.HasPrefix(r.name, remotesPrefix), Commit: r.id, Time: t}
}

// branchRefs returns the local and then the remote-tracking branches, by name,
// without symbolic refs such as origin/HEAD.
func (r *Repo) branchRefs(ctx context.Context) ([]ref, error) {
	var loose []ref
	var listed string
	var err error
	if r.reftable() {
		listed, err = r.read(ctx, "for-each-ref", "--format=%(if)%(symref)%(then)%(else)%(objectname) %(refname)%(end)", headsPrefix, remotesPrefix)
	} else {
		// Loose refs first: packing writes the packed file before it removes them.
		loose = append(r.looseRefs(headsPrefix), r.looseRefs(remotesPrefix)...)
		listed, err = r.packedRefs()
	}
	refs := loose
	for line := range strings.Lines(listed) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.HasPrefix(name, headsPrefix) || strings.HasPrefix(name, remotesPrefix) {
			refs = append(refs, ref{name, id})
		}
	}
	slices.SortStableFunc(refs, func(a, b ref) int { return strings.Compare(a.name, b.name) })
	return slices.CompactFunc(refs, func(a, b ref) bool { return a.name == b.name }), err
}

func (r *Repo) looseRefs(prefix string) []ref {
	var refs []ref
	entries, _ := os.ReadDir(filepath.Join(r.CommonDir, prefix)) // absent when all are packed
	for _, entry := range entries {
		name := prefix + entry.Name()
		if entry.IsDir() {
			refs = append(refs, r.looseRefs(name+"/")...)
		} else if id := r.looseRef(name); isID(id) && !strings.HasSuffix(name, ".lock") {
			refs = append(refs, ref{name, id})
		}
	}
	return refs
}

// Tips returns every local and remote-tracking branch, without its time. It reads no commit.
func (r *Repo) Tips(ctx context.Context) ([]Branch, error) {
	refs, err := r.branchRefs(ctx)
	tips := make([]Branch, len(refs))
	for i, ref := range refs {
		tips[i] = newBranch(ref, time.Time{})
	}
	return tips, err
}

// ShortName returns the name without that of the remote.
func (b Branch) ShortName() string {
	if _, name, _ := strings.Cut(b.Name, "/"); b.Remote {
		return name
	}
	return b.Name
}
