package state_test

import (
	"fmt"
	"log"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/state"
)

func ExampleParse() {
	src := []byte(`# Current State

## Priorities

1. Ship the beta *(due 2027-01-05)*

## Weather

- Fine
`)
	doc := state.Parse(state.Current, src, state.Options{Now: time.Now()})
	for _, e := range doc.Entries() {
		fmt.Printf("line %d: %s %q, due %s\n", e.Line, e.Kind, e.Text, e.Due)
	}
	for _, unread := range doc.Unread {
		fmt.Printf("line %d: %s\n", unread.Line, unread.Reason)
	}
	// Output:
	// line 5: priority "Ship the beta", due 2027-01-05
	// line 9: the heading "Weather" is not known
}

func ExampleAdd() {
	src := []byte("## Open Threads\n\n* Test the refresh flow\n")
	thread := state.Entry{Kind: entry.Thread, Text: "Rotate the keys", Next: "ask operations", Date: "2026-12-25"}
	out, err := state.Add(state.Current, src, state.Options{Now: time.Now()}, thread)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(out))
	// Output:
	// ## Open Threads
	//
	// * Test the refresh flow
	// * Rotate the keys *(created 2026-12-25)*
	//   * Next: ask operations
}

// To close an entry, change the one that Parse returned and pass it back.
func ExampleUpdate() {
	src := []byte("- [ ] Renew the domain\n- [ ] Write the changelog\n")
	options := state.Options{Now: time.Now()}
	task := state.Parse(state.Tasks, src, options).Entries()[0]
	task.Closed, task.ClosedOn = true, "2026-12-25"
	out, err := state.Update(state.Tasks, src, options, task)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(out))
	// Output:
	// - [x] Renew the domain *(completed 2026-12-25)*
	// - [ ] Write the changelog
}

func ExampleStamp() {
	src := []byte("**Last Updated:** 2026-12-01 — Built the login\n")
	options := state.Options{Now: time.Date(2026, 12, 25, 14, 5, 0, 0, time.UTC)}
	current, stampLog, err := state.Stamp(src, nil, options, "Moved token checks")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(current), string(stampLog))
	// Output:
	// **Last Updated:** 2026-12-25 14:05 +0000 — Moved token checks
	// # current.md update log
	//
	// **Last Updated:** 2026-12-01 — Built the login
}
