package sessionlog_test

import (
	"fmt"
	"log"
	"time"

	"github.com/daybook/daybook/sessionlog"
)

func ExampleParseHandoff() {
	const typed = `### Summary
Moved token checks into the gateway.
### Decisions
- Validate tokens in the gateway
  - Why: one place to rotate keys
`
	h, err := sessionlog.ParseHandoff([]byte(typed), sessionlog.Options{Now: time.Now()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(h.Summary())
	for _, e := range h.Section(sessionlog.Decisions).Entries {
		fmt.Printf("%s: %s, because %s\n", e.Kind, e.Text, e.Why)
	}
	// Output:
	// Moved token checks into the gateway.
	// decision: Validate tokens in the gateway, because one place to rotate keys
}

func ExampleAppend() {
	now := time.Date(2026, 12, 25, 14, 5, 0, 0, time.UTC)
	b := sessionlog.Block{ID: "3fa1c2d4e5", Title: sessionlog.EndBlock.Title(now), At: now}
	b.Add(sessionlog.Section{Name: sessionlog.OpenThreads, Entries: []sessionlog.Entry{{Text: "Refresh flow is untested"}}})

	text, err := sessionlog.Append(nil, sessionlog.Options{Now: now}, b)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(text))
	// Output:
	// # Sessions 2026-12-25
	//
	// ## Session: 14:05
	//
	// ### Open Threads
	//
	// - Refresh flow is untested
	//
	// <!-- daybook id=3fa1c2d4e5 time=2026-12-25T14:05:00Z -->
}

func ExampleRead() {
	const text = `# Sessions 2026-12-25

## Session: 09:30

Typed by hand.

## Update: 14:05

### Summary

Half way through the migration.

<!-- daybook id=3fa1c2d4e5 time=2026-12-25T14:05:00Z branch=main -->
`
	day := time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC)
	for _, b := range sessionlog.Read([]byte(text), sessionlog.Options{Now: day}) {
		fmt.Printf("%s id=%q %s\n", b.At.Format(time.Kitchen), b.ID, b.Summary())
	}
	// Output:
	// 9:30AM id="" Typed by hand.
	// 2:05PM id="3fa1c2d4e5" Half way through the migration.
}
