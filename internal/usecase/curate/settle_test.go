package curate

import (
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/testkit/workspacetest"
)

func TestAProposalLeavesAloneWhatWasRenewedSince(t *testing.T) {
	p := workspacetest.New(t, "", "state/notes.md", "# Notes\n\n- Staging is down *(created 2026-12-01, expires 2026-12-10)*\n")
	dreamt, err := Dream(t.Context(), p.Open(), DreamRequest{})
	if err != nil || len(dreamt.Proposals) != 1 || dreamt.Proposals[0].Action != Retire {
		t.Fatalf("%+v, %v", dreamt.Proposals, err)
	}
	p.Write("state/notes.md", "# Notes\n\n- Staging is down *(created 2026-12-01, expires 2027-01-10)*\n")
	settled, err := Accept(t.Context(), p.Open(), dreamt.Proposals[0].ID, false)
	if err != nil || len(settled.Warnings) != 1 || len(p.Texts(entry.Note)) != 1 {
		t.Errorf("%+v, %v", settled, err)
	}
}
