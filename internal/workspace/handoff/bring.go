package handoff

import (
	"context"
	"slices"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// BringAlong is for a side branch of the pull-request workflow. What daybook wrote to
// the shared files on the default branch, and nobody has committed, came along with
// the working tree, and this branch would never commit it. BringAlong moves those
// blocks to a handoff file, and puts the shared files back as HEAD has them.
//
// A file that also has edits by hand stays as it is. Its entries are then in both
// places, which folding takes as once.
func BringAlong(ctx context.Context, ws *workspace.Workspace, dryRun bool) Brought {
	// A merge or a rebase brings other people's blocks into the working tree.
	if aside, _ := ws.WritesAside(ctx); !aside || !ws.OnQuietBranch(ctx) {
		return Brought{}
	}
	var blocks []sessionlog.Block
	w, err := ws.Transact(ctx, dryRun, func() ([]store.Change, error) {
		committed, err := ws.Committed(ctx)
		if err != nil {
			return nil, err
		}
		loose, err := looseFiles(ctx, ws)
		if err != nil {
			return nil, err
		}
		m := ws.Stored()
		blocks = newBlocks(m, ws.StoredIn(committed), loose)
		if len(blocks) == 0 {
			return nil, nil
		}
		restored := undone(ws.Files(), ws.StoredIn(committed), blocks, loose)
		if err := fileOnBranch(ctx, ws, m, blocks); err != nil {
			return nil, err
		}
		changes, err := m.Changes()
		return append(changes, restored...), err
	})
	if err == nil && !dryRun {
		for _, b := range blocks {
			ws.KeepCopy(ctx, b, w.Files)
		}
	}
	return Brought{len(blocks), w, err}
}

// Brought is what BringAlong did.
type Brought struct {
	blocks  int
	written report.Written
	err     error
}

// AddTo tells of it in the report of the commit that followed.
func (b Brought) AddTo(r *report.Published) {
	step := report.Step{Step: "branch", Status: report.Done, Detail: "brought along " + page.Count(b.blocks, "earlier write") + " that nobody had committed"}
	switch {
	case b.err != nil:
		step.Status, step.Detail = report.Failed, "what was saved before this branch was checked out stays uncommitted: "+b.err.Error()
	case b.blocks == 0:
		return
	case b.written.DryRun:
		step.Status, step.Detail = report.Planned, "bring along "+page.Count(b.blocks, "earlier write")+" that nobody has committed"
		r.Others = slices.DeleteFunc(r.Others, func(file string) bool { return slices.Contains(b.written.Files, file) })
	}
	r.Checklist = slices.Insert(r.Checklist, 0, step)
}

// looseFiles returns the memory files with changes that the user has not staged.
func looseFiles(ctx context.Context, ws *workspace.Workspace) ([]string, error) {
	changed, err := ws.Repo.StatusOf(ctx, ws.Owned()...)
	var loose []string
	for _, f := range changed {
		if !f.Staged && !f.Unmerged && !f.Ignored {
			loose = append(loose, f.Path)
		}
	}
	return loose, err
}

// newBlocks returns daybook's blocks in the loose daily logs that neither HEAD nor a
// handoff file has, oldest first.
func newBlocks(m, committed *memory.Memory, loose []string) []sessionlog.Block {
	var blocks []sessionlog.Block
	for _, file := range loose {
		if m.Layout.Role(file) != store.Sessions {
			continue
		}
		known := map[string]bool{"": true} // a block without an id was written by hand
		for _, b := range committed.Blocks(file) {
			known[b.ID] = true
		}
		for _, b := range m.BlocksSince(store.Day(file)) {
			known[b.ID] = known[b.ID] || m.Layout.Role(b.File) == store.Handoff
		}
		for _, b := range m.Blocks(file) {
			if !known[b.ID] {
				blocks = append(blocks, b.Block)
			}
		}
	}
	slices.SortStableFunc(blocks, func(a, b sessionlog.Block) int { return a.At.Compare(b.At) })
	return blocks
}

// undone returns the changes that put loose files back as HEAD has them, for those
// that hold exactly what the blocks make of HEAD's version.
func undone(working memory.Files, committed *memory.Memory, blocks []sessionlog.Block, loose []string) []store.Change {
	replayed, err := committed.Adopt(blocks)
	if err != nil {
		return nil
	}
	var changes []store.Change
	for _, c := range replayed {
		now, err := working.Read(c.Path)
		if err == nil && slices.Contains(loose, c.Path) && store.SameLines(now, c.New) {
			changes = append(changes, store.Change{Path: c.Path, Old: now, New: store.WithEndingsOf(now, c.Old), Remove: c.Old == nil})
		}
	}
	return changes
}
