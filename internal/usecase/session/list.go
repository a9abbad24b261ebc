package session

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/report"
)

// ListKinds returns the kinds that can be listed.
func ListKinds() []entry.Kind { return append(entry.Writable(), entry.Task, local.ProposalKind) }

// ListRequest selects entries.
type ListRequest struct {
	// Kind is "" for all but tasks and proposals.
	Kind entry.Kind
	// State is the state to list, or "" for both.
	State report.State
	// Tags must all be present.
	Tags []string
	// AsOf lists what was believed at the end of that ISO day.
	AsOf string
}

// Listing is what list found.
type Listing struct {
	// Entries is left empty, since it would double what a long file takes. Its writer gets them from All.
	Entries  []report.Entry  `json:"entries"`
	Unread   []memory.Unread `json:"unread"`
	Warnings []string        `json:"warnings"`

	found []*memory.Entry
	req   ListRequest
	// day is the one that the entries are shown as of.
	origin, day string
	short       memory.ShortIDs
	now         time.Time
}

// List returns entries in the order of their files, and decisions oldest first.
func List(ctx context.Context, ws *workspace.Workspace, req ListRequest) (Listing, error) {
	l := Listing{Entries: []report.Entry{}, Unread: []memory.Unread{}, Warnings: []string{}, req: req, origin: ws.Origin(), day: cmp.Or(req.AsOf, ws.Today()), now: ws.Now}
	if err := ws.Finish(ctx); err != nil {
		return l, err
	}
	kinds := entry.Writable()
	if req.Kind != "" {
		kinds = []entry.Kind{req.Kind}
	}
	var entries []*memory.Entry
	if req.Kind == local.ProposalKind {
		for _, e := range ws.Proposals().Entries() {
			entries = append(entries, &e)
		}
	} else {
		m := ws.Memory()
		if err := m.Failure(kinds...); err != nil {
			return l, err
		}
		m.Preload(kinds...)
		l.Unread = append(m.Unread(kinds...), ws.Sourced().Unread...)
		entries = m.AllRefs(kinds...)
	}
	l.short = memory.ShortIDsOf(entries)
	for _, e := range entries {
		if req.admits(e, l.day) {
			l.found = append(l.found, e)
			if e.Doubt != "" {
				l.Warnings = append(l.Warnings, fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Doubt))
			}
		}
	}
	return l, nil
}

// All returns the entries.
func (l Listing) All() iter.Seq[report.Entry] {
	return func(yield func(report.Entry) bool) {
		for _, e := range l.found {
			listed := report.EntryOf(l.req.then(*e), l.day)
			listed.Origin = cmp.Or(l.origin, listed.Origin)
			if !yield(listed) {
				return
			}
		}
	}
}

// then returns an entry as it stood on the day that is asked about.
func (req ListRequest) then(e memory.Entry) memory.Entry {
	e.Closed = e.Closed && (req.AsOf == "" || e.ClosedOn <= req.AsOf)
	return e
}

func (req ListRequest) admits(e *memory.Entry, day string) bool {
	if req.AsOf != "" && e.Date > req.AsOf {
		return false
	}
	for _, tag := range req.Tags {
		if !slices.ContainsFunc(e.Tags, func(have string) bool { return strings.EqualFold(have, strings.TrimPrefix(tag, "#")) }) {
			return false
		}
	}
	return req.State == "" || req.then(*e).Open(day) == (req.State == report.Open)
}

// Print implements page.Result.
func (l Listing) Print(p *page.Page) {
	var kind entry.Kind
	for e := range l.All() {
		if e.Kind != kind {
			kind = e.Kind
			p.Heading(heading(kind), "")
		}
		p.Put(page.Dim, "  "+l.short.Of(e.ID)+"  ").Put(page.Plain, strings.TrimSpace(e.Label+" "+e.Text)).Put(page.Dim, e.Aside(l.now)).End()
		for _, field := range e.Fields() {
			p.Linef("        %s: %s", field.Name, page.Cut(field.Value, 200))
		}
	}
	if len(l.found)+len(l.Unread) == 0 {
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

func heading(kind entry.Kind) string {
	if kind == entry.Weekly {
		return "THIS WEEK"
	}
	return strings.ToUpper(kind.Plural())
}
