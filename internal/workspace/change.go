package workspace

import (
	"context"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// Change applies the operations that plan makes from the memory as it is under
// the lock. In the pull-request workflow they go to a handoff file.
func (ws *Workspace) Change(ctx context.Context, dryRun bool, plan func(*memory.Memory) ([]memory.Op, error)) (report.Written, error) {
	return ws.Record(ctx, dryRun, func(view *memory.Memory, b *sessionlog.Block) ([]memory.Op, error) {
		ops, err := plan(view)
		return AsChange(b, ops), err
	})
}

// AsChange makes a block the record of operations, and returns them ready to apply.
func AsChange(b *sessionlog.Block, ops []memory.Op) []memory.Op {
	ops = memory.Redacted(ops)
	for i := range ops {
		ops[i].At = b.At
	}
	b.Title, b.Handoff = sessionlog.ChangeBlock.Title(b.At), memory.Changes(ops...)
	return ops
}

// AsRetraction is AsChange for operations whose deletions also take back what the logs
// say of those entries.
func AsRetraction(b *sessionlog.Block, ops []memory.Op) []memory.Op {
	for _, op := range ops {
		if op.Verb == memory.Forget {
			b.Withdraws = append(b.Withdraws, op.Entry.Lineage()...)
		}
	}
	return AsChange(b, ops)
}

// Composer fills in a block, which has its session, branch and time already, and
// returns the operations that it stands for. With none, nothing is written.
type Composer func(view *memory.Memory, b *sessionlog.Block) ([]memory.Op, error)

// Record is the one way in which a block and its operations reach memory.
func (ws *Workspace) Record(ctx context.Context, dryRun bool, compose Composer) (report.Written, error) {
	if err := ws.prepare(ctx, dryRun); err != nil {
		return report.Written{}, err
	}
	var outcome memory.Report
	var b sessionlog.Block
	var write local.Write
	w, err := ws.Transact(ctx, dryRun, func() (changes []store.Change, err error) {
		head, err := ws.Head(ctx)
		if err != nil {
			return nil, err
		}
		code, _ := ws.Checkout().Head(ctx)                                         // then the block names no branch
		view := ws.WithSources(memory.View(ws.Layout, ws.Visible(), ws.Options())) // not the shared one, since route changes it
		b = sessionlog.Block{Session: ws.Sessions().ID(), Branch: redact.Line(code.Branch), At: ws.blockTime(view), Unattended: ws.Unattended()}
		ops, err := compose(view, &b)
		if err != nil || len(ops) == 0 {
			return nil, err
		}
		write = before(view, ops, head)
		outcome, changes, err = ws.route(ctx, view, &b, ops)
		return changes, err
	})
	saved := err == nil && !dryRun
	if saved {
		ws.KeepCopy(ctx, b, w.Files)
	}
	if saved && len(w.Files) > 0 {
		ws.keepWrite(ctx, write, b, outcome)
	}
	for _, effect := range outcome.Effects {
		w.Entries = append(w.Entries, report.Changed{Outcome: effect.Outcome, Entry: ws.Show(effect.Entry())})
	}
	w.Warnings = append(w.Warnings, outcome.Warnings...)
	if len(w.Files) > 0 && ws.AwaitsAdoption() {
		w.Warnings = append(w.Warnings, "this project keeps memory in files of its own, which daybook writes to once daybook init has run; until then this waits in a handoff file")
	}
	return w, err
}

// prepare makes the personal store a repository on first use, and keeps a first
// write from starting a second memory, or from going into a folder of source code.
func (ws *Workspace) prepare(ctx context.Context, dryRun bool) error {
	if ws.Personal && ws.Repo == nil && !dryRun {
		return ws.InitPersonal(ctx)
	}
	if err := ws.LivesElsewhere(ctx, true); err != nil {
		return err
	}
	if taken := ws.Taken(); !ws.Personal && taken != "" {
		return fault.New("run daybook init, which picks another folder", "%s/ holds other things, and this project has no memory yet", taken)
	}
	return nil
}

// maxSkew is how far ahead another machine's clock is believed to run.
const maxSkew = 10 * time.Minute

// blockTime returns the time of a new block. Handoff files apply in the order of
// their times, so a block must be later than each that its writer has seen, even
// one from the same second or from a clock that runs ahead.
func (ws *Workspace) blockTime(view *memory.Memory) time.Time {
	now := ws.Now.Truncate(time.Second)
	if ws.Settings.Workflow != store.PullRequest && len(view.Pending()) == 0 {
		return now
	}
	at := now
	for _, b := range view.BlocksSince(dates.Add(ws.Today(), -2)) {
		next := b.At.Add(time.Millisecond).In(now.Location())
		believable := next.Sub(now) < maxSkew && next.Day() == now.Day()
		if believable && next.After(at) {
			at = next
		}
	}
	return at
}

// KeepCopy keeps a block that was just saved to one of files, if that was on a side
// branch, in case the branch is never merged. Failing to costs only the offer to
// carry it over, so it is not reported.
func (ws *Workspace) KeepCopy(ctx context.Context, b sessionlog.Block, files []string) {
	i := slices.IndexFunc(files, ws.IsLog)
	if i < 0 || ws.Personal || isHeartbeat(memory.Ops(&b)) {
		return
	}
	if side, _ := ws.OnSideBranch(ctx); !side {
		return
	}
	head, _ := ws.Head(ctx) // OnSideBranch has read it
	ws.KeepCopyOn(ctx, head, b, files[i])
}

// KeepCopyOn is KeepCopy for a block in a file of any branch.
func (ws *Workspace) KeepCopyOn(ctx context.Context, head git.Head, b sessionlog.Block, file string) {
	text, err := sessionlog.Append([]byte("\n"), ws.Options(), b)
	if err != nil {
		return
	}
	kept := local.Copy{ID: b.ID, File: file, Session: b.Session, Branch: head.Branch, Base: head.Commit, At: b.At, Text: string(text)}
	_ = local.ModifyCopies(ctx, ws.Shared, func(c *local.Copies) { c.Blocks = append(c.Blocks, kept) })
}
