package formtest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/wording"
)

// T is what the checks need of a test, a fuzz run or a property.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Covers checks that a document's spans join up to src, that each entry knows
// its line, and that no two share an id.
func Covers(t T, doc entry.Document, src string) {
	t.Helper()
	var joined strings.Builder
	line, ids := 1, map[string]bool{}
	for _, s := range doc.Spans {
		if e := s.Entry; e != nil {
			if e.Line != line || e.ID == "" || ids[e.ID] {
				t.Fatalf("the entry at line %d has line %d and id %q in\n%s", line, e.Line, e.ID, src)
			}
			ids[e.ID] = true
		}
		joined.WriteString(s.Text)
		line += strings.Count(s.Text, "\n")
	}
	if joined.String() != src {
		t.Fatalf("the spans of %q join up to %q", src, joined.String())
	}
}

// Lines returns the lines of src that are not blank, without their endings.
func Lines(src string) []string {
	lines := strings.FieldsFunc(strings.TrimPrefix(src, "\ufeff"), func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
}

// KeepsLines checks that after has every line of before, in the same order, and
// its byte order mark and line ending.
func KeepsLines(t T, before, after string) {
	t.Helper()
	rest := Lines(after)
	for _, line := range Lines(before) {
		i := slices.Index(rest, line)
		if i < 0 {
			t.Fatalf("the line %q is lost:\n%s\nbecame\n%s", line, before, after)
		}
		rest = rest[i+1:]
	}
	crlf := func(s string) bool {
		return strings.Contains(s, "\n") && strings.Count(s, "\r\n") == strings.Count(s, "\n")
	}
	if crlf(before) && !crlf(after) || strings.HasPrefix(before, "\ufeff") != strings.HasPrefix(after, "\ufeff") {
		t.Fatalf("%q changed its line ending or byte order mark: %q", before, after)
	}
}

// Says returns what an entry says, in a form that spelling does not change.
func Says(e entry.Entry) string {
	status := "open"
	if e.Closed {
		status = "closed"
	}
	return strings.Join([]string{
		status, e.Key(), e.Date, "why " + wording.Words(e.Why), "rejected " + wording.Words(e.Rejected), "next " + wording.Words(e.Next),
	}, " | ")
}

// Holds checks that doc has exactly the wanted entries, in any order.
func Holds(t T, doc entry.Document, want []entry.Entry, src string) {
	t.Helper()
	if others := Includes(t, doc, want, src); len(others) > 0 {
		t.Fatalf("%+v\nhas appeared in\n%s", others[0], src)
	}
}

// Includes checks that doc has the wanted entries, and returns its others. An
// entry may have more detail and tags than is wanted of it.
func Includes(t T, doc entry.Document, want []entry.Entry, src string) []entry.Entry {
	t.Helper()
	got := doc.Entries()
	for _, w := range want {
		says := Says(w)
		i := slices.IndexFunc(got, func(e entry.Entry) bool { return Says(e) == says && hasRest(e, w) })
		if i < 0 {
			t.Fatalf("%+v\ndoes not read back from\n%s\nwhich holds\n%s", w, src, Describe(doc))
		}
		got = slices.Delete(got, i, i+1)
	}
	return got
}

// Added checks that going from before to after added e, lost no line and changed
// no other entry. Only what was unread may have become an entry too.
func Added(t T, parse func(string) entry.Document, before, after string, e entry.Entry) {
	t.Helper()
	KeepsLines(t, before, after)
	if old := parse(before); len(old.Unread) > 0 {
		Includes(t, parse(after), append(old.Entries(), e), after)
	} else {
		Holds(t, parse(after), append(old.Entries(), e), after)
	}
}

func hasRest(e, want entry.Entry) bool {
	for line := range strings.Lines(want.Detail) {
		if !strings.Contains(letters(e.Detail), letters(line)) {
			return false
		}
	}
	return (want.Due == "" || e.Due == want.Due) &&
		!slices.ContainsFunc(want.Tags, func(tag string) bool { return !slices.Contains(e.Tags, tag) })
}

// letters keeps the ASCII letters and digits of s.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (unicode.IsLower(r) || unicode.IsDigit(r)) {
			return r
		}
		return -1
	}, strings.ToLower(s))
}

// HasText checks that some entry of doc has the words of text, if that is UTF-8.
func HasText(t T, doc entry.Document, text, src string) {
	t.Helper()
	if utf8.ValidString(text) && !slices.ContainsFunc(doc.Entries(), func(e entry.Entry) bool { return wording.Words(e.Text) == wording.Words(text) }) {
		t.Fatalf("%q does not read back from %q", text, src)
	}
}
