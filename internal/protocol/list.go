package protocol

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// Proposal is the kind under which proposals are listed.
const Proposal entry.Kind = "proposal"

// ListKinds returns the kinds that can be listed.
func ListKinds() []entry.Kind { return append(entry.Writable(), entry.Task, Proposal) }

// ListRequest selects entries.
type ListRequest struct {
	// Kind is "" for all but tasks and proposals.
	Kind entry.Kind
	// Status is "open", "closed" or "all". "" means open.
	Status string
	// Tags must all be present.
	Tags []string
	// AsOf lists what was believed at the end of that ISO day.
	AsOf string
}

// Listing is what list found.
type Listing struct {
	Entries  []Entry         `json:"entries"`
	Unread   []memory.Unread `json:"unread"`
	Warnings []string        `json:"warnings"`

	short map[string]string
	now   time.Time
}

// List returns entries in the order of their files, and decisions oldest first.
func List(ctx context.Context, s *store.Store, req ListRequest) (Listing, error) {
	l := Listing{Entries: []Entry{}, Unread: []memory.Unread{}, Warnings: []string{}, now: s.Now}
	if err := Finish(ctx, s); err != nil {
		return l, err
	}
	kinds := entry.Writable()
	if req.Kind != "" {
		kinds = []entry.Kind{req.Kind}
	}
	var entries []memory.Entry
	if req.Kind == Proposal {
		entries = Proposals(s)
	} else {
		m := View(s)
		if err := m.Failure(kinds...); err != nil {
			return l, err
		}
		entries, l.Unread = m.Entries(kinds...), m.Unread(kinds...)
	}
	l.short = memory.ShortIDs(entries)
	for _, e := range entries {
		if s.Personal {
			e.Origin = PersonalOrigin
		}
		if listed, ok := req.admit(e, s.Today()); ok {
			if l.Entries = append(l.Entries, listed); e.Doubt != "" {
				l.Warnings = append(l.Warnings, fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Doubt))
			}
		}
	}
	return l, nil
}

// Proposals returns the waiting proposals as entries.
func Proposals(s *store.Store) []memory.Entry {
	var entries []memory.Entry
	for _, p := range local.Proposals(s) {
		e := entry.Entry{ID: p.ID, Kind: Proposal, Text: p.Text, Why: p.Reason, Date: p.Date}
		// The daily check shows one id for an entry, which close, accept and dismiss all take.
		if (p.Source == staleSource || p.Source == gapSource) && len(p.Ops) > 0 && p.Ops[0].Entry.ID != "" {
			e.Was = []string{p.Ops[0].Entry.ID}
		}
		entries = append(entries, memory.Entry{Entry: e, Origin: p.Source})
	}
	return entries
}

func (req ListRequest) admit(e memory.Entry, today string) (Entry, bool) {
	if req.AsOf != "" {
		if today = req.AsOf; e.Date > today {
			return Entry{}, false
		}
		e.Closed = e.Closed && e.ClosedOn <= today
	}
	for _, tag := range req.Tags {
		if !slices.ContainsFunc(e.Tags, func(have string) bool { return strings.EqualFold(have, strings.TrimPrefix(tag, "#")) }) {
			return Entry{}, false
		}
	}
	if open := Open(e.Entry, today); req.Status != "all" && open == (req.Status == "closed") {
		return Entry{}, false
	}
	return EntryOf(e, today), true
}

// Print implements page.Result.
func (l Listing) Print(p *page.Page) {
	var kind entry.Kind
	for _, e := range l.Entries {
		if e.Kind != kind {
			kind = e.Kind
			p.Heading(strings.ToUpper(strings.Replace(plural(kind), "weeklys", "this week", 1)), "")
		}
		p.Put(page.Dim, "  "+l.short[e.ID]+"  ").Put(page.Plain, strings.TrimSpace(e.Label+" "+e.Text)).Put(page.Dim, e.Aside(l.now)).End()
		for _, field := range [][2]string{{"why", e.Why}, {"rejected", e.Rejected}, {"next", e.Next}} {
			if field[1] != "" {
				p.Linef("        %s: %s", field[0], page.Cut(field[1], 200))
			}
		}
	}
	if len(l.Entries)+len(l.Unread) == 0 {
		p.Linef("nothing to list")
	}
	if len(l.Unread) > 0 {
		p.Heading("UNREAD", "")
	}
	for _, u := range l.Unread {
		p.Linef("  %s:%d: %s", u.File, u.Line, u.Reason)
	}
	p.Warn(l.Warnings...)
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
	var facts []string
	say := func(when bool, fact string) {
		if when {
			facts = append(facts, strings.TrimSpace(fact))
		}
	}
	if e.Date != nil {
		facts = append(facts, *e.Date)
	}
	if e.Due != nil && e.Status == "open" {
		facts = append(facts, page.Due(*e.Due, now))
	}
	expired := e.Status == "closed" && e.ClosedOn == "" && e.Expires != ""
	say(e.Status == "open" && e.Expires != "", "until "+e.Expires)
	say(expired, "expired "+e.Expires)
	say(e.Status == "closed" && e.Superseded, "superseded "+e.ClosedOn)
	say(e.Status == "closed" && !e.Superseded && !expired, "closed "+e.ClosedOn)
	say(e.Confirmed != "", "confirmed")
	say(e.Pinned, "pinned")
	say(e.Conflict != "" && e.Status == "open", "one of two versions")
	if len(facts) == 0 {
		return tags
	}
	return tags + " (" + strings.Join(facts, ", ") + ")"
}
