package mcp

import (
	"context"

	"github.com/daybook/daybook/internal/curate"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

type identityInput struct {
	Action string `json:"action,omitempty" jsonschema:"show by default; set if there is a text; draft gathers the material for writing a page"`
	Text   string `json:"text,omitempty" jsonschema:"the new page, in the first person"`
	change
}

func (s *server) addIdentityTool() {
	actions := map[string][]string{"action": {"show", "set", "history", "draft"}}
	offer(s, tool{"identity", "Show or replace the page that opens every briefing.", effect{writes: true, destroys: true}, actions}, s.identity)
}

func (s *server) identity(ctx context.Context, env store.Env, in identityInput) (page.Result, error) {
	sets, open := in.Action == "set" || in.Action == "" && in.Text != "", s.open
	if sets {
		open = s.openToWrite
	}
	st, err := open(env, in.Session, in.Personal)
	switch {
	case err != nil:
		return nil, err
	case sets:
		return curate.SetIdentity(ctx, st, []byte(in.Text), in.DryRun)
	case in.Text != "":
		return nil, fault.Misuse("use the action set to replace the page", "%s takes no text", in.Action)
	case in.Action == "history":
		return curate.IdentityHistory(ctx, st)
	case in.Action == "draft":
		return curate.IdentityDraft(st)
	}
	return curate.Identity(st)
}
