package deliver

import (
	"context"

	"github.com/daybook/daybook/internal/commitmsg"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/workspace"
)

// styleCommits is how many recent commits show a project's habits.
const styleCommits = 20

// CommitStyle returns how commits are worded in a store's repository. Where git
// cannot tell something, the commit itself will say why.
func CommitStyle(ctx context.Context, ws *workspace.Workspace) commitmsg.Style {
	head, _ := ws.Head(ctx)
	code, _ := ws.Checkout().Head(ctx)
	style := commitmsg.Style{Template: ws.Settings.CommitMessage, Branch: redact.Line(code.Branch)}
	if ws.Settings.CommitSignoff {
		style.SignOff, _ = ws.Author(ctx)
	}
	if style.Template != "" {
		return style
	}
	commits, _ := ws.Git().Commits(ctx, git.Query{Head: &head, Limit: styleCommits})
	var recent []commitmsg.Subject
	for _, c := range commits {
		if len(c.Parents) <= 1 {
			recent = append(recent, commitmsg.Subject{Text: c.Subject, Excused: len(c.Parents) == 0 || c.Session() != ""})
		}
	}
	style.Conventions = commitmsg.Detect(ws, recent)
	return style
}
