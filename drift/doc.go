// Package drift finds where memory and the repository have come apart. It has four
// checks, each of which can be used alone:
//
//   - [Gaps] finds commits that read like an unrecorded decision, or that finish open work.
//   - [Freshness] says how long each memory file has gone without a change.
//   - [Code] finds entries that name a path which has since changed; see [Paths].
//     [Symbols] gives the names of code in an entry, for you to look up.
//   - [Overlaps] finds files that this session and someone else both changed.
//
// Begin with Gaps, which needs only commits and entries. The others ask a [History],
// which you implement over your repository. Entries come from the parsers; their
// fields are those of [entry.Entry].
//
// The package reads no file and no clock, and runs no git.
package drift
