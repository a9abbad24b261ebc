// Package match is the one place that says whether two entries are the same, alike,
// or one replaces the other.
//
// [Versions] and [Additions] pair the entries of two versions of a file. [Catalog]
// reads Supersedes fields. [Subject] and [Claim] compare what entries say.
package match
