// Package report holds the parts of a result that several commands share: an entry,
// a write and a checklist, each as JSON has it and as a terminal shows it.
package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/ties"
)

// PersonalOrigin is the Origin of an entry of the personal store.
const PersonalOrigin = "personal"

// State says whether an entry is open. It appears in JSON.
type State string

// The states. An entry that has expired is closed.
const (
	Open   State = "open"
	Closed State = "closed"
)

// Entry is an entry as JSON has it. A day that is not known is null.
type Entry struct {
	ID     string     `json:"id"`
	Kind   entry.Kind `json:"kind"`
	Text   string     `json:"text"`
	Date   *string    `json:"date"`
	Due    *string    `json:"due"`
	Status State      `json:"status"`
	File   string     `json:"file"`
	Line   int        `json:"line"`
	Tags   []string   `json:"tags"`

	Label      string   `json:"label,omitempty"`
	Why        string   `json:"why,omitempty"`
	Rejected   string   `json:"rejected,omitempty"`
	Next       string   `json:"next,omitempty"`
	Paths      []string `json:"paths,omitempty"`
	When       string   `json:"when,omitempty"`
	Detail     string   `json:"detail,omitempty"`
	Updated    string   `json:"updated,omitempty"`
	Expires    string   `json:"expires,omitempty"`
	Confirmed  string   `json:"confirmed,omitempty"`
	ClosedOn   string   `json:"closed,omitempty"`
	Superseded bool     `json:"superseded,omitempty"`
	Supersedes []string `json:"supersedes,omitempty"`
	Pinned     bool     `json:"pinned,omitempty"`
	Conflict   string   `json:"conflict,omitempty"`
	Origin     string   `json:"origin,omitempty"`
	// Source names the convention of a file that daybook only reads.
	Source string `json:"source,omitempty"`
}

// EntryOf returns an entry as it stands on a day. An expired one is closed.
func EntryOf(e memory.Entry, day string) Entry {
	status := Open
	if !e.Open(day) {
		status = Closed
	}
	return Entry{
		ID: e.ID, Kind: e.Kind, Text: e.Text, Date: Nullable(e.Date), Due: Nullable(e.Due), Status: status, File: e.File, Line: e.Line,
		Tags: append([]string{}, e.Tags...), Label: e.Label, Why: e.Why, Rejected: e.Rejected, Next: e.Next, Detail: e.Detail,
		Paths: ties.Files(e.Entry), When: ties.When(e.Entry),
		Updated: e.Updated, Expires: e.Expires, Confirmed: e.Confirmed, ClosedOn: e.ClosedOn, Superseded: e.Superseded,
		Supersedes: e.Supersedes, Pinned: e.Pinned, Conflict: e.Conflict, Origin: e.Origin, Source: e.Source,
	}
}

// Field is a labelled part of an entry.
type Field struct{ Name, Value string }

// Fields returns the labelled parts that the entry has, in the order in which they are shown.
func (e Entry) Fields() []Field {
	all := []Field{{"why", e.Why}, {"rejected", e.Rejected}, {"next", e.Next}, {"files", strings.Join(e.Paths, ", ")}, {"when", e.When}}
	return slices.DeleteFunc(all, func(f Field) bool { return f.Value == "" })
}

// Nullable returns nil for "".
func Nullable(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// Place returns "file:line", after the entry's origin if it has one.
func (e Entry) Place() string {
	return strings.TrimPrefix(fmt.Sprintf("%s: %s:%d", e.Origin, e.File, e.Line), ": ")
}

// OuterTags returns the tags that a text does not hold. They are shown after it,
// where they may well end its sentence.
func OuterTags(text string, tags []string) []string {
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return strings.Contains(text, "#"+tag) })
}

// Aside returns the entry's tags, dates and state, to follow its text.
func (e Entry) Aside(now time.Time) string {
	var tags string
	for _, tag := range OuterTags(e.Text, e.Tags) {
		tags += " #" + tag
	}
	facts := e.facts(now)
	if len(facts) == 0 {
		return tags
	}
	return tags + " (" + strings.Join(facts, ", ") + ")"
}

func (e Entry) facts(now time.Time) []string {
	var facts []string
	say := func(when bool, fact string) {
		if when {
			facts = append(facts, strings.TrimSpace(fact))
		}
	}
	open := e.Status == Open
	if e.Date != nil {
		facts = append(facts, *e.Date)
	}
	if e.Due != nil && open {
		facts = append(facts, page.Due(*e.Due, now))
	}
	expired := !open && e.ClosedOn == "" && e.Expires != ""
	say(open && e.Expires != "", "until "+e.Expires)
	say(expired, "expired "+e.Expires)
	say(!open && e.Superseded, "superseded "+e.ClosedOn)
	say(!open && !e.Superseded && !expired, "closed "+e.ClosedOn)
	say(e.Confirmed != "", "confirmed")
	say(e.Pinned, "pinned")
	say(open && e.Conflict != "", "one of two versions")
	return facts
}
