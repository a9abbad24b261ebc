// Package state reads and edits the files that say how a project stands:
// current.md and its log, weekly priorities, blockers, tasks, notes, skips and
// assumptions.
//
// Begin with [Parse]. Give it a [File], which says what the bytes are, and it returns
// their entries. The fields of an entry and the kinds, such as [entry.Thread], are
// in package [entry].
//
// To change a file, call [Add], [Update], [Remove] or [Reorder]. The last three find
// an entry by the ID that Parse gave it. [Stamp] sets the Last Updated line of
// current.md, and moves the old one to the log.
//
// Every function takes UTF-8 bytes and returns new bytes; none touches a disk or
// reads a clock. An edit splices the lines that it means to change and keeps every
// other byte. It fails with a [*Damage] if the file has conflict markers, or a fence
// or comment that is never closed.
package state
