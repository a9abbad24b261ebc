package curate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/action"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// FileStory is what memory knows about a file or a folder.
type FileStory struct {
	// Story is that of the one entry whose words have the path, if there is such an entry.
	*Story
	Path string `json:"path"`
	// Entries holds the open entries that are tied to it, plainest first.
	Entries []report.Entry `json:"entries"`
	// Sessions holds the latest of those that edited it, newest first.
	Sessions []Editor `json:"sessions"`

	outdated []drift.Outdated
	now      time.Time
}

// Editor is a session that edited a file. This machine has seen it do so, or else its handoff
// followed its author's commit to the file.
type Editor struct {
	Session string    `json:"session"`
	Time    time.Time `json:"time"`
	Author  string    `json:"author,omitempty"`
	Summary string    `json:"summary,omitempty"`
	Commit  string    `json:"commit,omitempty"`
	// File is the log that has its handoff.
	File string `json:"file,omitempty"`
}

const (
	maxEditors = 8
	// sameSitting is how long after a commit a handoff can still be that of its session.
	sameSitting = 12 * time.Hour
)

// Explain is Why for a target that may be a path. A plain word is a path only if it names no entry.
func Explain(ctx context.Context, ws *workspace.Workspace, target workspace.Target) (page.Result, error) {
	story, err := Why(ctx, ws, target)
	spelledAsPath := strings.ContainsAny(target.Ref, `/.\`)
	if ws.Personal || err == nil && !spelledAsPath {
		return story, err
	}
	paths, exists := pathsOf(ws, target.Ref)
	if len(paths) == 0 || !exists && (!spelledAsPath || strings.Contains(target.Ref, " ")) {
		return story, err
	}
	r := aboutPath(ctx, ws, paths, target.Kind)
	if !exists && len(r.Entries)+len(r.Sessions) == 0 {
		return story, err
	}
	if err == nil {
		r.Story = &story
	}
	return r, nil
}

// pathsOf reads a path from the current folder, or else from the top of the checkout.
func pathsOf(ws *workspace.Workspace, ref string) (paths []string, exists bool) {
	fromTop := filepath.Join(ws.Code().Root, ref)
	for _, file := range []string{ws.Abs(ref), fromTop} {
		if _, err := os.Lstat(file); err == nil {
			return ws.CodePaths(file), true
		}
	}
	return ws.CodePaths(ws.Abs(ref)), false
}

func aboutPath(ctx context.Context, ws *workspace.Workspace, paths []string, kind entry.Kind) FileStory {
	r := FileStory{Path: paths[0], Entries: []report.Entry{}, now: ws.Now}
	open := ws.Memory().Select(func(e *memory.Entry) bool {
		_, warns := memory.StillWarns(e.Entry)
		return (warns || e.Open(ws.Today())) && (kind == "" || e.Kind == kind)
	}, entry.Writable()...)
	slices.Reverse(open)
	tied := action.Ranked(action.Action{Files: paths, Below: true}, open, func(e memory.Entry) entry.Entry { return e.Entry })
	for _, e := range tied {
		r.Entries = append(r.Entries, ws.Show(e))
	}
	r.outdated, _ = ws.CodeHistory(ctx).Outdated(tied, false) // then they are shown without a word on that
	r.Sessions = editors(ctx, ws, r.Path)
	return r
}

func editors(ctx context.Context, ws *workspace.Workspace, path string) []Editor {
	found := []Editor{}
	since := ws.Now
	for _, s := range ws.Sessions().Editors(func(file string) bool { return strings.HasPrefix(file+"/", path+"/") }) {
		found = append(found, Editor{Session: s.ID, Time: s.Seen, Summary: s.Title})
		since = slices.MinFunc([]time.Time{since, s.Began}, time.Time.Compare)
	}
	var commits []git.Commit
	if h := ws.CodeHistory(ctx); h != nil {
		commits, _ = h.Git.FileLog(ctx, path, 3*maxEditors) // then only this machine's sessions are known
	}
	for _, c := range commits {
		since = slices.MinFunc([]time.Time{since, c.AuthorTime}, time.Time.Compare)
	}
	blocks := ws.Memory().BlocksSince(dates.Add(dates.Day(since, ws.Now), -1))
	blocks = slices.DeleteFunc(memory.WithdrawalsIn(blocks).Standing(blocks), func(b memory.Block) bool {
		return b.Kind() == sessionlog.ChangeBlock || b.Session == ""
	})
	for _, c := range commits {
		i := slices.IndexFunc(blocks, func(b memory.Block) bool {
			gap := b.At.Sub(c.AuthorTime.Truncate(time.Minute))
			return gap >= 0 && gap < sameSitting && strings.Contains(b.Author, c.Author.Name)
		})
		if i < 0 {
			continue
		}
		if known := slices.IndexFunc(found, func(e Editor) bool { return e.Session == blocks[i].Session }); known >= 0 {
			found[known].Commit = cmp.Or(found[known].Commit, c.ID)
		} else {
			found = append(found, Editor{Session: blocks[i].Session, Commit: c.ID})
		}
	}
	for _, b := range blocks { // a session's last handoff says most
		if i := slices.IndexFunc(found, func(e Editor) bool { return e.Session == b.Session }); i >= 0 {
			found[i].Time, found[i].Author, found[i].Summary, found[i].File = b.At, b.Author, page.Cut(b.Summary(), 200), b.File
		}
	}
	slices.SortStableFunc(found, func(a, b Editor) int { return b.Time.Compare(a.Time) })
	return found[:min(len(found), maxEditors)]
}

// Print implements page.Result.
func (r FileStory) Print(p *page.Page) {
	p.Put(page.Bold, r.Path).End()
	if len(r.Entries) == 0 {
		p.Linef("  no entry is tied to it")
	}
	for _, e := range r.Entries {
		p.Put(page.Dim, "  "+e.ID[:6]+"  ").Put(page.Plain, string(e.Kind)+": "+page.Cut(e.Text, 300)).Put(page.Dim, e.Aside(r.now)).End()
		for _, field := range e.Fields() {
			p.Linef("          %s: %s", field.Name, page.Cut(field.Value, 200))
		}
		for _, o := range r.outdated {
			if o.ID == e.ID {
				p.Put(page.Yellow, "          may be out of date: "+report.DescribeFate(o)).End()
			}
		}
	}
	if len(r.Sessions) > 0 {
		p.Heading("EDITED IN", "")
	}
	for _, s := range r.Sessions {
		author, _, _ := strings.Cut(s.Author, " <")
		said := fmt.Sprintf("%s  session %.8s", dates.Day(s.Time, r.now), s.Session) + after(" by ", author) + after(": ", page.Cut(s.Summary, 100))
		p.Put(page.Plain, "  "+said).Put(page.Dim, after("  commit ", s.Commit[:min(len(s.Commit), 7)])).End()
	}
}
