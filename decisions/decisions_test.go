package decisions_test

import (
	"strings"
	"testing"

	"github.com/daybook/daybook/decisions"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
)

var opts = formtest.Options()

func parse(src string) decisions.Document { return decisions.Parse([]byte(src), opts) }

func TestForms(t *testing.T) {
	for _, form := range formtest.Forms(t, "testdata") {
		t.Run(form.Name, func(t *testing.T) {
			for how, src := range formtest.Saved(form.Source) {
				doc := parse(src)
				formtest.Covers(t, doc, src)
				if got := formtest.Describe(doc); got != form.Want {
					t.Fatalf("saved with %s it reads\n%swant\n%s", how, got, form.Want)
				}
			}
		})
	}
}

func TestAppendFollowsTheLog(t *testing.T) {
	e := decisions.Entry{Text: "Use a|b\nor -->", Why: "speed", Rejected: "files", Date: formtest.Today}
	for name, c := range map[string]struct{ above, below, want string }{
		"own table": {
			"| Date | Decision | Context / Rationale | Rejected Alternatives |\n|---|---|---|---|\n", "\n---\n*Footer*\n",
			"| 2026-12-25 | Use a\\|b or --> | speed | files |\n",
		},
		"other columns": {
			"| Why | Owner | Decision | ID | Date |\n|-|-|-|-|-|\n| a | b | c | D-9 | 2026-01-01 |\n", "",
			"| speed<br>Rejected: files |  | Use a\\|b or --> | D-10 | 2026-12-25 |\n",
		},
		"newest first": {
			"# Log\n\n", "## 2026-02-01 — B\n\n**Reason:** b\n\n## 2026-01-01 — A\n",
			"## 2026-12-25 — Use a|b or -->\n\n**Reason:** speed\n\n**Rejected:** files\n\n",
		},
		"records": {
			"### ADR-009: A\n- **Date**: 2026-01-01\n- **Status**: Accepted\n", "",
			"\n### ADR-010: Use a|b or -->\n- **Date**: 2026-12-25\n- **Status**: Accepted\n- **Why**: speed\n- **Rejected**: files\n",
		},
		"bullets": {"* [2026-01-01] A\n", "", "* [2026-12-25] Use a|b or -->\n  * Why: speed\n  * Rejected: files\n"},
	} {
		got, err := decisions.Append([]byte(c.above+c.below), opts, e)
		if want := c.above + c.want + c.below; err != nil || string(got) != want {
			t.Errorf("%s: %v, got\n%s\nwant\n%s", name, err, got, want)
		}
	}
}

func TestRemove(t *testing.T) {
	src := "# Log\n\n## 2026-01-01 — A\n\n## 2026-01-02 — B\n\nWhy: b\n\n## 2026-01-03 — C\n"
	got, err := decisions.Remove([]byte(src), opts, parse(src).Entries()[1].ID)
	if err != nil || string(got) != "# Log\n\n## 2026-01-01 — A\n\n## 2026-01-03 — C\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAppendFollowsTheLogsOwnForm(t *testing.T) {
	want := map[string]string{
		"empty-field-headings":      "*\n\n## Decision\n\n* [2026-12-25] - Rotate keys\n\n## Rationale\n\nthey leak\n",
		"several-under-one-heading": "data\n\n## Decision\n\n* [2026-12-25] - Rotate keys\n",
		"form-in-a-comment":         "-->\n\n## [2026-12-25] Rotate keys\n\n**Status**: Accepted\n\n**Rationale**: they leak\n",
		"times":                     "## [2026-12-25-140500] Rotate keys\n\n**Rationale**: they leak\n\n## [2026-03-04",
	}
	for _, form := range formtest.Forms(t, "testdata") {
		if text, ok := want[form.Name]; ok {
			out := add(t, form.Source, decisions.Entry{Kind: entry.Decision, Text: "Rotate keys", Why: "they leak", Date: formtest.Today})
			if !strings.Contains(out, text) {
				t.Errorf("%s lacks %q:\n%s", form.Name, text, out)
			}
		}
	}
}
