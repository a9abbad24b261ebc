// Package merge decides what happens when two sides have changed memory. It is the
// only place that does, in the direct and in the pull-request workflow.
//
// File merges two versions of a file, and Entries two versions of some entries.
// Both go through merger.decide: entries are paired across the three versions
// (pair.go), settled one by one (settle.go, fields.go), and then checked against
// the other versions of the same entry (family.go, rivals.go).
//
// File has no parser of its own: it works on the spans that the file's parser
// returns. It rebuilds the file along the base, with each side's insertions in
// their places, and prose merged by line. The result is the same whichever side
// is called ours.
package merge

import (
	"bytes"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/wording"
)

// Parser reads one version of the file.
type Parser func(src []byte) entry.Document

// Result is a merged file.
type Result struct {
	Text []byte
	// Conflict is set when prose was changed in two ways. Text then holds both,
	// between git's conflict markers.
	Conflict bool
}

// File merges UTF-8 text. A version that lacks the file is empty.
func File(parse Parser, opts entry.Options, base, ours, theirs []byte) Result {
	switch {
	case bytes.Equal(ours, theirs) || bytes.Equal(base, theirs):
		return Result{Text: ours}
	case bytes.Equal(base, ours):
		return Result{Text: theirs}
	}
	// An entry can change its meaning under a heading that was rewritten. The
	// second attempt brings the old heading back for it. It is seldom made, so it starts
	// afresh, and the three versions need not be held while a result is read back.
	for _, despiteRewrite := range []bool{false, true} {
		m := newMerger(parse, opts, base, ours, theirs)
		m.decide()
		m.align()
		text, conflict := m.assemble(despiteRewrite)
		if settled := m.settled(); conflict || settled.allIn(parse(text)) {
			return Result{Text: text, Conflict: conflict}
		}
	}
	return Result{Text: Markers(ours, theirs), Conflict: true}
}

func newMerger(parse Parser, opts entry.Options, base, ours, theirs []byte) *merger {
	m := &merger{form: markdownForm{opts}, swapped: bytes.Compare(ours, theirs) > 0}
	a, b := ours, theirs
	if m.swapped {
		a, b = b, a
	}
	m.base, m.sides = read(parse, base), [2]*version{read(parse, a), read(parse, b)}
	for _, side := range m.sides {
		if len(side.tokens) == 0 { // an empty file has no style of its own
			side.bom, side.crlf = m.base.bom, m.base.crlf
		}
	}
	return m
}

type merger struct {
	form
	base    *version
	sides   [2]*version
	swapped bool // sides[0] is theirs
	groups  []*group
	// slots[s][i] is what side s has before the base's token i and the base lacks there.
	slots [2][][]*token
}

// decide gives each group its result. These are the rules of a merge; the rest is layout.
func (m *merger) decide() {
	m.pair()
	for _, g := range m.groups {
		m.settle(g)
	}
	m.reconcile()
}

// state is what a merged file must say of an entry.
type state struct {
	key    string
	closed bool
}

func stateOf(e *entry.Entry, shape entry.Shape) state {
	if e.Kind == entry.Decision { // its date and status can come from elsewhere in the file
		return state{wording.Words(e.Text), false}
	}
	return state{keyOf(e, shape), e.Closed}
}

// states counts entries by their state.
type states map[state]int

// settled returns the entries that the merged file must read back with.
func (m *merger) settled() states {
	// Whether a heading is an entry can depend on its neighbours. One that was prose may be so again.
	wasProse := map[string]bool{}
	for _, t := range m.base.tokens {
		if t.prose() {
			wasProse[t.key] = true
		}
	}
	want := states{}
	for _, g := range m.groups {
		for _, t := range g.result {
			mayBeProse := g.base == nil && wasProse[unformatted(t.first())]
			if t.shape != entry.Record && !mayBeProse {
				want[stateOf(t.entry, t.shape)]++
			}
		}
	}
	return want
}

// allIn counts a document's entries off, and reports whether none is left.
func (want states) allIn(doc entry.Document) bool {
	for _, s := range doc.Spans {
		if s.Entry != nil {
			want[stateOf(s.Entry, s.Shape)]--
		}
	}
	for _, missing := range want {
		if missing > 0 {
			return false
		}
	}
	return true
}
