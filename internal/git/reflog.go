package git

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// RefValue is a commit that a ref has pointed to.
type RefValue struct {
	Commit string
	ByPush bool // a push from this repository put it there
	// ByCommit is set if the commit was made on this branch, in this repository.
	ByCommit bool
	// ByRewrite is set if a rebase or an amend put it there.
	ByRewrite bool
}

func refValue(id, message string) RefValue {
	action, _, _ := strings.Cut(message, ":")
	return RefValue{
		Commit:    id,
		ByPush:    message == "update by push",
		ByCommit:  strings.HasPrefix(action, "commit"),
		ByRewrite: action == "commit (amend)" || strings.HasPrefix(action, "rebase") || strings.HasSuffix(action, "(finish)"),
	}
}

// RefLog returns the values that a full ref name has had, as far as git has
// kept them, oldest first.
func (r *Repo) RefLog(ctx context.Context, name string) ([]RefValue, error) {
	var values []RefValue
	if r.reftable() {
		out, err := r.read(ctx, "log", "--walk-reflogs", "--no-show-signature", "--ignore-missing", "--format=%H %gs", "--end-of-options", name, "--")
		for line := range strings.Lines(out) {
			id, message, _ := strings.Cut(strings.TrimSpace(line), " ")
			values = append(values, refValue(id, message))
		}
		slices.Reverse(values)
		return values, err
	}
	data, err := os.ReadFile(filepath.Join(r.CommonDir, "logs", name))
	if err != nil && !isFile(filepath.Join(r.CommonDir, "logs", name)) {
		return nil, nil
	}
	for line := range strings.Lines(string(data)) {
		ids, message, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if fields := strings.SplitN(ids, " ", 3); len(fields) == 3 {
			// The old value counts too: a clone sets its refs without logging them.
			values = append(values, RefValue{Commit: fields[0]}, refValue(fields[1], message))
		}
	}
	return values, err
}

// MadeHere returns the commits that were created in this working tree, as far
// as its reflog tells: by commit, rebase, cherry-pick or revert.
func (r *Repo) MadeHere(ctx context.Context) map[string]bool {
	made := map[string]bool{}
	note := func(id, message string) {
		if createsCommit(message) {
			made[id] = true
		}
	}
	if r.reftable() {
		out, _ := r.read(ctx, "log", "--walk-reflogs", "--no-show-signature", "--max-count=1000", "--format=%H %gs", "HEAD", "--")
		for line := range strings.Lines(out) {
			id, message, _ := strings.Cut(line, " ")
			note(id, message)
		}
		return made
	}
	data, _ := os.ReadFile(filepath.Join(r.GitDir, "logs", "HEAD"))
	for line := range strings.Lines(string(data)) {
		ids, message, _ := strings.Cut(line, "\t")
		if fields := strings.SplitN(ids, " ", 3); len(fields) == 3 {
			note(fields[1], message)
		}
	}
	return made
}

// createsCommit reports whether a reflog message records a new commit, and not
// a move to one that existed.
func createsCommit(message string) bool {
	for _, step := range []string{"(start)", "(finish)", "(abort)"} { // of a rebase
		if strings.Contains(message, step) {
			return false
		}
	}
	fastForward := strings.HasSuffix(strings.ToLower(strings.TrimSpace(message)), "fast-forward")
	action, _, _ := strings.Cut(strings.Replace(message, ":", " ", 1), " ")
	return !fastForward && slices.Contains([]string{"commit", "rebase", "pull", "cherry-pick", "revert", "am"}, action)
}

// Mark is a point in a working tree's reflog of HEAD: its size in bytes at some time.
type Mark int64

// Mark returns the present point.
func (r *Repo) Mark() Mark {
	info, err := os.Stat(filepath.Join(r.GitDir, "logs", "HEAD"))
	if err != nil {
		return 0
	}
	return Mark(info.Size())
}

// Moves is what git has done to HEAD since a mark.
type Moves struct {
	// LeftACommit is set if it has made a commit and then switched to another.
	LeftACommit bool
	// MayHaveReset is set if it has done anything but commit and switch, or if there
	// is no reflog to tell.
	MayHaveReset bool
	// Last is when it last did anything, or zero if that is not known. A reset or a
	// stash writes its files before then.
	Last time.Time
}

// MovesSince reads the reflog of HEAD from a mark on.
func (r *Repo) MovesSince(mark Mark) Moves {
	path := filepath.Join(r.GitDir, "logs", "HEAD")
	info, statErr := os.Stat(path)
	log, err := os.ReadFile(path)
	if cmp.Or(statErr, err) != nil || Mark(len(log)) < mark {
		return Moves{MayHaveReset: true}
	}
	moves, committed := Moves{Last: info.ModTime()}, false
	for line := range strings.Lines(string(log[mark:])) {
		switch {
		case strings.Contains(line, "\tcommit"):
			committed = true
		case strings.Contains(line, "\tcheckout: "):
			moves.LeftACommit = moves.LeftACommit || committed
		default:
			moves.MayHaveReset = true
		}
	}
	return moves
}
