// Package match is the one place that says whether two entries are the same, alike,
// or one replaces the other.
//
// [Versions] and [Additions] pair the entries of two versions of a file. [Catalog]
// reads Supersedes fields. [Ranker] orders entries by their closeness to a text. Three
// rules judge a pair: [Compare] for repeats, [Stance] for a change of mind, and [Work]
// for a commit that finishes an entry.
package match
