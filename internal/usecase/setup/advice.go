package setup

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace"
)

// sayWhere tells the user where /end will push, before it first does.
func (r *Result) sayWhere(ctx context.Context, ws *workspace.Workspace) {
	if ws.Repo == nil {
		return
	}
	head, _ := ws.Head(ctx)
	remote, _ := ws.Repo.PushRemote(ctx, head.Branch)
	rule, _ := ws.Repo.PushRule(ctx, head.Branch)
	switch {
	case remote == nil:
		r.Notes = append(r.Notes, "there is no remote, so /end only commits")
	case ws.Settings.Push == store.PushNever:
		r.Notes = append(r.Notes, `push = "never", so /end commits and does not push; your own git push carries those commits`)
	case rule.Limit != git.NoLimit && rule.Limit != git.OnlyExisting:
		r.Notes = append(r.Notes, "a plain git push would not send this branch, so /end commits and does not push; your own push carries those commits")
	default:
		r.Remote = remote.URL
		r.Notes = append(r.Notes, fmt.Sprintf(`/end will push memory to %s (%s), where anyone who can read the code can read it`, remote.Name, remote.URL))
	}
}

// modelOffer is how init and doctor name the model, where it is not installed.
const modelOffer = "optional: daybook model pull (91 MB, runs here) also recalls entries that a prompt puts in other words"

// formatterAdvice offers the lines that keep a formatter or linter off the
// memory files, where the project uses one and they are missing.
func formatterAdvice(ws *workspace.Workspace) []string {
	names, _ := ws.List(".")
	manifest, _ := ws.Read("package.json")
	lines := memoryPaths(ws.Layout)
	var advice []string
	for _, tool := range []string{"prettier", "markdownlint"} {
		used := bytes.Contains(manifest, []byte(`"`+tool)) || slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(strings.TrimPrefix(name, "."), tool) })
		if ignored, _ := ws.Read("." + tool + "ignore"); used && !bytes.Contains(ignored, []byte(ws.Path(store.Sessions))) {
			advice = append(advice, fmt.Sprintf("%s would reformat or flag memory files; these lines in .%signore prevent that: %s", tool, tool, strings.Join(lines, "  ")))
		}
	}
	return advice
}

// memoryPaths returns the lines for an ignore file that cover the memory.
func memoryPaths(layout store.Layout) []string {
	return []string{layout.Path(store.Sessions) + "/", path.Dir(layout.Path(store.StampLog)) + "/", layout.Path(store.NextSession)}
}
