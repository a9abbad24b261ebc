package entry_test

import (
	"errors"
	"fmt"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/state"
)

func Example() {
	src := []byte("## Open Threads\n\n- Test the refresh flow #auth *(created 2026-12-01)*\n  - Next: use the emulator\n")
	for _, e := range state.Parse(state.Current, src, entry.Options{}).Entries() {
		fmt.Println(e.Kind == entry.Thread, e.Text, e.Tags, e.Date, e.Next)
	}
	// Output: true Test the refresh flow [auth] 2026-12-01 use the emulator
}

func ExampleEntry_Key() {
	typed := entry.Entry{Kind: entry.Thread, Text: "Rotate the keys"}
	formatted := entry.Entry{Kind: entry.Thread, Text: "**rotate** the keys. #auth"}
	fmt.Println(typed.Key() == formatted.Key())
	// Output: true
}

func ExampleEntry_OpenOn() {
	e := entry.Entry{Date: "2026-03-01", Closed: true, ClosedOn: "2026-03-10"}
	fmt.Println(e.OpenOn("2026-03-05"), e.OpenOn("2026-03-10"))
	// Output: true false
}

func ExampleDamage() {
	src := []byte("# Notes\n\n<<<<<<< HEAD\n- Ours\n=======\n- Theirs\n>>>>>>> feature\n")
	_, err := state.Add(state.Notes, src, entry.Options{}, entry.Entry{Kind: entry.Note, Text: "New"})
	var damage *entry.Damage
	if errors.As(err, &damage) {
		fmt.Println(damage.Line, damage.What)
	}
	// Output: 3 conflict markers
}
