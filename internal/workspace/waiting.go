package workspace

import (
	"context"
	"strings"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/workspace/local"
)

// HandoffBranches starts the name of each branch to which daybook has put a handoff that
// a protected branch refused. The rest of the name is that of the handoff's file.
const HandoffBranches = "daybook-handoff/"

// waitingDays is how long such a branch counts while nobody merges it.
const waitingDays = 30

// Waiting is one of the user's handoffs that waits on a branch of its own for a pull request.
type Waiting struct{ Branch, Commit, File string }

// WaitingHandoffs returns those that the working tree lacks, as last fetched or pushed.
func (ws *Workspace) WaitingHandoffs(ctx context.Context) []Waiting {
	if ws.Repo == nil || ws.Settings.Workflow != store.PullRequest {
		return nil
	}
	tips, _ := ws.Repo.Tips(ctx) // then none are known
	var found []Waiting
	for _, tip := range tips {
		name, ours := strings.CutPrefix(tip.ShortName(), HandoffBranches)
		file := ws.Path(store.Sessions) + "/" + name + ".md"
		recent := ours && ws.Role(file) == store.Handoff && store.Day(file) >= dates.Add(ws.Today(), -waitingDays)
		if !recent || !tip.Remote || ws.Has(file) || local.LoadCopies(ws.Shared).Gone[tip.Name] == tip.Commit {
			continue
		}
		me, _ := ws.Author(ctx)
		if c, err := ws.Git().Commit(ctx, tip.Commit); err == nil && SameAuthor(c.Author.String(), me) {
			found = append(found, Waiting{tip.ShortName(), tip.Commit, file})
		}
	}
	return found
}
