// Package catalog opens the projects that this machine knows.
package catalog

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// Project is a known project, opened.
type Project struct {
	// Name is its folder's, after as many of the folders above as tell it from the others.
	Name      string
	Workspace *workspace.Workspace
	// Active is its latest briefing, commit or daily log.
	Active time.Time
}

// Of returns the project that a store belongs to.
func Of(ctx context.Context, ws *workspace.Workspace) Project {
	p := Project{Name: ws.Name(), Workspace: ws}
	logs, _ := ws.List(ws.Path(store.Sessions)) // then it goes by its commits
	for _, name := range logs {
		if day, err := time.ParseInLocation(time.DateOnly, store.Day(name), ws.Now.Location()); err == nil {
			p.saw(day)
		}
	}
	if h := ws.CodeHistory(ctx); h != nil {
		defer ws.Close() // there can be many projects
		if c, err := h.Git.Commit(ctx, h.Head.Commit); err == nil {
			p.saw(c.Time)
		}
	}
	return p
}

// saw counts a sign of work. One from the future would keep the project on top for ever.
func (p *Project) saw(at time.Time) {
	if at.After(p.Active) && !at.After(p.Workspace.Now.Add(time.Hour)) {
		p.Active = at
	}
}

// Projects returns the projects on the list that still have memory, and the one
// that holds env.Dir, most recently active first. Each warning is about one that
// is there and cannot be opened.
func Projects(ctx context.Context, env store.Env) (known []Project, warnings []string) {
	warnings = []string{}
	for _, record := range append(local.Projects(env), local.Project{}) {
		places := []string{env.Dir}
		if record.Main != "" {
			places = record.Places()
		}
		ws, err := open(env, places, record.Main != "")
		if err != nil && record.Main != "" {
			warnings = append(warnings, record.Main+": "+err.Error())
		}
		if ws == nil {
			continue
		}
		at := slices.IndexFunc(known, func(p Project) bool { return p.Workspace.Shared == ws.Shared })
		if at < 0 {
			at, known = len(known), append(known, Of(ctx, ws))
		} else if record.Main == "" {
			known[at].Workspace = ws // the worktree that the user stands in
		}
		known[at].saw(record.Seen)
	}
	nameApart(known)
	slices.SortFunc(known, func(a, b Project) int { return cmp.Or(b.Active.Compare(a.Active), strings.Compare(a.Name, b.Name)) })
	return known, warnings
}

// open returns the first of the places that has memory, or nil. With exact set,
// a project that merely encloses a place does not count.
func open(env store.Env, places []string, exact bool) (*workspace.Workspace, error) {
	for _, dir := range places {
		ws, err := workspace.Open(env.In(dir))
		if err != nil {
			return nil, err
		}
		target, _ := filepath.EvalSymlinks(dir)
		fits := !exact || ws.Folder() == target
		if fits && ws.Exists() && !ws.Personal {
			return ws, nil
		}
	}
	return nil, nil
}

// nameApart lengthens the names that are alike: work/api and play/api.
func nameApart(known []Project) {
	for depth, again := 2, true; again; depth++ {
		uses := map[string]int{}
		for _, p := range known {
			uses[p.Name]++
		}
		again = false
		for i, p := range known {
			if parts := strings.Split(filepath.ToSlash(p.Workspace.MainFolder()), "/"); uses[p.Name] > 1 && depth <= len(parts) {
				known[i].Name, again = strings.Join(parts[len(parts)-depth:], "/"), true
			}
		}
	}
}
