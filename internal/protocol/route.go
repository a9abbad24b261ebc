package protocol

import (
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/sessionlog"
)

// position is where in git a write happens.
type position struct {
	head git.Head
	// aside is set where writes must not touch shared files.
	aside bool
}

func locate(ctx context.Context, s *store.Store) (at position, err error) {
	if s.Repo == nil {
		return at, nil
	}
	if at.head, err = s.Repo.Head(ctx); err != nil || s.Settings.Workflow != store.PullRequest {
		return at, err
	}
	at.aside, err = onSideBranch(ctx, s, at.head)
	return at, err
}

// DefaultBranch returns the branch that pull requests merge into, or "".
func DefaultBranch(ctx context.Context, s *store.Store, current string) (string, error) {
	if s.Settings.DefaultBranch != "" {
		return s.Settings.DefaultBranch, nil
	}
	remote, err := s.Repo.PushRemote(ctx, current)
	if err != nil {
		return "", err
	}
	return s.Repo.DefaultBranch(ctx, remote)
}

func onSideBranch(ctx context.Context, s *store.Store, head git.Head) (bool, error) {
	name, err := DefaultBranch(ctx, s, head.Branch)
	return head.Detached() || name != "" && name != head.Branch, err
}

// maxSkew is how far ahead another machine's clock is believed to run.
const maxSkew = 10 * time.Minute

// moment returns the time of a new block. Handoff files apply in the order of
// their times, so a block must be later than each that its writer has seen, even
// one from the same second or from a clock that runs ahead.
func moment(s *store.Store, view *memory.Memory) time.Time {
	now := s.Now.Truncate(time.Second)
	if s.Settings.Workflow != store.PullRequest && len(view.Pending()) == 0 {
		return now
	}
	at := now
	for _, b := range view.BlocksSince(dates.Add(s.Today(), -2)) {
		if next := b.At.Add(time.Millisecond).In(now.Location()); next.After(at) && next.Sub(now) < maxSkew && next.Day() == now.Day() {
			at = next
		}
	}
	return at
}

// route applies operations to the state files, or else puts their block in a
// handoff file: on a side branch, and when they concern an entry that so far
// only a handoff file holds.
func route(ctx context.Context, s *store.Store, at position, view *memory.Memory, b *sessionlog.Block, ops []memory.Op) (memory.Report, []store.Change, error) {
	pending := len(view.Pending()) > 0
	isChange := b.Kind() == sessionlog.ChangeBlock
	direct := view
	var seen memory.Report
	if at.aside || pending {
		var err error
		if seen, err = view.Apply(slices.DeleteFunc(slices.Clone(ops), memory.Op.Logs)...); err != nil {
			return seen, nil, err
		}
		direct = memory.Open(s.Layout, s, s.Options())
	}
	// An end can add such an entry directly, but cannot complete it: the state file may have it in other words.
	needsFold := func(e memory.Effect) bool {
		return e.Unfolded() && (e.Outcome == memory.Closed || b.Kind() != sessionlog.EndBlock)
	}
	if at.aside || slices.ContainsFunc(seen.Effects, needsFold) {
		if isChange && idle(seen) {
			return seen, nil, nil
		}
		changes, err := setAside(ctx, s, at, direct, b, seen)
		return seen, changes, err
	}
	report, err := direct.Apply(ops...)
	// State files date an entry by the day. A late handoff file must know the
	// moment of a change, and of a deletion, to leave it standing.
	if err == nil && isChange && s.Settings.Workflow == store.PullRequest && !isHeartbeat(ops) && !idle(report) {
		if err = sign(ctx, s, b); err == nil {
			_, err = direct.Apply(memory.Log(b))
		}
	}
	if err != nil {
		return report, nil, err
	}
	if pending {
		report.Warnings = seen.Warnings
	}
	changes, err := direct.Changes()
	return report, changes, err
}

func isHeartbeat(ops []memory.Op) bool { return len(ops) == 1 && ops[0].Verb == memory.Record }

// idle reports whether operations on entries left them all as they were.
func idle(r memory.Report) bool {
	return len(r.Effects) > 0 && !slices.ContainsFunc(r.Effects, func(e memory.Effect) bool { return e.Outcome != memory.Unchanged })
}

func handoffPath(s *store.Store, at time.Time, id string) string {
	return fmt.Sprintf("%s/%s-%s.md", s.Path(store.Sessions), at.Format("2006-01-02-1504"), id)
}

// setAside appends a block to this session's handoff file.
func setAside(ctx context.Context, s *store.Store, at position, m *memory.Memory, b *sessionlog.Block, seen memory.Report) ([]store.Change, error) {
	if err := sign(ctx, s, b); err != nil {
		return nil, err
	}
	file := handoffPath(s, b.At, b.ID)
	open, err := openHandoffs(ctx, s, at.head, m)
	if err != nil {
		return nil, err
	}
	for _, name := range open {
		if blocks := m.Blocks(name); store.Day(name) == s.Today() && blocks[len(blocks)-1].Session == b.Session {
			file = name
		}
	}
	if err := m.AppendHandoff(file, *b); err != nil {
		return nil, err
	}
	blocks := m.Blocks(file)
	seen.Cite(blocks[len(blocks)-1])
	return m.Changes()
}

// openHandoffs returns the handoff files written on this branch that HEAD does
// not hold. Only these may still change.
func openHandoffs(ctx context.Context, s *store.Store, head git.Head, m *memory.Memory) ([]string, error) {
	pending := m.Pending()
	if len(pending) == 0 || s.Repo == nil {
		return nil, nil
	}
	committed, err := handoffsIn(ctx, s, head.Commit)
	return slices.DeleteFunc(pending, func(file string) bool {
		if committed[path.Base(file)] {
			return true
		}
		blocks := m.Blocks(file)
		return len(blocks) == 0 || !writtenOn(ctx, s, blocks[0].Branch, head)
	}), err
}

// writtenOn reports whether a block written on a branch belongs to head. One
// from a detached HEAD, or from a branch that has since been renamed or deleted,
// belongs to whichever branch finds it.
func writtenOn(ctx context.Context, s *store.Store, branch string, head git.Head) bool {
	if branch == secretless(head.Branch) || branch == "" {
		return true
	}
	tip, err := s.Repo.Ref(ctx, "refs/heads/"+branch)
	return err == nil && tip == ""
}

// handoffsIn returns the names in a commit's sessions folder.
func handoffsIn(ctx context.Context, s *store.Store, commit string) (map[string]bool, error) {
	h := s.Repo.History()
	defer h.Close()
	tree, err := h.Tree(ctx, commit)
	if err != nil {
		return nil, err
	}
	entries, err := tree.List(ctx, s.Path(store.Sessions))
	names := make(map[string]bool, len(entries))
	for _, e := range entries {
		names[e.Name] = true
	}
	return names, err
}
