package protocol

import (
	"context"

	"github.com/daybook/daybook/internal/commitmsg"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/store"
)

// styleCommits is how many recent commits show a project's habits.
const styleCommits = 20

// CommitStyle returns how commits are worded in a store's repository. Where git
// cannot tell something, the commit itself will say why.
func CommitStyle(ctx context.Context, s *store.Store) commitmsg.Style {
	head, _ := s.Repo.Head(ctx)
	style := commitmsg.Style{Template: s.Settings.CommitMessage, Branch: secretless(head.Branch)}
	if s.Settings.CommitSignoff {
		style.SignOff, _ = Author(ctx, s)
	}
	if style.Template != "" {
		return style
	}
	h := s.Repo.History()
	defer h.Close()
	commits, _ := h.Commits(ctx, git.Query{Limit: styleCommits})
	var recent []commitmsg.Subject
	for _, c := range commits {
		if len(c.Parents) <= 1 {
			recent = append(recent, commitmsg.Subject{Text: c.Subject, Excused: len(c.Parents) == 0 || c.Session() != ""})
		}
	}
	style.Conventions = commitmsg.Detect(s, recent)
	return style
}
