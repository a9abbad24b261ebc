package projects

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/catalog"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// Status is where a project stands.
type Status struct {
	Name   string    `json:"name"`
	Path   string    `json:"path"`
	Active time.Time `json:"active,omitzero"`
	// Next is the next action, and Deadline the open entry that is due first.
	Next     string        `json:"next"`
	Deadline *report.Entry `json:"deadline"`
	// Unpushed counts the commits of checked-out branches that the remote lacked
	// when it was last fetched. Uncommitted is about memory files only.
	Unpushed    int      `json:"unpushed"`
	Uncommitted bool     `json:"uncommitted"`
	Warnings    []string `json:"warnings"`
}

// Reading is a project's status, and what it was read from.
type Reading struct {
	Status
	Memory *memory.Memory
	// Work holds the open tasks, priorities, threads, weekly goals and blockers.
	Work []memory.Entry
	// Elsewhere holds the handoffs that only other branches and worktrees have.
	Elsewhere []branches.Unmerged
}

// Read works out where a project stands. What goes wrong is a warning.
func Read(ctx context.Context, p catalog.Project) Reading {
	s := p.Workspace
	r := Reading{Status: Status{Name: p.Name, Path: s.Folder(), Active: p.Active, Warnings: []string{}}, Memory: s.Memory()}
	kinds := []entry.Kind{entry.Task, entry.Priority, entry.Thread, entry.Weekly, entry.Blocker}
	r.Work = r.Memory.OpenEntries(kinds...)
	for _, e := range r.Work {
		if e.Due != "" && (r.Deadline == nil || e.Due < *r.Deadline.Due) {
			r.Deadline = new(report.EntryOf(e, s.Today()))
		}
	}
	if unread := r.Memory.Unread(kinds...); len(unread) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: %s:%d is unread: %s", p.Name, unread[0].File, unread[0].Line, unread[0].Reason))
	}
	if s.History(ctx) != nil {
		r.Elsewhere = branches.Of(ctx, s).Unmerged(r.Memory)
		if err := r.findUnpushed(ctx, s); err != nil {
			r.Warnings = append(r.Warnings, p.Name+": cannot tell what is unpushed: "+err.Error())
		}
	}
	r.Next = r.next(ctx, s)
	return r
}

// next returns the first next action of the user's latest notes, on any branch.
// Without notes of their own it is the top priority, or else the best hint there is.
func (r Reading) next(ctx context.Context, ws *workspace.Workspace) string {
	me, _ := ws.Author(ctx) // then only notes without an author are the user's
	blocks := r.Memory.Notes()
	if logs := r.Memory.Logs(); len(logs) > 0 { // a log kept by hand has its next actions there alone
		blocks = append(blocks, slices.DeleteFunc(slices.Clone(r.Memory.Blocks(logs[len(logs)-1])), func(b memory.Block) bool { return b.ID != "" })...)
	}
	for _, b := range r.Elsewhere {
		if workspace.SameAuthor(b.Author, me) {
			blocks = append(blocks, b.Block)
		}
	}
	blocks = slices.DeleteFunc(blocks, func(b memory.Block) bool { return dates.InFuture(dates.Day(b.At, ws.Now), ws.Today()) })
	slices.SortStableFunc(blocks, func(a, b memory.Block) int { return b.At.Compare(a.At) })
	var own, others []string
	for _, b := range blocks {
		for _, e := range slices.Concat(b.Section(sessionlog.NextActions).Entries, b.Section(sessionlog.NextSession).Entries) {
			if b.ID == "" || workspace.SameAuthor(b.Author, me) {
				own = append(own, e.Text)
			} else {
				others = append(others, e.Text)
			}
		}
	}
	if len(own) > 0 {
		return own[0]
	}
	var setBy map[string]string
	if h := ws.History(ctx); h != nil {
		priorities := r.Memory.OpenEntries(entry.Priority)
		setBy = ws.AuthorsOf(ctx, r.Memory, priorities[:min(len(priorities), 3)], h.Head.Commit)
	}
	for _, e := range r.Work {
		switch author := setBy[e.ID]; {
		case author != "" && me != "" && !workspace.SameAuthor(author, me):
			others = append(others, e.Text+" ("+workspace.NameOf(author)+")")
		case e.Kind == entry.Priority:
			own = append(own, e.Text)
		case e.Kind == entry.Thread && e.Next != "":
			own = append(own, e.Next)
		case e.Kind != entry.Blocker:
			others = append(others, e.Text)
		}
	}
	return slices.Concat(own, others, []string{""})[0]
}

func (r *Reading) findUnpushed(ctx context.Context, ws *workspace.Workspace) error {
	ahead := map[string]bool{}
	for _, tree := range ws.Repo.Worktrees() {
		files, err := tree.StatusOf(ctx, ws.Owned()...)
		if err != nil {
			return err
		}
		r.Uncommitted = r.Uncommitted || slices.ContainsFunc(files, func(f git.FileStatus) bool {
			return !f.Ignored && ws.Owns(f.Path) && ws.Role(f.Path) != store.Heartbeat
		})
		commits, err := unpushed(ctx, tree, ws.Git())
		if err != nil {
			return err
		}
		for _, c := range commits {
			ahead[c.ID] = true
		}
	}
	r.Unpushed = len(ahead)
	return nil
}

// unpushed returns none where there is no remote to push to.
func unpushed(ctx context.Context, tree *git.Repo, history *git.History) ([]git.Commit, error) {
	head, err := tree.Head(ctx)
	if err != nil || head.Unborn() || head.Detached() {
		return nil, err
	}
	remote, err := tree.PushRemote(ctx, head.Branch)
	if err != nil || remote == nil {
		return nil, err
	}
	tips, err := tree.TrackedTips(ctx, remote)
	if err != nil || tips[head.Branch] == head.Commit {
		return nil, err
	}
	return history.Range(ctx, head.Commit, slices.Collect(maps.Values(tips))...)
}

// Pressing reports whether the deadline is tomorrow at the latest.
func (s Status) Pressing(now time.Time) bool {
	return s.Deadline != nil && *s.Deadline.Due <= dates.Add(now.Format(time.DateOnly), 1)
}

// OnlyHere says what other machines cannot see yet, or is "".
func (s Status) OnlyHere() string {
	var parts []string
	if s.Unpushed > 0 {
		parts = append(parts, page.Count(s.Unpushed, "commit")+" unpushed")
	}
	if s.Uncommitted {
		parts = append(parts, "memory uncommitted")
	}
	return strings.Join(parts, ", ")
}
