package mcp

import (
	"cmp"
	"context"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/recall"
	"github.com/daybook/daybook/internal/setup"
	"github.com/daybook/daybook/internal/store"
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
	offer(s, tool{name: "list", about: "List open entries with their ids.", values: map[string][]string{"kind": kindNames(protocol.ListKinds())}}, s.list)
	offer(s, tool{
		name: "recall", values: map[string][]string{"kinds": kindNames(recall.Kinds())},
		about: "Search all of memory: decisions and their reasons, notes, dead ends and session logs. Use it before choosing an approach, or when asked about earlier work.",
	}, s.recall)
	offer(s, tool{name: "health", about: "Check daybook's set-up and files, with the fix for each fault. It does not contact the remote."}, health)
}

func (s *server) list(ctx context.Context, env store.Env, in listInput) (page.Result, error) {
	st, openErr := s.open(env, "", in.Personal)
	asOf, dayErr := protocol.ParseDay(in.AsOf, env.Now, -1)
	if err := cmp.Or(openErr, dayErr); err != nil {
		return nil, err
	}
	req := protocol.ListRequest{Kind: in.Kind, Tags: in.Tags, AsOf: asOf}
	if in.All {
		req.Status = "all"
	}
	return protocol.List(ctx, st, req)
}

func (s *server) recall(ctx context.Context, env store.Env, in recallInput) (page.Result, error) {
	st, openErr := s.open(env, "", in.Personal)
	asOf, asOfErr := protocol.ParseDay(in.AsOf, env.Now, -1)
	since, sinceErr := protocol.ParseDay(in.Since, env.Now, -1)
	if err := cmp.Or(openErr, asOfErr, sinceErr); err != nil {
		return nil, err
	}
	if in.Limit < 0 {
		return nil, fault.Misuse("give a number from 1 up", "a limit of %d asks for no results", in.Limit)
	}
	return recall.Recall(ctx, st, recall.Request{
		Query: in.Query, Kinds: in.Kinds, Tags: in.Tags, Since: since, AsOf: asOf, All: in.All, Limit: in.Limit, Transcripts: in.Transcripts,
	})
}

func health(ctx context.Context, env store.Env, _ struct{}) (page.Result, error) {
	return setup.Doctor(ctx, env, setup.DoctorRequest{Offline: true})
}
