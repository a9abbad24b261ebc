package handoff

import (
	"context"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/mergedriver"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/related"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// Saved is what became of a handoff.
type Saved struct {
	report.Written
	// Block is the id of the logged block, and Log the file that holds it.
	Block string `json:"block"`
	Log   string `json:"log"`
	// Repeat is set if this session had saved the same handoff already, and none
	// of its effects was missing.
	Repeat bool `json:"repeat"`

	search *related.Search
}

// FindRelated fills in Related, which takes a while in a large store. It uses no workspace.
func (r *Saved) FindRelated() {
	r.Related = r.search.Find(r.Entries)
	r.search = nil // it holds every entry, and a merge may yet need the room
}

// Print implements page.Result.
func (r Saved) Print(p *page.Page) {
	switch {
	case r.Repeat:
		p.Linef("already saved in %s", r.Log)
	case !r.DryRun:
		p.Linef("saved to %s", r.Log)
	}
	r.Written.Print(p)
}

// Save logs a handoff as a block of a kind, and applies it. It commits nothing, and leaves
// FindRelated to the caller.
func Save(ctx context.Context, ws *workspace.Workspace, h Handoff, kind sessionlog.BlockKind, dryRun bool) (r Saved, err error) {
	warnings := h.warnings
	var search *related.Search
	r.Written, err = ws.Record(ctx, dryRun, func(view *memory.Memory, b *sessionlog.Block) ([]memory.Op, error) {
		isLate := !h.Happened.IsZero() && h.Happened.Before(b.At)
		if isLate {
			backdate(ws, b, h.Happened)
		}
		b.Title, b.Sum, b.Handoff = kind.Title(b.At), wording.Hash(h.Markdown()), h.Handoff
		own := ownBlocks(ws, view)
		if last, ok := repeated(own, b, kind); ok {
			*b = last.Block
			missing := view.Missing(b, local.Forgotten(ws.Shared))
			r.Repeat, r.Block, r.Log = len(missing) == 0, last.ID, last.File
			return missing, nil
		}
		related.Preload(view, memory.Ops(b))
		warnings = append(warnings, view.Resolve(&b.Handoff, firstDay(ws, own))...)
		if isLate {
			warnings = append(warnings, view.DropOvertaken(b)...)
		}
		if err := ws.Sign(ctx, b); err != nil {
			return nil, err
		}
		// The same handoff in the same second has the same id, which stays withdrawn.
		for withdrawn := memory.WithdrawalsIn(view.BlocksSince(b.At.Format(time.DateOnly))); withdrawn.Has(b.ID); {
			b.ID = wording.Hash(b.ID)
		}
		r.Block = b.ID
		if memory.LeavesNotes(b.Handoff) {
			b.Replaces = replaced(ws, view, b, kind)
		}
		ops := memory.Ops(b)
		search = related.Among(view, ops)
		if isLate {
			ops = memory.Late(ops)
			search.Before(b.At.Format(time.DateOnly))
		} else {
			search.AddCommits(ctx, ws, view)
		}
		return append(ops, memory.Log(b)), nil
	})
	r.search = search
	for _, file := range r.Files {
		if ws.IsLog(file) {
			r.Log = file
		}
	}
	r.Warnings = append(append([]string{}, warnings...), r.Warnings...)
	return r, err
}

// backdate gives a block the time of the work, and its branch. In the pull-request workflow
// the branch stays this one, since it says whose handoff file that is.
func backdate(ws *workspace.Workspace, b *sessionlog.Block, at time.Time) {
	b.At = at.Truncate(time.Second)
	if branch := ws.Sessions().Current().Branch; branch != "" && ws.Settings.Workflow == store.Direct {
		b.Branch = redact.Line(branch)
	}
}

// ownBlocks returns what this session has logged in the last week and not taken back, oldest first.
func ownBlocks(ws *workspace.Workspace, view *memory.Memory) []memory.Block {
	sessions, since := ws.Sessions(), dates.Add(ws.Today(), -7)
	if worked := sessions.Current().Worked; !worked.IsZero() { // a recovered handoff is dated then
		since = min(since, dates.Day(worked, ws.Now))
	}
	blocks := view.BlocksSince(since)
	withdrawn := memory.WithdrawalsIn(blocks)
	return slices.DeleteFunc(blocks, func(b memory.Block) bool { return !sessions.IsThis(b.Session, b.At) || withdrawn.Has(b.ID) })
}

// FirstDay returns the day on which this session began. A decision that it repeats
// after midnight is still the same decision.
func FirstDay(ws *workspace.Workspace, view *memory.Memory) string {
	return firstDay(ws, ownBlocks(ws, view))
}

func firstDay(ws *workspace.Workspace, own []memory.Block) string {
	day := ws.Today()
	if began := ws.Sessions().Current().Began; !began.IsZero() {
		day = min(day, dates.Day(began, ws.Now))
	}
	if len(own) > 0 {
		day = min(day, own[0].At.Format(time.DateOnly))
	}
	return day
}

// repeated returns the session's latest block if b says the same. An end after
// an update still has the stamp to set.
func repeated(own []memory.Block, b *sessionlog.Block, kind sessionlog.BlockKind) (memory.Block, bool) {
	for _, last := range slices.Backward(own) {
		if last.Kind() != sessionlog.ChangeBlock {
			return last, last.Sum == b.Sum && (kind == sessionlog.UpdateBlock || last.Kind() == kind)
		}
	}
	return memory.Block{}, false
}

// replaced returns the blocks of NEXT_SESSION.md that b's notes take the place
// of: the session's own, and at its end the same author's that it was shown.
func replaced(ws *workspace.Workspace, view *memory.Memory, b *sessionlog.Block, kind sessionlog.BlockKind) []string {
	shown := ws.Sessions().Current().Shown
	var ids []string
	for _, old := range view.Blocks(ws.Path(store.NextSession)) {
		own := ws.Session != "" && old.Session == b.Session && covers(b, old.Block)
		taken := kind == sessionlog.EndBlock && slices.Contains(shown, old.ID) && mayTakeOver(b, old.Block)
		if old.ID != "" && (own || taken) {
			ids = append(ids, old.ID)
		}
	}
	return ids
}

// covers reports whether b has a note for the next session wherever old has one.
func covers(b *sessionlog.Block, old sessionlog.Block) bool {
	return len(old.Section(sessionlog.NextSession).Entries) == 0 || len(b.Section(sessionlog.NextSession).Entries) > 0
}

// mayTakeOver reports whether b is by old's author. A run from a script never
// replaces a person's notes.
func mayTakeOver(b *sessionlog.Block, old sessionlog.Block) bool {
	return workspace.SameAuthor(old.Author, b.Author) && (old.Unattended || !b.Unattended)
}

// Checkpoint saves a handoff as an update, and notes that the session is saved so far.
func Checkpoint(ctx context.Context, ws *workspace.Workspace, h Handoff, dryRun bool) (Saved, error) {
	saved, err := Save(ctx, ws, h, sessionlog.UpdateBlock, dryRun)
	saved.FindRelated()
	if err == nil && !dryRun {
		mergedriver.Restore(ctx, ws.Repo)
		_ = ws.Sessions().Touch(ctx, func(r *local.Session) { r.MarkSaved(ws.Now) }) // the record only refines what is reported
	}
	return saved, err
}

// Own returns this session's handoffs that stand, oldest first.
func Own(ws *workspace.Workspace, view *memory.Memory) []memory.Block {
	return slices.DeleteFunc(ownBlocks(ws, view), func(b memory.Block) bool { return b.Kind() == sessionlog.ChangeBlock })
}

// LastOwn returns the id of the latest of them, or "".
func LastOwn(ws *workspace.Workspace, view *memory.Memory) string {
	own := Own(ws, view)
	if len(own) == 0 {
		return ""
	}
	return own[len(own)-1].ID
}
