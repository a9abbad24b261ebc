package memory

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/daybook/daybook/decisions"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/state"
	"github.com/daybook/daybook/templates"
)

// flush writes a table's changes into its file's text, and reads them back.
func (m *Memory) flush(t *table) error {
	if !t.dirty {
		return nil
	}
	m.abridge(t)
	var added, updated []entry.Entry
	var removed, raised []string
	renumbered := t.idsAfterRemoval()
	for _, r := range t.rows {
		e := r.Entry.Entry
		switch {
		case r.was == nil && !r.gone:
			added = append(added, e)
		case r.was == nil:
		case r.gone:
			removed = append(removed, r.was.ID)
		default:
			was := r.was.entry()
			e.ID, e.Line = cmp.Or(renumbered[r], was.ID), was.Line
			// The decision that supersedes another says so; the old one is not touched.
			if e.Kind == entry.Decision {
				e.Closed, e.Superseded, e.ClosedOn = was.Closed, was.Superseded, was.ClosedOn
			}
			if !reflect.DeepEqual(e, *was) {
				updated = append(updated, e)
			}
		}
	}
	isRaised := map[string]bool{}
	for _, r := range t.raised {
		// Two versions of a priority can have one identity, which names the first.
		if id := wording.Hash(r.Key()); !r.gone && !r.Closed && !isRaised[id] {
			raised, isRaised[id] = append(raised, id), true
		}
	}
	if err := m.rewrite(t.path, func(src []byte) ([]byte, error) { return m.splice(t.role, src, added, updated, removed, raised) }); err != nil {
		return err
	}
	return m.readBack(t)
}

// idsAfterRemoval returns the ids that rows have once the deleted ones have left the
// file, for those that shared an identity with a deleted one. It is nil for decisions,
// which are updated first: an update changes no decision's identity.
func (t *table) idsAfterRemoval() map[*row]string {
	counts := map[string]int{}
	for _, r := range t.rows {
		if r.gone && r.was != nil {
			counts[r.was.entry().Key()] = 0
		}
	}
	if len(counts) == 0 || t.role == store.Decisions {
		return nil
	}
	staying := slices.DeleteFunc(slices.Clone(t.rows), func(r *row) bool { return r.gone || r.was == nil })
	slices.SortFunc(staying, func(a, b *row) int { return a.was.Line - b.was.Line })
	ids := map[*row]string{}
	for _, closed := range []bool{false, true} {
		for _, r := range staying {
			was := r.was.entry()
			if was.Closed != closed {
				continue
			}
			key := was.Key()
			if n, shared := counts[key]; shared {
				ids[r], counts[key] = nthID(key, n+1), n+1
			}
		}
	}
	return ids
}

func (m *Memory) splice(role store.Role, src []byte, added, updated []entry.Entry, removed, raised []string) (out []byte, err error) {
	out = src
	if len(added) > 0 && isBlank(src) {
		out = templates.Starter(string(role))
	}
	step := func(needed int, edit func() ([]byte, error)) {
		if needed > 0 && err == nil {
			out, err = edit()
		}
	}
	if f := state.File(role); role == store.Decisions {
		step(len(updated), func() ([]byte, error) { return decisions.Update(out, m.Opts, updated...) })
		step(len(removed), func() ([]byte, error) { return decisions.Remove(out, m.Opts, removed...) })
		step(len(added), func() ([]byte, error) { return decisions.Append(out, m.Opts, added...) })
	} else {
		step(len(removed), func() ([]byte, error) { return state.Remove(f, out, m.Opts, removed...) })
		step(len(updated), func() ([]byte, error) { return state.Update(f, out, m.Opts, updated...) })
		step(len(added), func() ([]byte, error) { return state.Add(f, out, m.Opts, added...) })
		step(len(raised), func() ([]byte, error) { return state.Reorder(out, m.Opts, raised...) })
	}
	return out, err
}

func isBlank(src []byte) bool {
	return len(src) < 16 && !slices.ContainsFunc(src, func(b byte) bool { return b > ' ' && b < 0x80 })
}

// readBack parses a flushed file and checks that it holds each entry that it
// should, so that a shape which daybook misjudges can cost no memory.
func (m *Memory) readBack(t *table) error {
	want := t.rows
	src, _ := m.Text(t.path)
	t.unread = nil
	t.fill(Parse(t.role, src, m.Opts))
	t.open()
	wholeLine := m.load(t.path).wholeLine()
	for _, r := range t.rows {
		r.Line = wholeLine(r.Line)
	}
	var keys map[string]*row
	for _, r := range want {
		if r.gone {
			continue
		}
		found := t.byID[r.ID]
		if was := r.was.entry(); found != nil && was != nil {
			if len(r.Supersedes) < len(was.Supersedes) && len(found.Supersedes) > len(r.Supersedes) {
				return fault.New("take it out of the Supersedes field by hand", "%s:%d would still supersede it", t.path, found.Line)
			}
			if r.Kind == entry.Decision && was.Superseded && !r.Closed { // its own lines may say so too
				r.Closed, r.Superseded, r.ClosedOn = found.Closed, found.Superseded, found.ClosedOn
			}
		}
		readsTheSame := found != nil && found.Text == r.Text && found.Closed == r.Closed
		if readsTheSame && r.was != nil {
			r.File, r.Line = t.path, found.Line
			continue
		}
		if found == nil || found.Closed != r.Closed {
			if keys == nil {
				keys = t.byWords()
			}
			found = keys[fmt.Sprint(r.Closed, wording.Words(r.Text))]
		}
		if found == nil {
			return fault.New("add the entry by hand, or give the file a plainer form: see docs/format.md", "%w",
				cannotWrite(t.path, errors.New("\""+page.Cut(r.Text, 60)+"\" would not read back")))
		}
		r.Entry = found.Entry
	}
	return nil
}

func (t *table) byWords() map[string]*row {
	keys := make(map[string]*row, len(t.rows))
	for _, r := range t.rows {
		keys[fmt.Sprint(r.Closed, wording.Words(r.Text))] = r
	}
	return keys
}
