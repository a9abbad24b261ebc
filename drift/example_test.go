package drift_test

import (
	"fmt"
	"log"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
)

func ExampleGaps() {
	at := time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	commits := []drift.Commit{
		{Subject: "fix: rotate the signing keys", Time: at},
		{Subject: "Switch from Redis to Postgres", Time: at},
	}
	open := []drift.Entry{{Kind: entry.Thread, Text: "Rotate signing keys", Date: "2026-12-01"}}
	noDecisions := func() []drift.Entry { return nil }
	for _, gap := range drift.Gaps(commits, open, noDecisions) {
		if gap.Finishes != nil {
			fmt.Println("finished:", gap.Finishes.Text)
		} else {
			fmt.Println("not recorded:", gap.Commit.Subject)
		}
	}
	// Output:
	// finished: Rotate signing keys
	// not recorded: Switch from Redis to Postgres
}

// With no History, a file's age counts from when it was modified.
func ExampleFreshness() {
	today := time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	files := []drift.File{{Path: "state/current.md", Modified: today.AddDate(0, 0, -10), Limit: 7}}
	ages, err := drift.Freshness(nil, today, files)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ages[0].File, ages[0].Days, ages[0].Stale)
	// Output: state/current.md 10 true
}

// oneRename is a History in which one file has moved. Code calls only Fates.
type oneRename struct{ drift.History }

func (oneRename) Fates(drift.Commit, []string) (map[string]drift.Fate, error) {
	return map[string]drift.Fate{"auth/token.go": {Change: drift.Renamed, To: "gateway/token.go", Commits: 1}}, nil
}

func ExampleCode() {
	note := drift.Entry{Kind: entry.Note, Text: "Tokens are checked in auth/token.go:40"}
	outdated, err := drift.Code(oneRename{}, []drift.Mention{{Entry: note, Paths: drift.Paths(note)}})
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range outdated {
		fmt.Println(o.Path, o.Change, "to", o.To)
	}
	// Output: auth/token.go renamed to gateway/token.go
}
