package git

import (
	"context"
	"path/filepath"
	"strings"
)

// Operation is a git command that has stopped half-way.
type Operation string

// The operations, each spelled as its git subcommand.
const (
	NoOperation Operation = ""
	Merge       Operation = "merge"
	Rebase      Operation = "rebase"
	Am          Operation = "am"
	CherryPick  Operation = "cherry-pick"
	Revert      Operation = "revert"
	Bisect      Operation = "bisect"
)

// Operation returns what is under way in this working tree.
func (r *Repo) Operation(ctx context.Context) (Operation, error) {
	has := func(name string) bool { return exists(filepath.Join(r.GitDir, name)) }
	switch {
	case has("rebase-apply/applying"):
		return Am, nil
	case has("rebase-merge"), has("rebase-apply"):
		return Rebase, nil
	case has("MERGE_HEAD"):
		return Merge, nil
	case has("BISECT_LOG"):
		return Bisect, nil
	}
	// Between the commits of a series, only the sequencer's list shows it.
	switch verb, _, _ := strings.Cut(firstLine(filepath.Join(r.GitDir, "sequencer", "todo")), " "); verb {
	case "pick":
		return CherryPick, nil
	case "revert":
		return Revert, nil
	}
	if id, err := r.Ref(ctx, "CHERRY_PICK_HEAD"); id != "" || err != nil {
		return CherryPick, err
	}
	if id, err := r.Ref(ctx, "REVERT_HEAD"); id != "" || err != nil {
		return Revert, err
	}
	return NoOperation, nil
}
