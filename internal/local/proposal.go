package local

import (
	"context"
	"slices"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/wording"
)

// Proposal is something that daybook has inferred. It changes nothing until
// someone accepts it.
type Proposal struct {
	// ID comes from ProposalID, and is the same whenever the same thing is inferred.
	ID string `json:"id"`
	// Source is what inferred it: "today", "dream", "compaction" and so on.
	Source string `json:"source"`
	// Text says what accepting it does, and Reason why it is proposed.
	Text   string `json:"text"`
	Reason string `json:"reason,omitempty"`
	Date   string `json:"date"`

	// Ops are applied on acceptance, to the personal store if Personal is set.
	Ops      []memory.Op `json:"ops,omitempty"`
	Personal bool        `json:"personal,omitempty"`
	// Handoff, if any, is first saved as an update.
	Handoff string `json:"handoff,omitempty"`
	// Blocks, if any, were logged on another branch, and are carried over as they are.
	Blocks string `json:"blocks,omitempty"`
}

// ProposalID returns the id of the proposal that the words identify.
func ProposalID(identity string) string { return wording.Hash("proposal " + wording.Words(identity)) }

const (
	proposalsFile = "proposals.json"
	settledFile   = "settled.json"
	// maxProposals keeps an untended list from growing for ever. The oldest go.
	maxProposals = 300
)

// Proposals returns those that are waiting, oldest first.
func Proposals(s *store.Store) []Proposal { return store.Load[[]Proposal](s.Shared, proposalsFile) }

// Settled returns the ids of the proposals that were accepted or dismissed.
func Settled(s *store.Store) map[string]bool {
	return store.Load[map[string]bool](s.Shared, settledFile)
}

// Propose keeps proposals, apart from those that are waiting or settled already,
// and returns the ones that it kept. With renew set to a source, the waiting
// proposals of that source are dropped first.
func Propose(ctx context.Context, s *store.Store, renew string, proposals ...Proposal) (kept []Proposal, err error) {
	err = store.Modify(ctx, s.Shared, proposalsFile, func(waiting *[]Proposal) {
		*waiting = slices.DeleteFunc(*waiting, func(p Proposal) bool { return p.Source == renew })
		settled := Settled(s)
		for _, p := range proposals {
			if !settled[p.ID] && len(kept) < maxProposals && !slices.ContainsFunc(*waiting, func(w Proposal) bool { return w.ID == p.ID }) {
				p.Date, p.Ops = s.Today(), memory.Redacted(p.Ops)
				p.Text, p.Reason, p.Handoff = memory.Excerpt(p.Text, ""), memory.Excerpt(p.Reason, ""), memory.Excerpt(p.Handoff, "")
				*waiting, kept = append(*waiting, p), append(kept, p)
			}
		}
		*waiting = (*waiting)[max(0, len(*waiting)-maxProposals):]
	})
	return kept, err
}

// Settle takes proposals off the list for good.
func Settle(ctx context.Context, s *store.Store, ids ...string) error {
	err := store.Modify(ctx, s.Shared, settledFile, func(settled *map[string]bool) {
		if *settled == nil {
			*settled = map[string]bool{}
		}
		for _, id := range ids {
			(*settled)[id] = true
		}
	})
	if err != nil {
		return err
	}
	return store.Modify(ctx, s.Shared, proposalsFile, func(waiting *[]Proposal) {
		*waiting = slices.DeleteFunc(*waiting, func(p Proposal) bool { return slices.Contains(ids, p.ID) })
	})
}
