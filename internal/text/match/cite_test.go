package match_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/match"
)

func citedLog() []*entry.Entry {
	return []*entry.Entry{
		{Kind: entry.Decision, Label: "ADR-001", Text: "Partition by tenant", Date: "2026-01-01"},
		{Kind: entry.Decision, Label: "ADR-002", Text: "Stock spare parts", Date: "2026-01-02"},
		{Kind: entry.Decision, Label: "ADR-003", Text: "Follow ADR-001 for queues, in part", Date: "2026-01-03"},
		{Kind: entry.Decision, Label: "Decision 4", Text: "Require x = 1", Date: "2026-01-04"},
	}
}

func TestWhatACitationNames(t *testing.T) {
	catalog := match.NewCatalog(citedLog())
	// Each group's name gives the last digit of each entry named, with ~ for "in part".
	for want, citations := range map[string][]string{
		"1": {
			"ADR-001", "adr-001.", "`ADR-001`", "[ADR-001]", `["ADR-001"]`, "Partition by tenant (2026-01-01)",
			"ADR-001 (partitioning by tenant)", "ADR-001 (partial indexes)", "ADR-001 (partner API)", "ADR-001 (third-party auth)",
			"ADR-001: part numbers", "ADR-001 (part-time rota)", "ADR-001 (multi-part uploads)", "ADR-001 only",
			"[ADR-001](adr/partly-ADR-002.md)", "the old layout (ADR-001)", "the layout in ADR-001", "ADR-099, ADR-001",
			"ADR-001 Depends on: ADR-002", "ADR-001 · Informed by: ADR-002, ADR-003", "ADR-001<br/>Context for: ADR-002",
			"ADR-001; see also ADR-002", "ADR-001 (see ADR-002)", "ADR-001 and amends ADR-002", "ADR-001, but not ADR-002",
			"ADR-001 because ADR-002 failed", "ADR-001. ADR-002 is next.", "ADR-001; ADR-002 stays in force",
			"ADR-001; Amends in part: ADR-002", "ADR-001 and part of the old design",
		},
		"1~": {
			"ADR-001 (partly)", "ADR-001 in part", "ADR-001, in part", "partially ADR-001", "ADR-001 (Partially)", "ADR-001 (partial)",
			"ADR-001 (partial — only the cache)", "ADR-001 (partial, see below)", "part of ADR-001", "parts of ADR-001", "(in part) ADR-001",
			"ADR-001 (the caching part)", "ADR-001 (retry part only)", "ADR-001 part 2", "ADR-001 §3", "section 3 of ADR-001",
			"ADR-001 except for the retry rule", "ADR-001 (teilweise)", "ADR-001 (en partie)", "ADR-001（部分）", "in part: ADR-001",
			"ADR-001 (partitioning, in part)", "ADR-001. Only in part.",
		},
		"1 2": {
			"ADR-001, ADR-002", "ADR-001 and ADR-002", "ADR-001 ADR-002", "ADR-001 & ADR-002", "ADR-001, and also ADR-002", "ADR-001 (and ADR-002)",
			"ADR-001: Use S3; ADR-002: Use K8s", "ADR-001 (a, b), ADR-002 (spare parts)", "the layout in ADR-001 and the stock in ADR-002",
			"the following: ADR-001, ADR-002", "ADR-001 / ADR-002",
		},
		"1~ 2":  {"ADR-001 (in part), ADR-002", "part of ADR-001 and all of ADR-002"},
		"1 2~":  {"ADR-001, ADR-002 (partly)", "ADR-001; parts of ADR-002"},
		"1~ 2~": {"parts of ADR-001 and ADR-002", "ADR-001 and ADR-002, in part", "ADR-001 and ADR-002 (both partially)"},
		"3":     {"Follow ADR-001 for queues, in part (2026-01-03)"},
		"4":     {"Decision 4", "Decision 4 (the check)", "Require x = 1 (2026-01-04)"},
		"": {
			"", "ADR-0011", "None", "none (ADR-001 comes close)", "n/a; Depends on: ADR-001", "— (extends ADR-001)",
			"Partition by tenant (2025-01-01)", "Require x != 1 (2026-01-04)", "Old plan (2025-01-01) Informed by: ADR-001",
		},
	} {
		for _, citation := range citations {
			var got []string
			for _, cited := range catalog.Named(citation) {
				digit := cited.Entry.Label[len(cited.Entry.Label)-1:]
				if cited.Partly {
					digit += "~"
				}
				got = append(got, digit)
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%q names %q, want %q", citation, got, want)
			}
		}
	}
}

func TestReplacesAgreesWithSupersede(t *testing.T) {
	by := &entry.Entry{Kind: entry.Decision, Text: "New", Date: "2026-02-01", Supersedes: []string{"ADR-001 (partly), ADR-002", "Decision 4"}}
	log := append(citedLog(), by)
	match.Supersede(log)
	catalog := match.NewCatalog(log)
	for i, want := range []bool{false, true, false, true, false} {
		old := log[i]
		if slices.Contains(catalog.Replaced(by), old) != want || old.Superseded != want || (old.ClosedOn == by.Date) != want {
			t.Errorf("%+v: want replaced to be %v", old, want)
		}
	}
}

func TestOnlyEarlierNamesakesAreReplaced(t *testing.T) {
	decided := func(text string, supersedes ...string) *entry.Entry {
		return &entry.Entry{Kind: entry.Decision, Text: text, Date: "2026-01-01", Supersedes: supersedes}
	}
	log := []*entry.Entry{decided("A"), decided("A"), decided("B", "A (2026-01-01)"), decided("A", "B (2026-01-01)")}
	catalog := match.NewCatalog(log)
	if got := catalog.Replaced(log[2]); !slices.Equal(got, log[:2]) {
		t.Errorf("B replaces %v", got)
	}
	if got := catalog.Replaced(decided("C", "A (2026-01-01)")); len(got) != 3 {
		t.Errorf("a new entry replaces %v", got)
	}
	match.Supersede(log)
	for i, want := range []bool{true, true, true, false} {
		if log[i].Closed != want {
			t.Errorf("entry %d: closed is %v", i, !want)
		}
	}
}

func TestSignsTellCitedEntriesApart(t *testing.T) {
	notes := []*entry.Entry{{Kind: entry.Note, Text: "x = 1"}, {Kind: entry.Note, Text: "x != 1", Exact: true}}
	for _, note := range notes {
		if got := match.NewCatalog(notes).Named(note.Cite()); len(got) != 1 || got[0].Entry != note {
			t.Errorf("%q names %v", note.Text, got)
		}
	}
}

func TestCitationKey(t *testing.T) {
	catalog := match.NewCatalog(citedLog())
	for citation, want := range map[string]string{
		"Partition by tenant (2026-01-01)": "partition by tenant 2026 01 01",
		"ADR-001 (partitioning)":           "partition by tenant 2026 01 01",
		"ADR-001 (in part)":                "",
		"Something else":                   "something else",
	} {
		if got := catalog.Key(citation); got != want {
			t.Errorf("%q has the key %q, want %q", citation, got, want)
		}
	}
}
