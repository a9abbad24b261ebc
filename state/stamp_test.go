package state_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/state"
)

const later = "2026-12-25 14:05 +0100 — Moved checks"

func TestStampForms(t *testing.T) {
	for name, c := range map[string]struct{ src, day, want string }{
		"plain":          {"Last updated: 2026-03-03\n", "2026-03-03", "Last updated: " + later + "\n"},
		"colon inside":   {"**Last Updated:** Mar 03, 2026\n", "2026-03-03", "**Last Updated:** " + later + "\n"},
		"colon outside":  {"**Last Updated**: [2026-03-03 10:00 CET]\n", "2026-03-03", "**Last Updated**: " + later + "\n"},
		"italic":         {"_Last updated: April 2026_\n", "2026-04-01", "_Last updated: " + later + "_\n"},
		"no colon":       {"Updated March 3, 2026\n", "2026-03-03", "Updated " + later + "\n"},
		"with a zone":    {"Last updated (UTC): 2026-03-03\n", "2026-03-03", "Last updated (UTC): " + later + "\n"},
		"blockquote":     {"> Last updated: May 27\n", "2026-05-27", "> Last updated: " + later + "\n"},
		"heading":        {"## Last Updated\n2026-03-03\n", "2026-03-03", "## Last Updated\n" + later + "\n"},
		"title":          {"# State (updated 2026-03-03)\n", "2026-03-03", "# State (updated 2026-12-25)\n"},
		"front matter":   {"---\nupdated: 2026-03-03\n---\n# State\n", "2026-03-03", ""},
		"comment":        {"<!-- Last updated: 2026-03-03 -->\n", "2026-03-03", "<!-- Last updated: 2026-12-25 -->\n"},
		"table of facts": {"| Fact | Value |\n|---|---|\n| Last updated | 2026-03-03 |\n", "2026-03-03", "| Fact | Value |\n|---|---|\n| Last updated | 2026-12-25 |\n"},
		"shared line": {
			"**Phase:** 2 | **Last updated:** 2026-03-03 | **Owner:** ops\n", "2026-03-03",
			"**Phase:** 2 | **Last updated:** " + later + " | **Owner:** ops\n",
		},
		"top and bottom": {
			"# State\n\nLast updated: 2026-03-01\n\nText.\n\n---\n\nLast updated: 2026-03-03\n", "2026-03-03",
			"# State\n\nLast updated: " + later + "\n\nText.\n\n---\n",
		},
		"German":  {"Stand: 03.03.2026\n", "2026-03-03", "Stand: " + later + "\n"},
		"French":  {"Dernière mise à jour : 3 mars 2026\n", "2026-03-03", "Dernière mise à jour : " + later + "\n"},
		"Spanish": {"Última actualización: 3 de marzo de 2026\n", "2026-03-03", "Última actualización: " + later + "\n"},
		"Chinese": {"**更新日期**：2026年3月3日\n", "2026-03-03", "**更新日期**：" + later + "\n"},
		"Korean":  {"최종 업데이트: 2026년 3월 3일\n", "2026-03-03", "최종 업데이트: " + later + "\n"},
		"absent":  {"# State\n\nText.\n", "", "# State\n\n**Last Updated:** " + later + "\n\nText.\n"},
		"quoted in prose": {
			"Keep the `**Last Updated:**` line current, as on 2026-01-01.\n\n**Last Updated:** 2026-03-03\n", "2026-03-03",
			"Keep the `**Last Updated:**` line current, as on 2026-01-01.\n\n**Last Updated:** " + later + "\n",
		},
		"wrapped": {
			"**Last Updated:** 2026-03-03 10:00 +0100 — Moved the token checks out of the\nmiddleware and into the gateway\n", "2026-03-03",
			"**Last Updated:** " + later + "\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := lastUpdated(c.src); got != c.day {
				t.Errorf("it reads %q, want %q", got, c.day)
			}
			current, log := stamp(t, c.src, "", "Moved checks")
			if c.want != "" && current != c.want || lastUpdated(current) != formtest.Today {
				t.Errorf("got %q, want %q", current, c.want)
			}
			wantsLog := c.want != "" && c.day != ""
			if logged := parse(state.StampLog, log).Entries(); wantsLog && (len(logged) == 0 || logged[0].Date != c.day) {
				t.Errorf("the log is %q", log)
			}
		})
	}
}

func stamp(t formtest.T, current, log, summary string) (string, string) {
	t.Helper()
	newCurrent, newLog, err := state.Stamp([]byte(current), []byte(log), opts, summary)
	return must(t)(newCurrent, err), string(newLog)
}

func TestPlaceholderIsNotLogged(t *testing.T) {
	if _, log := stamp(t, "**Last Updated:** [DATE]\n", "", "First"); log != "" {
		t.Errorf("the log is %q", log)
	}
}

func TestLineUnderAStampStays(t *testing.T) {
	current, log := "Last updated: 2026-03-03\nKept by the release team.\n", ""
	for range 2 {
		current, log = stamp(t, current, log, "A summary that is long enough to fill the line")
	}
	if !strings.Contains(current, "\nKept by the release team.\n") || strings.Contains(log, "Kept") {
		t.Errorf("got %q and %q", current, log)
	}
}

func TestStackedChainedAndParkedStampsRoll(t *testing.T) {
	src := "# State\n\n**Last Updated:** 2026-12-20 — e. Previously: 2026-12-19 — d\n<!-- daybook:earlier 2026-12-18 — c --&gt; -->\n\n"
	for day := range 256 {
		src += fmt.Sprintf("**Previously updated:** %s — old\n", dates.Add("2026-01-01", 255-day))
	}
	current, log, err := state.Roll([]byte(src), nil, opts)
	if got := must(t)(current, err); got != "# State\n\n**Last Updated:** 2026-12-20 — e.\n" {
		t.Errorf("got %q", got)
	}
	logged := parse(state.StampLog, string(log)).Entries()
	newestFirst := slices.IsSortedFunc(logged, func(a, b state.Entry) int { return b.At.Compare(a.At) })
	if len(logged) != 258 || !newestFirst {
		t.Fatalf("the log is\n%s", log)
	}
	if logged[0].Detail != "d" || logged[1].Detail != "c -->" {
		t.Fatalf("the log is\n%s", log)
	}
	if _, again, _ := state.Roll([]byte(src), log, opts); !bytes.Equal(again, log) {
		t.Error("rolling again changed the log")
	}
}

func TestLateStampIsLoggedInTimeOrder(t *testing.T) {
	got := must(t)(state.LogStamps([]byte("# Log\n\nLast updated: 2026-12-26 — c\n\nLast updated: 2026-12-24 — a\n"), opts, state.Entry{At: opts.Now, Detail: "Moved checks"}))
	if want := "# Log\n\nLast updated: 2026-12-26 — c\n\n**Last Updated:** " + later + "\n\nLast updated: 2026-12-24 — a\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAnySummaryReadsBackAndIsLogged(t *testing.T) {
	forms := slices.DeleteFunc(formtest.Forms(t, "testdata"), func(f formtest.Form) bool { return f.File != string(state.Current) })
	isStamp := func(e state.Entry) bool { return e.Kind == entry.Stamp }
	formtest.Check(t, func(t *rapid.T) {
		src, summary := formtest.Pick(t, forms).Source, "Did "+formtest.Text().Draw(t, "summary")
		current, log := stamp(t, src, "", summary)
		stamps := formtest.Includes(t, parse(state.Current, current), slices.DeleteFunc(parse(state.Current, src).Entries(), isStamp), current)
		if len(stamps) != 1 || !stamps[0].At.Equal(opts.Now) || wording.Words(stamps[0].Detail) != wording.Words(summary) {
			t.Fatalf("%q reads back as %+v from\n%s", summary, stamps, current)
		}
		_, log = stamp(t, current, log, "next")
		if logged := parse(state.StampLog, log).Entries(); len(logged) == 0 || logged[0].Text != stamps[0].Text {
			t.Fatalf("%q is not first in\n%s", stamps[0].Text, log)
		}
	})
}
