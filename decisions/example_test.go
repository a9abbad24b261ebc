package decisions_test

import (
	"fmt"
	"log"
	"time"

	"github.com/daybook/daybook/decisions"
)

func ExampleParse() {
	src := []byte(`# Decisions

## ADR-001: Keep sessions in Redis

- Date: 2026-11-02

## ADR-002: Keep sessions in Postgres

- Date: 2026-12-01
- Supersedes: ADR-001
`)
	for _, d := range decisions.Parse(src, decisions.Options{Now: time.Now()}).Entries() {
		fmt.Printf("%s %q, superseded: %v\n", d.Label, d.Text, d.Superseded)
	}
	// Output:
	// ADR-001 "Keep sessions in Redis", superseded: true
	// ADR-002 "Keep sessions in Postgres", superseded: false
}

// A new decision follows the log's shape, and replaces an old one by citing it.
func ExampleAppend() {
	src := []byte("| Date | Decision | Why |\n|---|---|---|\n| 2026-12-01 | Use a queue | simple |\n")
	options := decisions.Options{Now: time.Now()}
	old := decisions.Parse(src, options).Entries()[0]
	out, err := decisions.Append(src, options, decisions.Entry{
		Text: "Use a log", Why: "order matters", Date: "2026-12-25", Supersedes: []string{old.Cite()},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(out))
	// Output:
	// | Date | Decision | Why |
	// |---|---|---|
	// | 2026-12-01 | Use a queue | simple |
	// | 2026-12-25 | Use a log | order matters<br>Supersedes: Use a queue (2026-12-01) |
}
