package hook

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/cue"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/terms"
	"github.com/daybook/daybook/internal/wording"
)

// The sources of the hooks' proposals.
const (
	fromConversation = "conversation"
	fromCompaction   = "compaction"
)

// candidate is an entry that a conversation suggests.
type candidate struct {
	entry.Entry
	source, reason string
}

func assumed(prompt string) []candidate {
	var found []candidate
	for _, a := range cue.Assumptions(prompt) {
		found = append(found, candidate{entry.Entry{Kind: entry.Assumption, Text: a.Text}, fromConversation, "your own words in a session: " + string(a.Signal)})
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
		found = append(found, candidate{entry.Entry{Kind: item.Kind, Text: item.Text, Why: item.Why, Rejected: item.Rejected}, fromCompaction, reason})
	}
	return found
}

// propose keeps the candidates that say something which neither the memory nor
// a waiting proposal says already.
func propose(ctx context.Context, s *store.Store, candidates []candidate) error {
	if len(candidates) == 0 {
		return nil
	}
	known := knownClaims(s)
	var proposals []local.Proposal
	for _, c := range candidates {
		if claim := claimOf(c.Entry); !slices.ContainsFunc(known, claim.saidBy) {
			known = append(known, claim)
			proposals = append(proposals, local.Proposal{
				ID: local.ProposalID(string(c.Kind) + " " + c.Text), Source: c.source, Text: fmt.Sprintf("add %s: %s", c.Kind, c.Text),
				Reason: c.reason, Ops: []memory.Op{{Verb: memory.Add, Entry: c.Entry}},
			})
		}
	}
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := local.Propose(ctx, s, "", proposals...)
	return err
}

func knownClaims(s *store.Store) []claim {
	kinds := []entry.Kind{entry.Decision, entry.Note, entry.Skip, entry.Assumption}
	stored := protocol.View(s).Entries(kinds...)
	if personal, err := store.OpenPersonal(s.Env); err == nil && !s.Personal {
		stored = append(stored, protocol.View(personal).Entries(kinds...)...)
	}
	var known []claim
	for _, e := range stored {
		known = append(known, claimOf(e.Entry))
	}
	for _, p := range local.Proposals(s) {
		for _, op := range p.Ops {
			if op.Verb == memory.Add {
				known = append(known, claimOf(op.Entry))
			}
		}
	}
	return known
}

// claim is what an entry says, loosely enough to know it in other words.
type claim struct {
	stems   []string
	denies  bool
	deadEnd bool
}

func claimOf(e entry.Entry) claim {
	words := strings.Fields(wording.Words(e.Text))
	for len(words) > 1 && slices.Contains([]string{"no", "nope", "wrong", "actually", "correction"}, words[0]) {
		words = words[1:]
	}
	denies := slices.ContainsFunc(words, func(w string) bool {
		return slices.Contains([]string{"not", "no", "never", "t", "dont", "doesnt", "isnt", "cannot"}, w)
	})
	return claim{terms.Of(strings.Join(words, " ")), denies, e.Kind == entry.Skip}
}

// saidBy reports whether another claim has every word of c that counts, not
// many more, and takes the same side.
func (c claim) saidBy(other claim) bool {
	if c.denies != other.denies || c.deadEnd != other.deadEnd || len(c.stems) == 0 || len(other.stems) > 2*len(c.stems) {
		return false
	}
	return !slices.ContainsFunc(c.stems, func(stem string) bool { return !slices.Contains(other.stems, stem) })
}
