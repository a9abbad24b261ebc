package curate

import (
	"fmt"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/testkit/workspacetest"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/sessionlog"
)

func TestDreamDoesNotProposeWhatWasForgotten(t *testing.T) {
	const fact = "The staging database resets every night at midnight UTC"
	for _, section := range []string{"### Topics\n\n- ", "### Changes\n\n- Ops: "} {
		p := workspacetest.New(t, "")
		for day := 20; day < 24; day++ {
			p.Write(fmt.Sprintf("sessions/2026-12-%d.md", day), "# Sessions\n\n## Session: 17:00\n\n"+section+fact+"\n")
		}
		proposals := func() int {
			dreamt, err := Dream(t.Context(), p.Open(), DreamRequest{DryRun: true})
			if err != nil {
				t.Fatal(err)
			}
			return len(dreamt.Proposals)
		}
		before := proposals()
		p.Write("state/notes.md", "# Notes\n\n- "+fact+"\n")
		_, err := p.Open().Record(t.Context(), false, func(view *memory.Memory, b *sessionlog.Block) ([]memory.Op, error) {
			return workspace.AsRetraction(b, []memory.Op{{Verb: memory.Forget, Entry: view.Entries(entry.Note)[0].Entry}}), nil
		})
		if after := proposals(); err != nil || before != 1 || after != 0 {
			t.Errorf("%q: %d proposals, and then %d; %v", section, before, after, err)
		}
	}
}
