// Package entry defines the values that daybook's other packages exchange. It reads
// and writes nothing itself.
//
// Begin with [Entry]: one remembered thing, such as a decision or an open thread.
// Its [Kind] says which. To get entries from a file, call Parse in package
// [github.com/daybook/daybook/state] or
// [github.com/daybook/daybook/decisions]. Each returns a [Document], whose
// [Document.Entries] are the entries and whose Unread lists what was not understood.
// Every parser takes [Options], which carries the clock.
//
// Days are strings such as "2026-12-25", so they compare with < and >. An unknown
// day is empty.
//
// An entry's ID is a hash of [Entry.Key]: its kind and the words of its text. It
// survives a formatter, and changes when the text is edited.
//
// An edit to a file that is unsafe to write to fails with a [*Damage].
package entry
