package setup

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/daybook/daybook/internal/source"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

// adopt returns the owner's files that take the place of daybook's, by role, as [paths] has
// them. One that git ignores is only read, since daybook commits what it writes. So is one
// that has nothing of its role in it, and may be about something else.
func adopt(ctx context.Context, ws *workspace.Workspace, dir string) map[string]string {
	paths := map[string]string{}
	for role, s := range ws.Adoptable() {
		c := ws.ReadSource(s)
		unrelated := s.Convention == source.RootFiles && role == store.Current && len(c.Entries)+len(c.Focus) == 0
		_, unreadable := s.Text(s.Path)
		if unrelated || unreadable != nil || isIgnored(ctx, ws, s.Path) {
			continue
		}
		if rel, err := filepath.Rel(path.Join(".", ws.Package, dir), s.Path); err == nil {
			paths[string(role)] = filepath.ToSlash(rel)
		}
	}
	return paths
}

func isIgnored(ctx context.Context, ws *workspace.Workspace, file string) bool {
	if ws.Repo == nil {
		return false
	}
	ignored, _ := ws.Repo.Ignored(ctx, file) // the commit reports a failure
	return len(ignored) > 0
}

// hasDecisionsElsewhere reports whether a source holds the project's decisions, so that an
// empty log of daybook's would only be its twin.
func hasDecisionsElsewhere(ws *workspace.Workspace) bool {
	return !ws.Outside() && slices.ContainsFunc(ws.Sources(), func(s source.Source) bool { return s.Form == source.Records || s.Role() == store.Decisions })
}

// saySources tells the user what was found, and where daybook will write.
func (r *Result) saySources(ws *workspace.Workspace) {
	ws.Refresh()
	r.Sources = ws.Found()
	var written, read []report.Source
	for _, s := range r.Sources {
		if s.Written {
			written = append(written, s)
		} else {
			read = append(read, s)
		}
	}
	if len(written) > 0 {
		r.step("writes to", report.DescribeSources(written))
	}
	if len(read) > 0 {
		r.step("reads", report.DescribeSources(read))
	}
	if slices.ContainsFunc(read, func(s report.Source) bool { return s.Convention == source.ADR }) {
		r.note("daybook add decision --adr writes the next record; a session's smaller decisions go to " + ws.Path(store.Decisions))
	}
}
