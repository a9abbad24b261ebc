package state_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/state"
)

var kinds = map[state.File][]state.Kind{
	state.Current: {entry.Priority, entry.Thread}, state.Blockers: {entry.Blocker}, state.Weekly: {entry.Weekly},
	state.Tasks: {entry.Task}, state.Notes: {entry.Note}, state.Skips: {entry.Skip}, state.Assumptions: {entry.Assumption},
}

var files = []state.File{
	state.Current, state.StampLog, state.Weekly, state.Blockers, state.Tasks, state.Notes, state.Skips, state.Assumptions,
}

func TestSpansJoinUp(t *testing.T) {
	forms := formtest.Forms(t, "testdata")
	formtest.Check(t, func(t *rapid.T) {
		src := formtest.Jumble(t, forms)
		for _, f := range files {
			formtest.Covers(t, parse(f, src), src)
		}
	})
}

// add adds an entry, and checks that it reads back and that nothing else changed.
func add(t formtest.T, f state.File, src string, e state.Entry) string {
	t.Helper()
	out, err := state.Add(f, []byte(src), opts, e)
	if err != nil {
		t.Fatalf("%v, adding %+v to\n%s", err, e, src)
	}
	formtest.Added(t, func(src string) state.Document { return parse(f, src) }, src, string(out), e)
	return string(out)
}

func TestAnyTextReadsBack(t *testing.T) {
	forms := formtest.Forms(t, "testdata")
	formtest.Check(t, func(t *rapid.T) {
		form := formtest.Pick(t, forms)
		f, src := state.File(form.File), form.Source
		for range 2 {
			src = add(t, f, src, formtest.Entry(t, rapid.SampledFrom(kinds[f]).Draw(t, "kind")))
		}
	})
}

func TestAddToAnyFile(t *testing.T) {
	forms := formtest.Forms(t, "testdata")
	formtest.Check(t, func(t *rapid.T) {
		src, f := formtest.Jumble(t, forms), rapid.SampledFrom([]state.File{state.Current, state.Blockers, state.Weekly, state.Notes}).Draw(t, "file")
		if writable(src) {
			add(t, f, src, state.Entry{Kind: rapid.SampledFrom(kinds[f]).Draw(t, "kind"), Text: "Rotate keys", Why: "they leak", Date: formtest.Today})
		}
	})
}

// writable reports whether src has nothing that makes every write an error.
func writable(src string) bool {
	_, err := state.Remove(state.Notes, []byte(src), opts)
	return err == nil
}

func TestAnEditChangesOnlyItsEntry(t *testing.T) {
	forms := slices.DeleteFunc(formtest.Forms(t, "testdata"), func(f formtest.Form) bool { return !strings.Contains(f.Want, ":") })
	formtest.Check(t, func(t *rapid.T) {
		form := formtest.Pick(t, forms)
		f, src := state.File(form.File), form.Source
		for range 3 {
			before := parse(f, src)
			want := before.Entries()
			i := rapid.IntRange(0, len(want)-1).Draw(t, "entry")
			if want[i].Kind == entry.Stamp {
				continue
			}
			moved := change(t, &want[i])
			out, err := state.Update(f, []byte(src), opts, want[i])
			if err != nil {
				t.Fatalf("%v, making %+v in\n%s", err, want[i], src)
			}
			src = string(out)
			formtest.Holds(t, parse(f, src), want, src)
			if !moved {
				formtest.KeepsLines(t, without(before, want[i].ID), src)
			}
		}
	})
}

// change edits an entry, and reports whether that may move it and renumber its list.
func change(t *rapid.T, e *state.Entry) bool {
	text := formtest.Text()
	switch rapid.IntRange(0, 5).Draw(t, "change") {
	case 0:
		e.Was, e.Text, e.Updated = e.Lineage(), text.Draw(t, "text"), formtest.Today
		e.Tags = slices.DeleteFunc(e.Tags, func(tag string) bool { return tag == "urgent" }) // it may come from the old text
	case 1:
		e.Why = text.Draw(t, "why")
	case 2:
		e.Next = rapid.OneOf(rapid.Just(""), text).Draw(t, "next")
	case 3:
		e.Due, e.Tags = "2027-03-04", append(e.Tags, "later")
	default:
		e.Closed = !e.Closed
		if e.Closed {
			e.ClosedOn = formtest.Today
		} else {
			e.ClosedOn, e.Superseded, e.Reopened = "", false, formtest.Today
		}
		if strings.HasPrefix(e.Detail, "Status: ") {
			e.Detail = ""
		}
		return true
	}
	return false
}

func without(doc state.Document, id string) string {
	var out strings.Builder
	for _, s := range doc.Spans {
		if s.Entry == nil || s.Entry.ID != id {
			out.WriteString(s.Text)
		} else if strings.HasPrefix(s.Text, "\ufeff") {
			out.WriteString("\ufeff")
		}
	}
	return out.String()
}

func TestRemoveAndReorderKeepTheRest(t *testing.T) {
	for _, form := range formtest.Forms(t, "testdata") {
		f := state.File(form.File)
		entries := parse(f, form.Source).Entries()
		for i, e := range entries {
			if e.Kind == entry.Stamp {
				continue
			}
			t.Run(form.File+"/"+form.Name, func(t *testing.T) {
				out := must(t)(state.Remove(f, []byte(form.Source), opts, e.ID))
				// A heading that was unread beside numbered ones may now be an entry.
				others := formtest.Includes(t, parse(f, out), slices.Delete(slices.Clone(entries), i, i+1), out)
				if slices.ContainsFunc(others, func(o state.Entry) bool { return o.ID == e.ID }) {
					t.Errorf("%q is still in\n%s", e.Text, out)
				}
				if e.Kind != entry.Priority || e.Closed {
					return
				}
				out = must(t)(state.Reorder([]byte(form.Source), opts, e.ID))
				formtest.Holds(t, parse(f, out), entries, out)
				after := parse(f, out).Entries()
				if first := after[slices.IndexFunc(after, func(e state.Entry) bool { return e.Kind == entry.Priority })]; first.ID != e.ID {
					t.Errorf("%q is not first in\n%s", e.Text, out)
				}
			})
		}
	}
}

func must(t formtest.T) func([]byte, error) string {
	return func(out []byte, err error) string {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return string(out)
	}
}

func FuzzParse(f *testing.F) {
	for _, form := range formtest.Forms(f, "testdata") {
		f.Add(form.Source, "Rotate | keys")
	}
	f.Add("---\ntitle: Stand\n- Stand\n\n*", "R\rt\ufb57\x1du\xe3\xc5\x10ate | keys") // a label that has no colon and no value
	f.Fuzz(func(t *testing.T, src, text string) {
		for _, file := range files {
			formtest.Covers(t, parse(file, src), src)
		}
		for _, file := range []state.File{state.Current, state.Blockers, state.Weekly} {
			e := state.Entry{Kind: kinds[file][0], Text: text, Date: formtest.Today}
			if out, err := state.Add(file, []byte(src), opts, e); err == nil {
				formtest.KeepsLines(t, src, string(out))
				formtest.HasText(t, parse(file, string(out)), text, string(out))
			}
			for _, e := range parse(file, src).Entries() {
				e.Text, e.Why, e.Closed = text, text, !e.Closed
				if out, err := state.Update(file, []byte(src), opts, e); err == nil {
					formtest.Covers(t, parse(file, string(out)), string(out))
				}
			}
		}
		if current, _, err := state.Stamp([]byte(src), nil, opts, text); err == nil && lastUpdated(string(current)) != formtest.Today {
			t.Fatalf("the stamp does not read back from %q", current)
		}
	})
}

func lastUpdated(src string) string {
	for _, e := range parse(state.Current, src).Entries() {
		if e.Kind == entry.Stamp {
			return e.Date
		}
	}
	return ""
}
