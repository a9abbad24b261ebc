// Package protocol holds daybook's use cases: start, update, end, today, the
// entry commands, sync, fold and resolve. The command line, the hooks and the
// MCP server all call these, and add nothing of their own.
package protocol

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/daybook/daybook/internal/appendonly"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/textdiff"
	"github.com/daybook/daybook/sessionlog"
)

// Written is what a write did or, in a dry run, would do.
type Written struct {
	Entries  []Changed `json:"entries"`
	Files    []string  `json:"files"`
	Warnings []string  `json:"warnings"`
	DryRun   bool      `json:"dry_run"`
	Diff     string    `json:"diff,omitempty"`

	// unverified lists the files that did not read back from the disk as written.
	unverified []string
}

// Changed is an entry and what became of it.
type Changed struct {
	Outcome memory.Outcome `json:"outcome"`
	Entry
}

// Print implements page.Result.
func (w Written) Print(p *page.Page) {
	if p.Diff(w.Diff); w.DryRun && w.Diff == "" {
		p.Linef("nothing would change")
	}
	for _, e := range w.Entries {
		if !w.DryRun {
			p.Put(page.Plain, fmt.Sprintf("%s %s: %s", e.Outcome, e.Kind, page.Cut(e.Text, 100))).Put(page.Dim, " ["+e.ID[:6]+"] "+e.Place()).End()
		}
	}
	p.Warn(w.Warnings...)
}

// Lock takes the checkout's write lock, and finishes whatever was cut short.
func Lock(ctx context.Context, s *store.Store) (unlock func(), err error) {
	if err := s.Writable(); err != nil {
		return nil, err
	}
	if unlock, err = s.Lock(ctx, memory.Merger(s.Layout, s.Options())); err != nil || s.Repo == nil {
		return unlock, err
	}
	if err := publish.Recover(ctx, s.Repo, string(s.Shared)); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// Finish completes an interrupted write, so that a reader sees all of it.
func Finish(ctx context.Context, s *store.Store) error {
	if !s.Interrupted() || s.Writable() != nil {
		return nil
	}
	unlock, err := Lock(ctx, s)
	if err == nil {
		unlock()
	}
	return err
}

// View returns the checkout's memory as a reader should see it.
func View(s *store.Store) *memory.Memory { return memory.View(s.Layout, s, s.Options()) }

// Store writes the files that edit returns, under the lock. A dry run gives
// their diff instead.
func Store(ctx context.Context, s *store.Store, dryRun bool, edit func() ([]store.Change, error)) (Written, error) {
	w := Written{Entries: []Changed{}, Files: []string{}, Warnings: []string{}, DryRun: dryRun}
	if !dryRun {
		unlock, err := Lock(ctx, s)
		if err != nil {
			return w, err
		}
		defer unlock()
	}
	changes, err := edit()
	if err = cmp.Or(s.Writable(), err); err == nil && !dryRun {
		err = s.Write(changes, memory.Merger(s.Layout, s.Options()))
	}
	if err != nil {
		return w, err
	}
	if !dryRun {
		appendonly.NoteWritten(ctx, s, changes)
	}
	for _, c := range changes {
		if w.Files = append(w.Files, c.Path); dryRun {
			w.Diff += Diff(c)
		} else if saved, err := s.Read(c.Path); err != nil || !bytes.Equal(saved, c.New) {
			w.unverified = append(w.unverified, c.Path)
		}
	}
	return w, nil
}

// Diff returns a change as a unified diff, without any secret near it.
func Diff(c store.Change) string {
	was, _, _ := markdown.Decode(c.Old)
	now, _, _ := markdown.Decode(c.New)
	diff, _ := secret.Redact(textdiff.Unified(c.Path, was, now))
	return diff
}

// Change applies the operations that plan makes from the memory as it is under
// the lock. In the pull-request workflow they go to a handoff file.
func Change(ctx context.Context, s *store.Store, dryRun bool, plan func(*memory.Memory) ([]memory.Op, error)) (Written, error) {
	return write(ctx, s, dryRun, func(view *memory.Memory, b *sessionlog.Block) ([]memory.Op, error) {
		ops, err := plan(view)
		ops = memory.Redacted(ops)
		for i := range ops {
			ops[i].At = b.At
		}
		b.Title, b.Handoff = sessionlog.ChangeBlock.Title(b.At), memory.Changes(ops...)
		return ops, err
	})
}

// composer fills in a block, and returns what it does. With no operations
// nothing is written.
type composer func(view *memory.Memory, b *sessionlog.Block) ([]memory.Op, error)

func write(ctx context.Context, s *store.Store, dryRun bool, compose composer) (Written, error) {
	if err := prepare(ctx, s, dryRun); err != nil {
		return Written{}, err
	}
	var report memory.Report
	var at position
	var b sessionlog.Block
	w, err := Store(ctx, s, dryRun, func() (_ []store.Change, err error) {
		if at, err = locate(ctx, s); err != nil {
			return nil, err
		}
		view := View(s)
		b = sessionlog.Block{Session: local.SessionID(s), Branch: secretless(at.head.Branch), At: moment(s, view), Unattended: s.Unattended()}
		ops, err := compose(view, &b)
		if err != nil || len(ops) == 0 {
			return nil, err
		}
		var changes []store.Change
		report, changes, err = route(ctx, s, at, view, &b, ops)
		return changes, err
	})
	if err == nil && !dryRun {
		keepCopy(ctx, s, at, b, w.Files)
	}
	for _, effect := range report.Effects {
		e := effect.Entry()
		if effect.Outcome == memory.Forgotten && err == nil && !dryRun {
			_ = local.NoteForgotten(ctx, s, b.At, e.Lineage()...) // then a repeated handoff can bring it back
		}
		if s.Personal {
			e.Origin = PersonalOrigin
		}
		w.Entries = append(w.Entries, Changed{effect.Outcome, EntryOf(e, s.Today())})
	}
	w.Warnings = append(w.Warnings, report.Warnings...)
	return w, err
}

// prepare makes the personal store a repository on first use, and keeps a first
// write out of a folder of source code.
func prepare(ctx context.Context, s *store.Store, dryRun bool) error {
	if s.Personal && s.Repo == nil && !dryRun {
		return s.InitPersonal(ctx)
	}
	if taken := s.Taken(); !s.Personal && taken != "" {
		return fault.New("run daybook init, which picks another folder", "%s/ holds other things, and this project has no memory yet", taken)
	}
	return nil
}
