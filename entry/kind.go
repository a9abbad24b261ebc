package entry

// Kind says what an entry is.
type Kind string

// The kinds that people add and list.
const (
	Priority   Kind = "priority"
	Thread     Kind = "thread"
	Decision   Kind = "decision"
	Blocker    Kind = "blocker"
	Weekly     Kind = "weekly"
	Note       Kind = "note"
	Skip       Kind = "skip"
	Assumption Kind = "assumption"
	Task       Kind = "task"
)

// The kinds of record that daybook keeps for itself.
const (
	Stamp     Kind = "stamp"     // the Last Updated line
	OldStamp  Kind = "old-stamp" // a stamp in the log, or on its way there
	Session   Kind = "session"   // a block of a daily log or of NEXT_SESSION.md
	Heartbeat Kind = "heartbeat" // one day of the heartbeat log
)

// Writable lists the kinds that can be added, in the order they are shown.
func Writable() []Kind {
	return []Kind{Priority, Thread, Decision, Blocker, Weekly, Note, Skip, Assumption}
}

// Work reports whether entries of the kind get done. The others are
// statements, which stand until something replaces them.
func (k Kind) Work() bool {
	switch k {
	case Priority, Thread, Blocker, Weekly, Task:
		return true
	}
	return false
}

// Plural returns the kind's name for several entries.
func (k Kind) Plural() string {
	switch k {
	case Priority:
		return "priorities"
	case Weekly:
		return string(k)
	}
	return string(k) + "s"
}
