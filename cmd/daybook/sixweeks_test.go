package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/testkit/gittest"
)

// story plays testdata/sixweeks.txt, whose first lines explain it.
type story struct {
	*testing.T
	clones   map[string]*gittest.Repo
	repo     *gittest.Repo
	session  string
	sessions int
	handoff  strings.Builder
	// truths holds a pattern for each thing that is true when the story ends.
	truths []*regexp.Regexp
}

// TestSixWeeks has two people work for thirty sessions, change their minds, forget to
// close things and undo a mistake. Each line of the last briefing must then be one of the
// things that the story says are true, and each of those must be in it.
func TestSixWeeks(t *testing.T) {
	t.Parallel()
	script, err := os.ReadFile("testdata/sixweeks.txt")
	if err != nil {
		t.Fatal(err)
	}
	_, clones := newTeam(t, []string{"lead", "teammate"})
	s := &story{T: t, clones: map[string]*gittest.Repo{
		"lead": clones[0], "teammate": clones[1].With("GIT_AUTHOR_NAME=Teammate", "GIT_AUTHOR_EMAIL=teammate@example.com"),
	}}
	for line := range strings.Lines(string(script)) {
		s.play(strings.TrimRight(line, "\r\n"))
	}
	if s.sessions != 31 {
		t.Errorf("the last briefing follows %d sessions", s.sessions-1)
	}
	briefing := s.daybook("", "start")
	// An item and the line under it count as one.
	items := strings.Split(strings.ReplaceAll(strings.TrimSpace(briefing), "\n    ", " / "), "\n")
	for i, item := range items {
		if i >= len(s.truths) || !s.truths[i].MatchString(strings.TrimSpace(item)) {
			t.Fatalf("the story does not bear out %q, in\n%s", item, briefing)
		}
	}
	if len(items) < len(s.truths) {
		t.Errorf("the briefing lacks %s", s.truths[len(items)])
	}
	for _, prompt := range []string{"let us keep the carts in Postgres", "try sending receipts through SES", "port the checkout to COBOL", "write the changelog for the beta"} {
		said := s.daybook(fmt.Sprintf(`{"session_id":"last","cwd":%q,"prompt":%q}`, s.repo.Dir, prompt), "hook", "user-prompt-submit")
		if wrong := regexp.MustCompile(`rejected|Redis|Mailgun|COBOL|Next Actions|changelog`).FindString(said); wrong != "" {
			t.Errorf("%q is told of %s: %s", prompt, wrong, said)
		}
	}
}

func (s *story) daybook(input string, args ...string) string {
	s.Helper()
	return mustRun(s.T, s.repo, input, append(args, "--session", s.session)...)
}

func (s *story) play(line string) {
	verb, rest, _ := strings.Cut(line, " ")
	switch verb {
	case "", "//":
	case "day":
		var day int
		var who string
		if _, err := fmt.Sscan(rest, &day, &who); err != nil {
			s.Fatal(err)
		}
		s.sessions++
		s.session = fmt.Sprint("s", s.sessions)
		s.repo = s.clones[who]
		s.setClock(time.Date(2027, 1, 3+day, 9, s.sessions, 0, 0, time.UTC))
		s.daybook("", "sync")
		s.daybook("", "start", "--offline")
	case "commit":
		subject, files, _ := strings.Cut(rest, " | ")
		file, content, _ := strings.Cut(files, " | ")
		s.repo.Commit(subject, file, content+"\n")
	case "run":
		s.daybook("", strings.Split(rest, " | ")...)
	case "end":
		s.daybook("### Summary\n"+rest+"\n"+s.handoff.String(), "end", "--push")
		s.handoff.Reset()
	case "true":
		s.truths = append(s.truths, regexp.MustCompile("^"+strings.NewReplacer(`\[…\]`, `\[\w+\]`, "…", ".*").Replace(regexp.QuoteMeta(rest))+"$"))
	default:
		s.handoff.WriteString(strings.TrimPrefix(line, "> ") + "\n")
	}
}

func (s *story) setClock(now time.Time) {
	s.repo = s.repo.At(now).With("DAYBOOK_NOW=" + now.Format(time.RFC3339))
}
