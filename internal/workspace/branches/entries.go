package branches

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/sessionlog"
)

const (
	entriesFile = "elsewhere.json"
	// maxEntries is how many are kept, of which the newest count.
	maxEntries = 300
)

// sharedKinds lists what concerns other branches as soon as it is known.
func sharedKinds() []entry.Kind {
	return []entry.Kind{entry.Decision, entry.Skip, entry.Blocker, entry.Note}
}

// IsShared reports whether Entries covers a kind.
func IsShared(kind entry.Kind) bool { return slices.Contains(sharedKinds(), kind) }

// cachedEntries is the answer of Entries, and a digest of all that it depends on.
type cachedEntries struct {
	Key     string
	Entries []memory.Entry
}

// Entries returns the recent open decisions, dead ends, blockers and notes that only other
// worktrees and branches have, committed or not, oldest first. Each has its branch for an
// Origin. It is cheap enough for a hook while none of those has changed.
func Entries(ctx context.Context, ws *workspace.Workspace) []memory.Entry {
	key := entriesKey(ctx, ws)
	if key == "" {
		return nil
	}
	if kept := store.Load[cachedEntries](ws.Cache(), entriesFile); kept.Key == key {
		return kept.Entries
	}
	entries := Of(ctx, ws).entries()
	if ctx.Err() == nil && ws.Exists() {
		_ = store.Save(ws.Cache(), entriesFile, cachedEntries{key, entries}) // then they are found again
	}
	return entries
}

// entriesKey is "" where there is nowhere else to look.
func entriesKey(ctx context.Context, ws *workspace.Workspace) string {
	head, err := ws.Head(ctx)
	if ws.Repo == nil || ws.Personal || ws.Outside() || err != nil {
		return ""
	}
	tips, _ := ws.Repo.Tips(ctx) // then only the worktrees count
	tips = slices.DeleteFunc(tips, func(b git.Branch) bool { return b.Commit == head.Commit })
	trees := ws.Repo.Worktrees()
	if len(tips) == 0 && len(trees) == 1 {
		return ""
	}
	sum := sha256.New()
	_, _ = fmt.Fprint(sum, ws.Today(), head, ws.Settings)
	for _, tip := range tips {
		_, _ = io.WriteString(sum, tip.Name+tip.Commit)
	}
	for _, tree := range trees {
		writeVersions(sum, ws.At(tree.Root))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// writeVersions covers the files of a worktree that a write of the last few days has changed.
func writeVersions(w io.Writer, s *store.Store) {
	for _, kind := range sharedKinds() {
		_, _ = io.WriteString(w, s.Version(s.Path(memory.RoleOf(kind))))
	}
	_, _ = io.WriteString(w, s.Version(s.Log(s.Today())))
	if s.Settings.Workflow == store.Direct && s.Has(s.Path(store.Current)) {
		return // it writes no handoff files
	}
	names, _ := s.List(s.Path(store.Sessions))
	first, _ := slices.BinarySearch(names, dates.Add(s.Today(), -uncommittedDays))
	for _, name := range names[first:] {
		_, _ = io.WriteString(w, s.Version(s.Path(store.Sessions)+"/"+name))
	}
}

func (o *Others) entries() []memory.Entry {
	if o == nil {
		return nil
	}
	found := added(o.Unmerged(o.ws.StoredIn(o.ws.Visible())), o.ws.Now)
	found = append(found, o.InWorktrees(sharedKinds())...)
	if len(found) == 0 {
		return nil
	}
	known := map[string]bool{}
	for id := range local.Forgotten(o.ws.Shared) {
		known[id] = true
	}
	for _, e := range slices.Concat(o.ws.Memory().Entries(sharedKinds()...), slices.DeleteFunc(slices.Clone(found), func(e memory.Entry) bool { return !e.Closed })) {
		for _, id := range append(e.Lineage(), e.ID) {
			known[id] = true
		}
	}
	found = slices.DeleteFunc(found, func(e memory.Entry) bool {
		repeat := known[e.ID]
		known[e.ID] = true
		return repeat || !e.Open(o.ws.Today())
	})
	slices.SortStableFunc(found, func(a, b memory.Entry) int { return strings.Compare(a.Date, b.Date) })
	return found[max(0, len(found)-maxEntries):]
}

// added returns the entries that some handoffs add, closed if a later one of them does that.
func added(blocks []Unmerged, now time.Time) []memory.Entry {
	var entries []memory.Entry
	closed := map[string]bool{} // by id, citation and words
	for _, b := range blocks {
		for _, op := range memory.Ops(&b.Block.Block) {
			e := op.Entry
			for _, cite := range e.Supersedes {
				closed[cite] = true
			}
			switch {
			case op.Verb == memory.Close, op.Verb == memory.Forget:
				closed[e.ID] = true
			case op.Verb == memory.Add && IsShared(e.Kind):
				e.Date = cmp.Or(e.Date, dates.Day(b.At, now))
				e.ID = wording.Hash(e.Key())
				entries = append(entries, memory.Entry{Entry: e, File: b.File, Origin: b.Ref})
			}
		}
		for _, e := range b.Section(sessionlog.Unblocked).Entries {
			closed[wording.Words(e.Text)] = true
		}
	}
	for i, e := range entries {
		entries[i].Closed = e.Closed || closed[e.ID] || closed[e.Cite()] || closed[wording.Words(e.Text)]
	}
	return entries
}

// InWorktrees returns the recent entries of some kinds in the other worktrees' files, where
// those differ from these. It is safe to call on nil.
func (o *Others) InWorktrees(kinds []entry.Kind) (entries []memory.Entry) {
	if o == nil {
		return nil
	}
	for _, other := range o.ws.Repo.Worktrees()[1:] {
		entries = append(entries, o.inWorktree(other, slices.Clone(kinds))...)
	}
	return entries
}

func (o *Others) inWorktree(other *git.Repo, kinds []entry.Kind) []memory.Entry {
	head, err := other.Head(o.ctx)
	if err != nil {
		return nil
	}
	files := o.ws.At(other.Root)
	kinds = slices.DeleteFunc(kinds, func(kind entry.Kind) bool {
		file := o.ws.Path(memory.RoleOf(kind))
		theirs, _ := files.Read(file) // one that cannot be read has nothing to tell
		ours, _ := o.ws.Visible().Read(file)
		return len(theirs) == 0 || bytes.Equal(theirs, ours)
	})
	since := dates.Add(o.ws.Today(), -elsewhereDays)
	entries := o.ws.StoredIn(files).Select(func(e *memory.Entry) bool { return e.Touched() >= since }, kinds...)
	for i := range entries {
		entries[i].Origin = nameOf(head)
	}
	return entries
}

func nameOf(head git.Head) string { return cmp.Or(head.Branch, "a detached worktree") }

// Find returns the entry of another branch that a target names, unless it names one here.
func Find(ctx context.Context, ws *workspace.Workspace, target workspace.Target) (memory.Entry, bool) {
	if target.MatchesIn(ws.Memory()) {
		return memory.Entry{}, false
	}
	entries := slices.DeleteFunc(Entries(ctx, ws), func(e memory.Entry) bool { return target.Kind != "" && e.Kind != target.Kind })
	e, err := memory.Find(entries, target.Ref)
	return e, err == nil
}

// IsDefault reports whether an Origin is the default branch. It is safe to call on nil.
func (o *Others) IsDefault(origin string) bool { return o != nil && o.isDefault(origin) }
