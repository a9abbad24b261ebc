// Package source finds and reads the memory that a project keeps in other tools' forms:
// ADR folders, memory banks, task trackers and files such as DECISIONS.md.
//
// Begin with Discover, and then Source.Read. A convention is a row in conventions.go, and
// each form has a file of its own. Nothing here writes: NextRecord only returns the bytes.
package source

import (
	"slices"

	"github.com/daybook/daybook/internal/store"
)

// Convention names a way of keeping memory. It appears in JSON, and in [sources] off.
type Convention string

// The conventions.
const (
	ADR       Convention = "adr"
	Cline     Convention = "cline"
	Roo       Convention = "roo"
	GSD       Convention = "gsd"
	Ctx       Convention = "ctx"
	Serena    Convention = "serena"
	Backlog   Convention = "backlog.md"
	Beads     Convention = "beads"
	RootFiles Convention = "root files"
	Pages     Convention = "pages"
)

// Names lists the conventions that [sources] off can name.
func Names() []Convention {
	return []Convention{ADR, Cline, Roo, GSD, Ctx, Serena, Backlog, Beads, RootFiles, Pages}
}

// Form says how a source is read.
type Form int

// The forms. Only the first and the last are one file.
const (
	Document  Form = iota // markdown that holds entries or a focus
	Records               // a decision in each file
	TaskFiles             // a task in each file
	Prose                 // text for recall alone
	IssueLog              // a JSON object on each line
)

// rule says what one file of a convention holds.
type rule struct {
	name string
	// role, unless "", is the file of daybook's that it is read as, and can take the place of.
	role store.Role
	// sections are read each as a file of its own.
	sections []section
	// focus lists the labels or headings under which the work in hand is named, best first.
	focus []string
	// newestLast is set where lines of focus pile up.
	newestLast bool
}

// section is the part of a file under a heading.
type section struct {
	heading string
	role    store.Role
}

// convention is a folder of files. It is in use if the marker is there.
type convention struct {
	name    Convention
	folders []string
	marker  string
	files   []rule
	// pages makes every other markdown file of the folder text for recall.
	pages bool
}

// conventions lists them in the order in which they claim a file.
func conventions() []convention {
	focus := []string{"current work focus", "current focus", "active focus", "current task", "what you're working on now", "focus"}
	next := slices.Concat([]string{"next task", "next step", "next action", "immediate next", "what's next", "what is next", "next up", "up next"},
		focus, []string{"current objective", "objective", "in progress", "next", "current state", "current status", "status"})
	banks := []string{"memory-bank", "cline_docs", "memory_bank", ".memory-bank", "docs/memory-bank"}
	return []convention{
		{Roo, banks, "decisionLog.md", []rule{
			{name: "activeContext.md", role: store.Current, focus: focus, newestLast: true},
			{name: "decisionLog.md", role: store.Decisions},
			{name: "progress.md", role: store.Tasks},
		}, true},
		{Cline, banks, "activeContext.md", []rule{{name: "activeContext.md", role: store.Current, focus: slices.Concat(focus, next)}}, true},
		{GSD, []string{".planning"}, "STATE.md", []rule{
			{name: "STATE.md", role: store.Current, focus: []string{"current focus", "phase", "stopped at"}, sections: []section{{"decisions", store.Decisions}}},
			{name: "PROJECT.md", role: store.Decisions, sections: []section{{"key decisions", store.Decisions}}},
		}, true},
		{Ctx, []string{".context"}, "DECISIONS.md", []rule{
			{name: "DECISIONS.md", role: store.Decisions},
			{name: "LEARNINGS.md", role: store.Notes},
			{name: "TASKS.md", role: store.Tasks},
		}, true},
		{Serena, []string{".serena/memories"}, "", nil, true},
		{RootFiles, []string{".", "docs"}, "", []rule{
			{name: "DECISIONS.md", role: store.Decisions},
			{name: "DECISION_LOG.md", role: store.Decisions},
			{name: "decision-log.md", role: store.Decisions},
			{name: "BLOCKERS.md", role: store.Blockers},
			{name: "HANDOFF.md", focus: next},
			{name: "NEXT_STEP.md", focus: next},
			{name: "NEXT_STEPS.md", focus: next},
			{name: "STATE.md", role: store.Current, focus: next},
			{name: "PROGRESS.md", focus: focus},
			{name: "MEMORY.md"},
		}, false},
	}
}
