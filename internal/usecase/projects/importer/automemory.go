// Package importer brings in what Claude Code keeps on its own: its auto memory,
// as proposals, and its transcripts, into the personal store.
package importer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/agent/transcript"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// maxWaiting is how long an import lets the list of proposals grow. It is below
// the length at which the oldest are dropped.
const maxWaiting = 200

// Proposed is what an import of auto memory came to.
type Proposed struct {
	Folder    string     `json:"folder"`
	Proposals []Proposal `json:"proposals"`
	// Known counts the facts that are stored, waiting or settled already, and Left
	// those that the list had no room for.
	Known    int      `json:"known"`
	Left     int      `json:"left"`
	Warnings []string `json:"warnings"`
	DryRun   bool     `json:"dry_run"`
}

// Proposal is a note that waits to be accepted.
type Proposal struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	File string `json:"file"`
	// Personal is set if it would go to the personal store.
	Personal bool `json:"personal"`
}

// AutoMemory proposes a note for each fact in the client's auto memory that is
// new to daybook. It changes neither memory.
func AutoMemory(ctx context.Context, ws *workspace.Workspace, dryRun bool) (Proposed, error) {
	r := Proposed{Proposals: []Proposal{}, DryRun: dryRun}
	r.Folder, _ = transcript.Of(ws.Store).AutoMemory()
	facts, warnings := readFacts(r.Folder)
	r.Warnings = append([]string{}, warnings...)
	waiting := ws.Proposals().Waiting()
	known := knownIDs(ws, waiting)
	var proposals []local.Proposal
	for _, f := range facts {
		switch id := proposalID(f.Text); {
		case known[id]:
			r.Known++
		case len(waiting)+len(proposals) >= maxWaiting:
			r.Left++
		default:
			known[id], proposals = true, append(proposals, f.proposal())
			r.Proposals = append(r.Proposals, Proposal{ID: id, Text: f.Text, File: f.file, Personal: f.personal})
		}
	}
	if dryRun || len(proposals) == 0 {
		return r, nil
	}
	return r, ws.Proposals().Add(ctx, proposals...)
}

func proposalID(text string) string { return local.ProposalID("note " + text) }

// knownIDs returns the ids of the proposals that would be repeats. A closed entry counts too.
func knownIDs(ws *workspace.Workspace, waiting []local.Proposal) map[string]bool {
	known := map[string]bool{}
	for id := range ws.Proposals().Settled() {
		known[id] = true
	}
	for _, p := range waiting {
		known[p.ID] = true
		for _, op := range p.Ops {
			known[proposalID(op.Entry.Text)] = true
		}
	}
	entries := ws.Memory().Entries(entry.Writable()...)
	if personal, err := ws.PersonalStore(); err == nil {
		entries = slices.Concat(entries, personal.Memory().Entries(entry.Note))
	}
	for _, e := range entries {
		known[proposalID(e.Text)] = true
	}
	return known
}

func (f fact) proposal() local.Proposal {
	p := local.Proposal{
		ID: proposalID(f.Text), Source: local.FromAutoMemory, Text: "add the note: " + f.Text, Reason: "auto memory, " + f.file,
		Ops: []memory.Op{{Verb: memory.Add, Entry: f.Entry}}, Personal: f.personal,
	}
	if f.personal {
		p.Text = "add the personal note: " + f.Text
	}
	if f.description != "" && f.description != f.Text {
		p.Reason += ": " + page.Cut(f.description, 200)
	}
	return p
}

// Print implements page.Result.
func (r Proposed) Print(p *page.Page) {
	defer p.Warn(r.Warnings...)
	switch {
	case len(r.Proposals)+r.Known+r.Left == 0:
		p.Linef("no auto memory in %s", r.Folder)
	case len(r.Proposals)+r.Left == 0:
		p.Linef("nothing new in auto memory: %s stored, proposed or dismissed already", page.Count(r.Known, "fact"))
	case r.DryRun:
		p.Heading("WOULD PROPOSE", "")
	case len(r.Proposals) > 0:
		p.Heading("PROPOSED", "  accept ID keeps one; dismiss ID drops it")
	}
	for _, proposal := range r.Proposals {
		from := []string{proposal.File}
		if proposal.Personal {
			from = append(from, "personal")
		}
		p.Item(page.Cut(proposal.Text, 120), fmt.Sprintf("(%s) [%.6s]", strings.Join(from, ", "), proposal.ID))
	}
	if r.Left > 0 {
		p.Linef("%d more: settle some proposals, then import again", r.Left)
	}
}
