package recall

import (
	"cmp"
	"context"

	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/catalog"
)

// InAllProjects searches every known project and the personal store as one, and labels
// each result with its project. ws need not have memory.
func InAllProjects(ctx context.Context, ws *workspace.Workspace, req Request) (Recalled, error) {
	if err := ws.Finish(ctx); err != nil {
		return Recalled{}, err
	}
	known, warnings := catalog.Projects(ctx, ws.Env)
	var others []*workspace.Workspace
	names := map[string]string{} // by folder, since two folders can have one name
	for _, p := range known {
		others = append(others, p.Workspace)
		names[p.Workspace.Folder()] = p.Name
	}
	x := Open(ctx, ws, others...)
	defer x.Close()
	for i, m := range x.members {
		x.members[i].project = cmp.Or(names[m.store.Folder()], m.project)
	}
	r, err := x.Recall(ctx, req)
	r.Warnings = append(r.Warnings, warnings...)
	return r, err
}
