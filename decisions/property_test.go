package decisions_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/decisions"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
)

// add appends a decision, and checks that it reads back and that nothing else changed.
func add(t formtest.T, src string, e decisions.Entry) string {
	t.Helper()
	out, err := decisions.Append([]byte(src), opts, e)
	if err != nil {
		t.Fatalf("%v, adding %+v to\n%s", err, e, src)
	}
	formtest.Added(t, parse, src, string(out), e)
	return string(out)
}

func TestAnyTextReadsBack(t *testing.T) {
	forms := formtest.Forms(t, "testdata")
	formtest.Check(t, func(t *rapid.T) {
		src := formtest.Pick(t, forms).Source
		for range 2 {
			src = add(t, src, formtest.Entry(t, entry.Decision))
		}
	})
}

func TestAddToAnyFile(t *testing.T) {
	forms := formtest.Forms(t, "testdata")
	formtest.Check(t, func(t *rapid.T) {
		src := formtest.Jumble(t, forms)
		formtest.Covers(t, parse(src), src)
		if _, damage := decisions.Remove([]byte(src), opts); damage == nil {
			add(t, src, decisions.Entry{Kind: entry.Decision, Text: "Rotate keys", Why: "they leak", Date: formtest.Today})
		}
	})
}

func TestAnEditChangesOnlyItsEntry(t *testing.T) {
	forms := slices.DeleteFunc(formtest.Forms(t, "testdata"), func(f formtest.Form) bool { return !strings.Contains(f.Want, ":") })
	formtest.Check(t, func(t *rapid.T) {
		src := formtest.Pick(t, forms).Source
		before := parse(src)
		want := before.Entries()
		e, drawn := &want[rapid.IntRange(0, len(want)-1).Draw(t, "entry")], formtest.Entry(t, entry.Decision)
		e.Why, e.Rejected, e.Tags = cmp.Or(drawn.Why, e.Why), cmp.Or(drawn.Rejected, e.Rejected), append(e.Tags, drawn.Tags...)
		out, err := decisions.Update([]byte(src), opts, *e)
		if err != nil {
			t.Fatal(err)
		}
		formtest.Holds(t, parse(string(out)), want, string(out))
		for _, s := range before.Spans {
			if (s.Entry == nil || s.Entry.ID != e.ID) && !strings.Contains(string(out), s.Text) {
				t.Fatalf("%q has changed in\n%s", s.Text, out)
			}
		}
	})
}

func TestAnyDecisionCanBeSuperseded(t *testing.T) {
	for _, form := range formtest.Forms(t, "testdata") {
		for i, old := range parse(form.Source).Entries() {
			t.Run(form.Name, func(t *testing.T) {
				e := decisions.Entry{Kind: entry.Decision, Text: "Start again", Date: formtest.Today, Supersedes: []string{old.Cite()}}
				out, err := decisions.Append([]byte(form.Source), opts, e)
				if err != nil {
					t.Fatal(err)
				}
				want := append(parse(form.Source).Entries(), e)
				want[i].Closed = true
				formtest.KeepsLines(t, form.Source, string(out))
				formtest.Holds(t, parse(string(out)), want, string(out))
			})
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, form := range formtest.Forms(f, "testdata") {
		f.Add(form.Source, "Rotate | keys")
	}
	f.Fuzz(func(t *testing.T, src, text string) {
		doc := parse(src)
		formtest.Covers(t, doc, src)
		if out, err := decisions.Append([]byte(src), opts, decisions.Entry{Text: text, Why: text, Date: formtest.Today}); err == nil {
			formtest.KeepsLines(t, src, string(out))
			formtest.HasText(t, parse(string(out)), text, string(out))
		}
		for _, e := range doc.Entries() {
			e.Why = text
			if out, err := decisions.Update([]byte(src), opts, e); err == nil {
				formtest.Covers(t, parse(string(out)), string(out))
			}
		}
	})
}
