package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
)

// executable reads history by running git. All objects come through one
// long-lived process.
type executable struct {
	repo         *Repo
	fetchTimeout time.Duration // if set, a missing object may be fetched
	batch        *catFile
}

func (e *executable) log(ctx context.Context, h *History, tips []string, q Query) ([]Commit, error) {
	var flags []string
	if q.After != "" {
		tips = append(slices.Clip(tips), "^"+q.After)
	}
	if q.Limit > 0 {
		flags = append(flags, "--max-count="+strconv.Itoa(q.Limit))
	}
	flags = append(flags, sinceFlag(q.Since)...)
	if !q.Files {
		return h.gitLog(ctx, tips, nil, flags...)
	}
	commits, err := h.gitLog(ctx, tips, nil, append(flags, "--raw", "--find-renames")...)
	if lacksContents(err) {
		// A partial clone lacks the contents to compare, but equal ids still show a rename.
		return h.gitLog(ctx, tips, nil, append(flags, "--raw", "--find-renames=100%")...)
	}
	return commits, err
}

func (e *executable) branches(ctx context.Context, _ *History) ([]Branch, error) {
	out, err := e.repo.read(ctx, "for-each-ref", "--format=%(objectname)%09%(refname)%09%(symref)%09%(committerdate:raw)", headsPrefix, remotesPrefix)
	var branches []Branch
	for line := range strings.Lines(out) {
		if f := strings.Split(line, "\t"); len(f) == 4 && f[2] == "" {
			branches = append(branches, newBranch(ref{f[1], f[0]}, parseDate(f[3])))
		}
	}
	return branches, err
}
