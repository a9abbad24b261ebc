package protocol

import (
	"fmt"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/memory"
)

// PersonalOrigin is the Origin of an entry of the personal store.
const PersonalOrigin = "personal"

// Entry is an entry as JSON has it. A day that is not known is null.
type Entry struct {
	ID     string     `json:"id"`
	Kind   entry.Kind `json:"kind"`
	Text   string     `json:"text"`
	Date   *string    `json:"date"`
	Due    *string    `json:"due"`
	Status string     `json:"status"`
	File   string     `json:"file"`
	Line   int        `json:"line"`
	Tags   []string   `json:"tags"`

	Label      string   `json:"label,omitempty"`
	Why        string   `json:"why,omitempty"`
	Rejected   string   `json:"rejected,omitempty"`
	Next       string   `json:"next,omitempty"`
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
}

// EntryOf returns an entry as it stands on a day. An expired one is closed.
func EntryOf(e memory.Entry, day string) Entry {
	status := "open"
	if !Open(e.Entry, day) {
		status = "closed"
	}
	return Entry{
		ID: e.ID, Kind: e.Kind, Text: e.Text, Date: Nullable(e.Date), Due: Nullable(e.Due), Status: status, File: e.File, Line: e.Line,
		Tags: append([]string{}, e.Tags...), Label: e.Label, Why: e.Why, Rejected: e.Rejected, Next: e.Next, Detail: e.Detail,
		Updated: e.Updated, Expires: e.Expires, Confirmed: e.Confirmed, ClosedOn: e.ClosedOn, Superseded: e.Superseded,
		Supersedes: e.Supersedes, Pinned: e.Pinned, Conflict: e.Conflict, Origin: e.Origin,
	}
}

// Open reports whether an entry is neither closed nor, on the day, expired.
func Open(e entry.Entry, day string) bool { return !e.Closed && !e.Expired(day) }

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

// ParseKind reads a kind, in the singular or plural, from among those allowed.
func ParseKind(name string, allowed ...entry.Kind) (entry.Kind, error) {
	names := make([]string, len(allowed))
	for i, kind := range allowed {
		if names[i] = string(kind); strings.EqualFold(name, names[i]) || strings.EqualFold(name, plural(kind)) {
			return kind, nil
		}
	}
	return "", fault.Misuse("KIND is one of "+strings.Join(names, ", "), "%q is not a kind here", name)
}

func plural(kind entry.Kind) string {
	if kind == entry.Priority {
		return "priorities"
	}
	return string(kind) + "s"
}
