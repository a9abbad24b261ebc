package git

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// The trailers that mark daybook's commits. Each has a session id as its value.
const (
	SessionTrailer = "Daybook-Session"
	FoldTrailer    = "Daybook-Fold"
	SetupTrailer   = "Daybook-Setup"
)

// CodeTrailer names, in a store outside the project, the commit that the code was at.
const CodeTrailer = "Daybook-Code"

// Commit is one commit. Its text is as stored, and so is not safe for a terminal.
type Commit struct {
	ID         string
	Parents    []string
	Time       time.Time // when it was committed; queries and their order use this
	AuthorTime time.Time // when it was first written; a rebase keeps this
	Author     Person
	Subject    string
	Message    string // whole, with the subject
	// Boundary marks where a shallow clone is cut off. The commit seems to add
	// every file, so what it really changed is unknown.
	Boundary bool
	Ref      string   // a branch that holds it; only from Commits with AllRefs
	Files    []Change // only from Commits with Files; none for a merge or a boundary

	tree string
}

// Trailer returns the value of the last "key: value" line below the subject,
// or "". It looks in every paragraph, because commit-msg hooks append their own.
func (c Commit) Trailer(key string) string {
	at := strings.LastIndex(c.Message, "\n"+key+":")
	if at < 0 {
		return ""
	}
	value, _, _ := strings.Cut(c.Message[at+len(key)+2:], "\n")
	return strings.TrimSpace(value)
}

// Session returns the daybook session that made the commit, or "".
func (c Commit) Session() string {
	return cmp.Or(c.Trailer(SessionTrailer), c.Trailer(FoldTrailer), c.Trailer(SetupTrailer))
}

// ChangeKind is what happened to a path.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"
	Changed ChangeKind = "changed"
	Renamed ChangeKind = "renamed"
	Deleted ChangeKind = "deleted"
)

// Change is one file of a commit.
type Change struct {
	Kind ChangeKind
	Path string
	From string // the old path of a rename
}

func parseCommit(id string, data []byte) (Commit, error) {
	header, message, _ := strings.Cut(string(data), "\n\n")
	c := Commit{ID: id, Message: message, Subject: subjectOf(message)}
	for line := range strings.SplitSeq(header, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			c.tree = value
		case "parent":
			c.Parents = append(c.Parents, value)
		case "author":
			c.Author, c.AuthorTime = parseSignature(value)
		case "committer":
			_, c.Time = parseSignature(value)
		}
	}
	if !isID(c.tree) {
		return c, fmt.Errorf("commit %s is damaged", id)
	}
	return c, nil
}

// subjectOf joins the first paragraph into one line, as git does.
func subjectOf(message string) string {
	paragraph, _, _ := strings.Cut(strings.TrimSpace(message), "\n\n")
	return strings.Join(strings.Fields(paragraph), " ")
}

// parseSignature reads "Name <email> 1700000000 +0100".
func parseSignature(s string) (Person, time.Time) {
	name, rest, _ := strings.Cut(s, "<")
	email, date, _ := strings.Cut(rest, ">")
	return Person{strings.TrimSpace(name), email}, parseDate(date)
}

func parseDate(raw string) time.Time {
	seconds, zone, _ := strings.Cut(strings.TrimSpace(raw), " ")
	unix, _ := strconv.ParseInt(seconds, 10, 64) // git reads a broken date as 0 too
	hhmm, _ := strconv.Atoi(zone)
	return time.Unix(unix, 0).In(time.FixedZone("", hhmm/100*3600+hhmm%100*60))
}

func formatDate(t time.Time) string { return fmt.Sprintf("@%d %s", t.Unix(), t.Format("-0700")) }

// SameFiles reports whether two commits hold the same files.
func (c Commit) SameFiles(other Commit) bool { return c.tree == other.tree }

// SameWork reports whether two commits were written as one, which a rebase or a
// cherry-pick has since copied.
func (c Commit) SameWork(other Commit) bool {
	return c.Author == other.Author && c.AuthorTime.Equal(other.AuthorTime) && c.Message == other.Message
}

// Parent returns the first parent, or "" if there is none.
func (c Commit) Parent() string {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
}

// Body returns the message below the subject.
func (c Commit) Body() string {
	_, body, _ := strings.Cut(c.Message, "\n\n")
	return body
}

// ByDaybook reports whether daybook made the commit.
func (c Commit) ByDaybook() bool {
	return c.Session()+c.Trailer(FoldTrailer)+c.Trailer(SetupTrailer) != ""
}

// String returns "Name <email>".
func (p Person) String() string { return p.Name + " <" + p.Email + ">" }
