// Package history asks git about a checkout's past: when its files last changed,
// who wrote an entry, what others have touched, and what became of the paths that
// entries name. It feeds the pure rules of package drift.
package history

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace/local"
)

// MaxCommits bounds a walk through recent history.
const MaxCommits = 500

// History is a checkout's git history up to Head. It implements drift.History.
type History struct {
	Git  *git.History
	Head git.Head

	// ctx bounds every read, since drift.History's methods take none.
	ctx   context.Context
	store *store.Store
	// memory is the history of the memory files, which may be nil if outside is set.
	memory  *History
	outside bool
}

// New returns the history of a checkout whose HEAD is a commit. It reads through
// reader, within ctx.
func New(ctx context.Context, s *store.Store, reader *git.History, head git.Head) *History {
	h := &History{Git: reader, Head: head, ctx: ctx, store: s}
	h.memory = h
	return h
}

// MemoryIsIn tells the history of some code that its memory has another.
func (h *History) MemoryIsIn(memory *History) { h.memory, h.outside = memory, true }

// codeAt returns the commit that the code was at when a commit of the memory was made, or "".
func (h *History) codeAt(memory git.Commit) string {
	if !h.outside {
		return memory.ID
	}
	c, _ := h.Git.Commit(h.ctx, memory.Trailer(git.CodeTrailer)) // it may never have come to this clone
	return c.ID
}

// LastChanges implements drift.History. A file with uncommitted changes is left out.
func (h *History) LastChanges(paths []string) (map[string]time.Time, error) {
	commits, err := h.Git.LastChanges(h.ctx, h.Head.Commit, paths, h.store.Local.File("last-changes"))
	if err != nil {
		return nil, err
	}
	tree, err := h.Git.Tree(h.ctx, h.Head.Commit)
	if err != nil {
		return nil, err
	}
	times := map[string]time.Time{}
	for path, c := range commits {
		committed, _ := memory.InTree(h.ctx, tree).Read(path)
		saved, _ := h.store.Read(path)
		switch {
		case !store.SameLines(saved, committed):
		case c.Boundary: // a shallow clone does not know when
			times[path] = time.Time{}
		default:
			times[path] = c.Time
		}
	}
	return times, nil
}

// Commits implements drift.History. Memory files are left out of each commit,
// since they merge by themselves.
func (h *History) Commits(since time.Time) ([]drift.Commit, error) {
	own := h.ownCommits()
	query := git.Query{Head: &h.Head, AllRefs: true, Since: since, Limit: MaxCommits}
	commits, err := h.Git.Commits(h.ctx, query)
	// Files cost far more than commits, and matter only if someone else has been at work.
	if slices.ContainsFunc(commits, func(c git.Commit) bool { return c.Session() == "" && !own(c) }) {
		query.Files = true
		commits, err = h.Git.Commits(h.ctx, query)
	}
	out := make([]drift.Commit, len(commits))
	for i, c := range commits {
		out[i] = DriftCommit(c)
		out[i].Own = own(c)
		out[i].Files = slices.DeleteFunc(out[i].Files, h.store.Owns)
	}
	return out, err
}

// ownCommits returns a test for the commits of the work at hand: the user made them
// in this checkout, on this branch or during this session.
func (h *History) ownCommits() func(git.Commit) bool {
	made := h.store.Repo.MadeHere(h.ctx)
	began := local.SessionsOf(h.store).Current().Began
	me, _ := h.store.Repo.Author(h.ctx) // without an identity, nothing was committed here
	return func(c git.Commit) bool {
		onThisBranch := h.Head.Detached() || c.Ref == h.Head.Branch || strings.HasSuffix(c.Ref, "/"+h.Head.Branch)
		inThisSession := !began.IsZero() && c.Time.After(began)
		mine := made[c.ID] && strings.EqualFold(c.Author.Email, me.Email)
		return mine && (onThisBranch || inThisSession)
	}
}

// DriftCommit returns a commit as package drift wants it.
func DriftCommit(c git.Commit) drift.Commit {
	out := drift.Commit{ID: c.ID, Time: c.Time, Author: c.Author.Name, Subject: c.Subject, Ref: c.Ref, Session: c.Session()}
	for _, f := range c.Files {
		out.Files = append(out.Files, f.Path)
		if f.From != "" {
			out.Files = append(out.Files, f.From)
		}
	}
	return out
}

// Fates implements drift.History.
func (h *History) Fates(after drift.Commit, paths []string) (map[string]drift.Fate, error) {
	found, err := h.Git.Fates(h.ctx, after.Time, after.ID, paths)
	fates := make(map[string]drift.Fate, len(found))
	for path, f := range found {
		fates[path] = drift.Fate{Change: string(f.Kind), To: f.To, Commits: f.Commits, Lines: f.Added + f.Removed}
	}
	return fates, err
}

// After returns up to limit commits from a tip that came after a session saved its
// handoff at a time, newest first. The session's own commit marks the place, if it is
// among them. Without a time it returns the newest.
func (h *History) After(tip, session string, at time.Time, limit int) ([]git.Commit, error) {
	isOwn := func(c git.Commit) bool { return session != "" && c.Session() == session }
	if h.outside && h.memory != nil {
		saved, _ := h.memory.Git.Commits(h.ctx, git.Query{Head: &h.memory.Head, Since: at, Limit: limit}) // then the time decides
		if own := slices.IndexFunc(saved, isOwn); own >= 0 && h.codeAt(saved[own]) != "" {
			return h.Git.Commits(h.ctx, git.Query{From: tip, After: h.codeAt(saved[own]), Since: at, Limit: limit})
		}
	}
	recent, err := h.Git.Commits(h.ctx, git.Query{From: tip, Since: at, Limit: limit})
	if own := slices.IndexFunc(recent, isOwn); own >= 0 {
		return recent[:own], err
	}
	return slices.DeleteFunc(recent, func(c git.Commit) bool { return !c.Time.After(at) }), err
}
