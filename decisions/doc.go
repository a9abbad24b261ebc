// Package decisions reads a decision log in each shape that people write it (a
// table, bullets, dated lines or numbered headings) and appends to it in the same
// shape.
//
// Begin with [Parse], and add to a log with [Append]. The fields of a decision are
// those of [entry.Entry].
//
// A decision is not rewritten. To change one, append another whose Supersedes holds
// the old one's [entry.Entry.Cite], or its number. Parse then reports the old one as
// closed. [Update] is for completing a decision, and [Remove] for a mistake.
//
// Every function takes UTF-8 bytes and returns new bytes; none touches a disk or
// reads a clock. An edit fails with a [*Damage] if the log has conflict markers, or a
// fence or comment that is never closed.
package decisions
