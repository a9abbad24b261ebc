package mcp

import (
	"context"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/input"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/session"
	"github.com/daybook/daybook/internal/workspace"
)

type inStore struct {
	Personal bool `json:"personal,omitempty" jsonschema:"use the user's own store, which all their projects share"`
}

// change is what the input of every tool that changes an entry has.
type change struct {
	inStore
	previewed
	inSession
}

type fields struct {
	Why      *string  `json:"why,omitempty" jsonschema:"the reason"`
	Rejected *string  `json:"rejected,omitempty" jsonschema:"the alternatives that lost"`
	Next     *string  `json:"next,omitempty" jsonschema:"the next action"`
	Paths    []string `json:"paths,omitempty" jsonschema:"globs of the files that it is about, from the project's root"`
	When     *string  `json:"when,omitempty" jsonschema:"the occasion on which it matters, in the words that a prompt would use"`
	Due      *string  `json:"due,omitempty" jsonschema:"the deadline, such as 2026-12-28, friday or 3d"`
	Expires  *string  `json:"expires,omitempty" jsonschema:"the last day on which it holds"`
	Tags     []string `json:"tags,omitempty" jsonschema:"tags to add"`
	Pin      *bool    `json:"pin,omitempty" jsonschema:"keep it in every briefing"`
}

func (f fields) with(text *string, untag []string) session.Fields {
	return session.Fields{
		Text: text, Why: f.Why, Rejected: f.Rejected, Next: f.Next, Paths: f.Paths, When: f.When,
		Due: f.Due, Expires: f.Expires, Tags: f.Tags, Untag: untag, Pinned: f.Pin,
	}
}

type target struct {
	Ref  string     `json:"ref" jsonschema:"an id, or words that match one entry"`
	Kind entry.Kind `json:"kind,omitempty" jsonschema:"look only among entries of this kind"`
}

type addInput struct {
	Kind entry.Kind `json:"kind" jsonschema:"a skip is a dead end, and a thread is unfinished work"`
	Text string     `json:"text" jsonschema:"one sentence that stands alone"`
	fields
	Supersedes []string `json:"supersedes,omitempty" jsonschema:"the ids of entries that this one replaces"`
	ADR        bool     `json:"adr,omitempty" jsonschema:"write a decision as the next record in the project's ADR folder"`
	change
}

type editInput struct {
	target
	Text *string `json:"text,omitempty" jsonschema:"the new text"`
	fields
	Untag []string `json:"untag,omitempty" jsonschema:"tags to remove"`
	change
}

type closeInput struct {
	target
	Why    string `json:"why,omitempty" jsonschema:"the reason"`
	By     string `json:"by,omitempty" jsonschema:"the id of the entry that replaces it"`
	Forget bool   `json:"forget,omitempty" jsonschema:"delete the entry instead; only if the user asks for that"`
	change
}

type reopenInput struct {
	target
	change
}

type undoInput struct {
	ID string `json:"id,omitempty" jsonschema:"a handoff's id; leave it out for this session's last write"`
	change
}

func (s *server) addEntryTools() {
	kinds := map[string][]string{"kind": input.KindNames(entry.Writable())}
	offer(s, tool{"add", "Add one entry, without committing. Adding it again renews or reopens it.", effect{writes: true}, kinds}, addTool)
	offer(s, tool{"edit", "Change an entry. An empty value clears a field. A decision is superseded, not rewritten.", effect{writes: true, destroys: true}, kinds}, editTool)
	offer(s, tool{"close", "Finish or retire an entry. It keeps its dates and can still be found.", effect{writes: true, destroys: true}, kinds}, closeTool)
	offer(s, tool{"reopen", "Open a closed entry again.", effect{writes: true}, kinds}, reopenTool)
	offer(s, tool{name: "undo", about: "Take back this session's last write, or a handoff, also after a push.", effect: effect{writes: true, destroys: true}}, undoTool)
}

func addTool(ctx context.Context, c *toolCall, in addInput) (page.Result, error) {
	ws, err := c.openToWrite(in.Session, in.Personal)
	if err != nil {
		return nil, err
	}
	return session.Add(ctx, ws, session.AddRequest{Kind: in.Kind, Fields: in.with(&in.Text, nil), Supersedes: in.Supersedes, ADR: in.ADR, DryRun: in.DryRun})
}

func editTool(ctx context.Context, c *toolCall, in editInput) (page.Result, error) {
	ws, err := c.openToWrite(in.Session, in.Personal)
	if err != nil {
		return nil, err
	}
	return session.Edit(ctx, ws, session.EditRequest{Target: workspace.Target(in.target), Fields: in.with(in.Text, in.Untag), DryRun: in.DryRun})
}

func closeTool(ctx context.Context, c *toolCall, in closeInput) (page.Result, error) {
	ws, err := c.openToWrite(in.Session, in.Personal)
	if err != nil {
		return nil, err
	}
	return session.Close(ctx, ws, session.CloseRequest{Target: workspace.Target(in.target), Why: in.Why, By: in.By, Forget: in.Forget, DryRun: in.DryRun})
}

func reopenTool(ctx context.Context, c *toolCall, in reopenInput) (page.Result, error) {
	ws, err := c.openToWrite(in.Session, in.Personal)
	if err != nil {
		return nil, err
	}
	return session.Reopen(ctx, ws, workspace.Target(in.target), in.DryRun)
}

func undoTool(ctx context.Context, c *toolCall, in undoInput) (page.Result, error) {
	ws, err := c.openToWrite(in.Session, in.Personal)
	if err != nil {
		return nil, err
	}
	return session.Undo(ctx, ws, in.ID, in.DryRun)
}
