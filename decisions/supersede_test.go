package decisions_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/decisions"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
)

const twoRecords = "## D-001: Use a queue\n\n## D-002: Use a cache\n\n## D-003: Use a log\n\n"

func superseded(src string) string {
	var labels []string
	for _, e := range parse(src).Entries() {
		if e.Superseded {
			labels = append(labels, e.Label)
		}
	}
	return strings.Join(labels, " ")
}

func TestSupersedesEndsAtTheNextLabel(t *testing.T) {
	const table = "| ID | Decision | Supersedes | %s |\n|-|-|-|-|\n| D-001 | A | | |\n| D-002 | B | | |\n"
	for name, form := range map[string]string{
		"lines":         twoRecords + "Supersedes: D-002\n%s: D-001\n",
		"bullets":       twoRecords + "- Supersedes: D-002\n- %s: D-001\n",
		"nested bullet": twoRecords + "- Supersedes: D-002\n  - %s: D-001\n",
		"lazy line":     twoRecords + "- Supersedes: D-002\n%s: D-001\n",
		"bold":          twoRecords + "**Supersedes:** D-002\n**%s:** D-001\n",
		"bold, plain":   twoRecords + "**Supersedes**: D-002\n%s: D-001\n",
		"one line":      twoRecords + "**Supersedes:** D-002 · **%s:** D-001\n",
		"quote":         twoRecords + "> Supersedes: D-002\n> %s: D-001\n",
		"heading":       twoRecords + "### Supersedes\n\nD-002\n\n%s: D-001\n",
		"full line":     twoRecords + "Supersedes: D-002, which kept every answer in memory for a day at most\n%s: D-001\n",
		"front matter":  twoRecords + "---\nsupersedes: [D-002]\n%s: [D-001]\n---\n",
		"yaml lists":    twoRecords + "---\nsupersedes:\n  - D-002\n%s:\n  - D-001\n---\n",
		"sub-bullets":   "- D-001: A\n- D-002: B\n- D-003: C\n  - Supersedes: D-002\n    %s: D-001\n",
		"columns":       table + "| D-003 | C | D-002 | D-001 |\n",
		"cell":          fmt.Sprintf(table, "Why") + "| D-003 | C | D-002<br>%s: D-001 | |\n",
		"cell, <br/>":   fmt.Sprintf(table, "Why") + "| D-003 | C | | x<br>Supersedes: D-002<br/>%s: D-001 |\n",
		"cell, inline":  fmt.Sprintf(table, "Why") + "| D-003 | C | D-002; %s: D-001 | |\n",
	} {
		for _, label := range []string{"Depends on", "Blocked by", "Informed by", "depends_on", "Hängt ab von"} {
			if got := superseded(fmt.Sprintf(form, label)); got != "D-002" {
				t.Errorf("%s, %s: %q is superseded", name, label, got)
			}
		}
	}
}

func TestSupersedesValues(t *testing.T) {
	for body, want := range map[string]string{
		"Supersedes: D-001 (partitioning by tenant)\n":              "D-001",
		"Supersedes: D-001 (partly)\n":                              "",
		"Supersedes: D-001 in part\n":                               "",
		"Supersedes: partially D-001\n":                             "",
		"Supersedes:\nInformed by: D-001\n":                         "",
		"Supersedes: D-002\nScope: partial\n":                       "D-002",
		"Supersedes: D-001,\nD-002\n":                               "D-001 D-002",
		"Supersedes:\n- D-001: Use a queue\n- D-002: Use a cache\n": "D-001 D-002",
	} {
		if got := superseded(twoRecords + body); got != want {
			t.Errorf("%q supersedes %q, want %q", body, got, want)
		}
	}
}

func TestTheLineAfterSupersedesIsKeptAsDetail(t *testing.T) {
	e := parse(twoRecords + "Supersedes: D-002\nDepends on: D-001\n").Entries()[2]
	if !slices.Equal(e.Supersedes, []string{"D-002"}) || e.Detail != "Depends on: D-001" {
		t.Errorf("got %+v", e)
	}
}

func TestCitedTextMayHoldALabel(t *testing.T) {
	const text = "Keep every session of every tenant in the one large store, region: Europe"
	for name, src := range map[string]string{
		"wrapped": "- 2026-01-01 " + text + "\n- 2026-01-02 B\n  - Supersedes: " + strings.Replace(text, " region", "\n    region", 1) + " (2026-01-01)\n",
		"heading": "## 2026-01-01 — Auth: use JWT\n\n## 2026-01-02 — B\n\n### Supersedes\n\nAuth: use JWT (2026-01-01)\n",
	} {
		if old := parse(src).Entries()[0]; !old.Superseded {
			t.Errorf("%s: %q is open", name, old.Text)
		}
	}
}

func BenchmarkParseSupersededChain(b *testing.B) {
	var log strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&log, "## ADR-%d: Use store %d\n\nSupersedes: ADR-%d (the store before)\n\n", i+1, i, i)
	}
	src := []byte(log.String())
	for b.Loop() {
		decisions.Parse(src, opts)
	}
}

func TestALinkCanBeAddedAndTakenAwayInEveryForm(t *testing.T) {
	for _, form := range formtest.Forms(t, "testdata") {
		if _, damage := decisions.Remove([]byte(form.Source), opts); damage != nil {
			continue
		}
		src := add(t, form.Source, decisions.Entry{Kind: entry.Decision, Text: "Ship by rail", Date: formtest.Today})
		src = add(t, src, decisions.Entry{Kind: entry.Decision, Text: "Ship by road", Why: "it is near", Date: formtest.Today})
		find := func(text string) decisions.Entry {
			entries := parse(src).Entries()
			return entries[slices.IndexFunc(entries, func(e decisions.Entry) bool { return e.Text == text })]
		}
		for _, citations := range [][]string{{find("Ship by rail").Cite()}, nil} {
			road := find("Ship by road")
			road.Supersedes = citations
			out, err := decisions.Update([]byte(src), opts, road)
			src = string(out)
			if err != nil || find("Ship by rail").Closed != (citations != nil) || find("Ship by road").Why != road.Why {
				t.Fatalf("with Supersedes %q: %v\n%s", citations, err, src)
			}
		}
	}
}
