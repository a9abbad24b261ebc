package entry

import "fmt"

// Damage is the error of an edit to a file that is unsafe to write to: it has
// conflict markers, or a code fence or comment that is never closed. The error is
// a *Damage; find it with [errors.As]. Reading such a file does not fail, and lists
// the line as [Unread].
type Damage struct {
	// Line counts from 1.
	Line int
	// What describes the fault, such as "conflict markers".
	What string
	// Conflict is set if the fault is git's conflict markers.
	Conflict bool
}

func (e *Damage) Error() string { return fmt.Sprintf("line %d has %s", e.Line, e.What) }
