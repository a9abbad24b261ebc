package state_test

import (
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/state"
)

var opts = formtest.Options()

func parse(f state.File, src string) state.Document { return state.Parse(f, []byte(src), opts) }

func TestForms(t *testing.T) {
	for _, form := range formtest.Forms(t, "testdata") {
		t.Run(form.File+"/"+form.Name, func(t *testing.T) {
			for how, src := range formtest.Saved(form.Source) {
				doc := parse(state.File(form.File), src)
				formtest.Covers(t, doc, src)
				if got := formtest.Describe(doc); got != form.Want {
					t.Fatalf("saved with %s it reads\n%swant\n%s", how, got, form.Want)
				}
			}
		})
	}
}

func TestSettingsNameMoreSections(t *testing.T) {
	with := opts
	with.Sections = map[string][]string{"priorities": {"Big Rocks"}, "ignore": {"Open Questions"}}
	doc := state.Parse(state.Current, []byte("## Big rocks\n\n- Ship\n\n## Open Questions\n\n- Why?\n"), with)
	if got := formtest.Describe(doc); got != "priority: Ship\n" {
		t.Errorf("got %q", got)
	}
}

func TestSwappableDayIsSaid(t *testing.T) {
	entries := parse(state.Current, "## Open Threads\n\n- One *(created 03/04/2026)*\n- Two *(created 13/04/2026)*\n").Entries()
	if e := entries[0]; e.Date != "2026-03-04" || !strings.Contains(e.Doubt, "03/04/2026") {
		t.Errorf("got %+v", e)
	}
	if e := entries[1]; e.Date != "2026-04-13" || e.Doubt != "" {
		t.Errorf("got %+v", e)
	}
}
