package sessionlog_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/sessionlog"
)

var opts = formtest.Options()

const typed = `## summary
Moved token checks into the gateway.
# DECISIONS
- Validate tokens in the gateway
  - Why: one place to rotate keys
  - Rejected: middleware, because it runs after routing
### Open Threads
- Refresh flow is untested on mobile #auth
### Blockers
- None
### Weather
Fine.
### Next Actions
- Add expiry tests
### Next Session
The bug is not in the middleware.
`

const logged = `## Session: 14:05

### Summary

Moved token checks into the gateway.

### Decisions

- Validate tokens in the gateway
  - Why: one place to rotate keys
  - Rejected: middleware, because it runs after routing

### Open Threads

- Refresh flow is untested on mobile #auth

### Weather

Fine.

### Next Actions

- Add expiry tests

### Next Session

The bug is not in the middleware.

<!-- daybook id=a1 session=s1 author="A <a@example.com>" time=2026-12-25T14:05:00+01:00 branch=main -->
`

func block(t formtest.T, id, handoff string) sessionlog.Block {
	t.Helper()
	h, err := sessionlog.ParseHandoff([]byte(handoff), opts)
	if err != nil {
		t.Fatalf("%v in %q", err, handoff)
	}
	return sessionlog.Block{Title: "Session: 14:05", Handoff: h, ID: id, Session: "s1", Author: "A <a@example.com>", Branch: "main", At: opts.Now}
}

func must(t formtest.T) func([]byte, error) string {
	return func(out []byte, err error) string {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return string(out)
	}
}

func TestHandoffIsLogged(t *testing.T) {
	for how, src := range formtest.Saved(typed) {
		b := block(t, "a1", src)
		if got := must(t)(sessionlog.Append(nil, opts, b)); got != "# Sessions 2026-12-25\n\n"+logged {
			t.Errorf("saved with %s it is logged as\n%s", how, got)
		}
		if !b.Section("Weather").Unknown || b.Summary() != "Moved token checks into the gateway." {
			t.Errorf("got %+v", b)
		}
	}
}

func TestHandoffForms(t *testing.T) {
	for _, c := range []struct{ src, section, text string }{
		{"Fixed the build\n", sessionlog.Topics, "Fixed the build"},
		{"### Topics\n```\n### Notes\n- Kept\n", sessionlog.Notes, "Kept"},
		{"### Topics\n<!-- open\n### Notes\n- Kept\n", sessionlog.Notes, "Kept"},
		{"### Completed\n- [x] Ship\n", sessionlog.Completed, "Ship"},
		{"### Decisions\n| Decision | Why |\n|-|-|\n| Use Go | speed |\n", sessionlog.Decisions, "Use Go"},
		{"### Open Threads\n- No retries — the queue drops jobs\n", sessionlog.OpenThreads, "No retries — the queue drops jobs"},
		{"**Decisions:**\n- Use Go\n\n**Next Actions**\n- Ship\n", sessionlog.Decisions, "Use Go"},
	} {
		if got := block(t, "a1", c.src).Section(c.section).Entries; len(got) != 1 || got[0].Text != c.text {
			t.Errorf("%q gives %+v", c.src, got)
		}
	}
	for _, src := range []string{"", " \n", "### Topics\n- None\n"} {
		if _, err := sessionlog.ParseHandoff([]byte(src), opts); err == nil {
			t.Errorf("%q is taken for a handoff", src)
		}
	}
}

func TestLogsWrittenByHand(t *testing.T) {
	src := "# Meetup\n\nUntimed.\n\n## Session: 16:57\n- a\n```\n## Session: 01:00\n```\n## Update: 17:04\n- b\n## Session Close: 17:06\n### Decisions\n- c\n"
	var got []string
	for _, b := range sessionlog.Read([]byte(src), opts) {
		got = append(got, b.At.Format("15:04 ")+b.Summary())
	}
	if want := []string{"00:00 Untimed.", "16:57 a", "17:04 b", "17:06 c"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLocalDay(t *testing.T) {
	for _, now := range []time.Time{
		time.Date(2026, 12, 25, 17, 30, 0, 0, time.FixedZone("Los Angeles", -8*3600)),
		time.Date(2026, 12, 25, 3, 50, 0, 0, time.FixedZone("Shanghai", 8*3600)),
	} {
		b, local := block(t, "a1", typed), sessionlog.Options{Now: now}
		b.At = now
		log := must(t)(sessionlog.Append(nil, local, b))
		if !strings.HasPrefix(log, "# Sessions 2026-12-25\n") || sessionlog.Parse([]byte(log), opts).Entries()[0].Date != "2026-12-25" {
			t.Errorf("at %v the log is\n%s", now, log)
		}
	}
}

func TestLeave(t *testing.T) {
	const byHand = "# Next\n\nRead the plan first.\n\n## Ideas\n\n- a cache\n"
	next := byHand
	leave := func(id string, hours time.Duration, replaces ...string) string {
		b := block(t, id, typed)
		b.At, b.Replaces = b.At.Add(hours*time.Hour), replaces
		next = must(t)(sessionlog.Leave([]byte(next), opts, b))
		formtest.KeepsLines(t, byHand, next)
		ids := ""
		for _, b := range sessionlog.Read([]byte(next), opts) {
			ids += b.ID
		}
		return ids
	}
	expect := func(why, got, want string) {
		t.Helper()
		if got != want {
			t.Fatalf("%s: got %s, want %s in\n%s", why, got, want, next)
		}
	}
	expect("the first note", leave("a", 0), "a")
	expect("a session that was not shown it leaves it", leave("c", 2), "ca")
	expect("a late one goes by its time", leave("b", 1), "cba")
	expect("a repeat", leave("b", 1), "cba")
	expect("one that was shown is replaced", leave("d", 3, "a"), "dcb")
	next = strings.Replace(next, "Add expiry tests", "Add expiry tests, and mind the clock", 1)
	expect("one that was edited stays", leave("e", 4, "d", "c"), "edb")
}

func TestBeat(t *testing.T) {
	for _, c := range []struct{ src, want string }{
		{"", "# Heartbeat log\n\n## 2026-12-25\n\n- Stale: 2\n"},
		{"## 2026-12-25\n\n- Stale: 1\n- By hand\n", "## 2026-12-25\n\n- Stale: 2\n- By hand\n"},
		{"## 2026-12-20\n", "## 2026-12-20\n\n## 2026-12-25\n\n- Stale: 2\n"},
		{"## 2026-12-26\n", "## 2026-12-25\n\n- Stale: 2\n\n## 2026-12-26\n"},
		{"## 2026-12-20\n\n## 2026-12-19\n", "## 2026-12-25\n\n- Stale: 2\n\n## 2026-12-20\n\n## 2026-12-19\n"},
	} {
		got := must(t)(sessionlog.Beat([]byte(c.src), opts, []string{"Stale: 2"}))
		if again := must(t)(sessionlog.Beat([]byte(got), opts, []string{"Stale: 2"})); got != c.want || again != got {
			t.Errorf("%q became %q, and then %q", c.src, got, again)
		}
	}
}

func TestAppendRefusesABlockWithNoTime(t *testing.T) {
	const before = "# Sessions 2026-12-25\n"
	timed, untimed := sessionlog.Block{Title: "Session: 14:05", At: opts.Now}, sessionlog.Block{Title: "Session: 14:05"}
	if got, err := sessionlog.Append([]byte(before), opts, timed, untimed); !errors.Is(err, sessionlog.ErrNoTime) || string(got) != before {
		t.Errorf("got %v and\n%s", err, got)
	}
}
