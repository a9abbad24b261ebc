package mcp

import (
	"cmp"
	"context"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/input"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/recall"
	"github.com/daybook/daybook/internal/usecase/session"
	"github.com/daybook/daybook/internal/usecase/setup"
	"github.com/daybook/daybook/internal/workspace/report"
)

type filters struct {
	All  bool     `json:"all,omitempty" jsonschema:"include closed, superseded and expired entries"`
	Tags []string `json:"tags,omitempty" jsonschema:"only what has all of these tags"`
	AsOf string   `json:"as_of,omitempty" jsonschema:"what was believed at the end of this day"`
	inStore
}

type listInput struct {
	Kind entry.Kind `json:"kind,omitempty" jsonschema:"leave it out for all but tasks and proposals"`
	filters
}

type recallInput struct {
	Query       string       `json:"query" jsonschema:"a question or some words"`
	Limit       int          `json:"limit,omitempty" jsonschema:"the most results; 10 by default"`
	Kinds       []entry.Kind `json:"kinds,omitempty" jsonschema:"only these kinds"`
	Since       string       `json:"since,omitempty" jsonschema:"only from this day on, such as 2026-12-01 or 2w"`
	Transcripts bool         `json:"transcripts,omitempty" jsonschema:"search this project's transcripts too"`
	filters
}

func (s *server) addReadingTools() {
	offer(s, tool{name: "list", about: "List open entries with their ids.", values: map[string][]string{"kind": input.KindNames(session.ListKinds())}}, listTool)
	offer(s, tool{
		name: "recall", values: map[string][]string{"kinds": input.KindNames(recall.Kinds())},
		about: "Search all of memory: decisions and their reasons, notes, dead ends and session logs. Use it before choosing an approach, or when asked about earlier work.",
	}, recallTool)
	offer(s, tool{name: "health", about: "Check daybook's set-up and files, with the fix for each fault. It does not contact the remote."}, healthTool)
}

func listTool(ctx context.Context, c *toolCall, in listInput) (page.Result, error) {
	ws, openErr := c.open("", in.Personal)
	asOf, dayErr := input.Day(in.AsOf, c.env.Now, input.Past)
	if err := cmp.Or(openErr, dayErr); err != nil {
		return nil, err
	}
	req := session.ListRequest{Kind: in.Kind, Tags: in.Tags, AsOf: asOf}
	if !in.All {
		req.State = report.Open
	}
	return session.List(ctx, ws, req)
}

func recallTool(ctx context.Context, c *toolCall, in recallInput) (page.Result, error) {
	ws, openErr := c.open("", in.Personal)
	asOf, asOfErr := input.Day(in.AsOf, c.env.Now, input.Past)
	since, sinceErr := input.Day(in.Since, c.env.Now, input.Past)
	if err := cmp.Or(openErr, asOfErr, sinceErr); err != nil {
		return nil, err
	}
	if in.Limit < 0 {
		return nil, fault.Misuse("give a number from 1 up", "a limit of %d asks for no results", in.Limit)
	}
	return recall.Recall(ctx, ws, recall.Request{
		Query: in.Query, Kinds: in.Kinds, Tags: in.Tags, Since: since, AsOf: asOf, All: in.All, Limit: in.Limit, Transcripts: in.Transcripts,
	})
}

func healthTool(ctx context.Context, c *toolCall, _ struct{}) (page.Result, error) {
	return setup.Doctor(ctx, c.env, setup.DoctorRequest{Offline: true})
}
