package session

import (
	"context"
	"fmt"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/agent/cue"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// ProposeFromPrompt proposes the assumptions that the user states in a prompt.
func ProposeFromPrompt(ctx context.Context, ws *workspace.Workspace, prompt string) error {
	return propose(ctx, ws, assumed(prompt))
}

// ProposeFromSummary proposes the decisions and dead ends in a compaction's summary.
func ProposeFromSummary(ctx context.Context, ws *workspace.Workspace, summary string) error {
	return propose(ctx, ws, distilled(summary))
}

// candidate is an entry that a conversation suggests.
type candidate struct {
	entry.Entry
	source local.Source
	reason string
}

func assumed(prompt string) []candidate {
	var found []candidate
	for _, a := range cue.Assumptions(prompt) {
		found = append(found, candidate{entry.Entry{Kind: entry.Assumption, Text: a.Text}, local.FromConversation, "your own words in a session: " + string(a.Signal)})
	}
	return found
}

func distilled(summary string) []candidate {
	var found []candidate
	for _, item := range cue.Distil(summary) {
		reason := "from a compaction summary"
		if item.Why != "" {
			reason += ": " + item.Why
		}
		found = append(found, candidate{entry.Entry{Kind: item.Kind, Text: item.Text, Why: item.Why, Rejected: item.Rejected}, local.FromCompaction, reason})
	}
	return found
}

// propose keeps the candidates that say something which neither the memory nor
// a waiting proposal says already.
func propose(ctx context.Context, ws *workspace.Workspace, candidates []candidate) error {
	if len(candidates) == 0 {
		return nil
	}
	known := knownClaims(ws)
	var proposals []local.Proposal
	for _, c := range candidates {
		if claim := match.ClaimOf(c.Entry); !slices.ContainsFunc(known, claim.SaidBy) {
			known = append(known, claim)
			proposals = append(proposals, local.Proposal{
				ID: local.ProposalID(string(c.Kind) + " " + c.Text), Source: c.source, Text: fmt.Sprintf("add %s: %s", c.Kind, c.Text),
				Reason: c.reason, Ops: []memory.Op{{Verb: memory.Add, Entry: c.Entry}},
			})
		}
	}
	ctx, cancel := Briefly(ctx)
	defer cancel()
	return ws.Proposals().Add(ctx, proposals...)
}

func knownClaims(ws *workspace.Workspace) []match.Claim {
	kinds := []entry.Kind{entry.Decision, entry.Note, entry.Skip, entry.Assumption}
	stored := ws.Memory().Entries(kinds...)
	if personal := ws.Companion(); personal != nil {
		stored = append(stored, personal.Memory().Entries(kinds...)...)
	}
	var known []match.Claim
	for _, e := range stored {
		known = append(known, match.ClaimOf(e.Entry))
	}
	for _, p := range ws.Proposals().Waiting() {
		for _, op := range p.Ops {
			if op.Verb == memory.Add {
				known = append(known, match.ClaimOf(op.Entry))
			}
		}
	}
	return known
}
