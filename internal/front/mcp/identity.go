package mcp

import (
	"context"

	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/curate"
)

type identityInput struct {
	Action string `json:"action,omitempty" jsonschema:"show by default; set if there is a text; draft gathers the material for writing a page"`
	Text   string `json:"text,omitempty" jsonschema:"the new page, in the first person"`
	change
}

func (s *server) addIdentityTool() {
	actions := map[string][]string{"action": {"show", "set", "history", "draft"}}
	offer(s, tool{"identity", "Show or replace the page that opens every briefing.", effect{writes: true, destroys: true}, actions}, identityTool)
}

func identityTool(ctx context.Context, c *toolCall, in identityInput) (page.Result, error) {
	sets, open := in.Action == "set" || in.Action == "" && in.Text != "", c.open
	if sets {
		open = c.openToWrite
	}
	ws, err := open(in.Session, in.Personal)
	switch {
	case err != nil:
		return nil, err
	case sets:
		return curate.SetIdentity(ctx, ws, []byte(in.Text), in.DryRun)
	case in.Text != "":
		return nil, fault.Misuse("use the action set to replace the page", "%s takes no text", in.Action)
	case in.Action == "history":
		return curate.IdentityHistory(ctx, ws)
	case in.Action == "draft":
		return curate.IdentityDraft(ws)
	}
	return curate.Identity(ws)
}
