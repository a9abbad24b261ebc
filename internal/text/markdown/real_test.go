package markdown_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/decisions"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/sessionlog"
	"github.com/daybook/daybook/state"
)

// answers is what expected.json knows of one file.
type answers struct {
	Open, Resolved, Count *int
	// The others are null where the file has none, and absent where unknown.
	Newest        json.RawMessage
	LastUpdated   json.RawMessage `json:"last_updated"`
	FirstPriority json.RawMessage `json:"first_priority"`
	Substring     string
	Items         *[]struct{ Substring, Due string }
}

// reader is one kind of file, behind the two calls that every kind has.
type reader struct {
	parse func(src string) entry.Document
	add   func(src string, e entry.Entry) ([]byte, error)
	kinds []entry.Kind
}

func readerOf(file string) reader {
	opts := formtest.Options()
	if file == "decisions" {
		return reader{
			func(src string) entry.Document { return decisions.Parse([]byte(src), opts) },
			func(src string, e entry.Entry) ([]byte, error) { return decisions.Append([]byte(src), opts, e) },
			[]entry.Kind{entry.Decision},
		}
	}
	f := state.File(strings.Replace(file, "todo", "tasks", 1))
	return reader{
		func(src string) entry.Document { return state.Parse(f, []byte(src), opts) },
		func(src string, e entry.Entry) ([]byte, error) { return state.Add(f, []byte(src), opts, e) },
		map[state.File][]entry.Kind{
			state.Current: {entry.Priority, entry.Thread}, state.Blockers: {entry.Blocker}, state.Weekly: {entry.Weekly},
			state.Tasks: {entry.Task}, state.Notes: {entry.Note}, state.Skips: {entry.Skip},
		}[f],
	}
}

// TestRealFiles reads public memory files that are kept outside the repository: in
// DAYBOOK_REAL_FILES, or else in ../shared/data/real-files beside it.
func TestRealFiles(t *testing.T) {
	dir := cmp.Or(os.Getenv("DAYBOOK_REAL_FILES"), filepath.Join("..", "..", "..", "..", "shared", "data", "real-files"))
	index, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if err != nil {
		t.Skip("the files are not here")
	}
	var expected map[string]answers
	if err := json.Unmarshal(index, &expected); err != nil {
		t.Fatal(err)
	}
	right, asked := 0, 0
	for name, want := range expected {
		src, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		file := path.Dir(name)
		for question, ok := range want.mark(readerOf(file).parse(string(src)).Entries()) {
			asked++
			if ok {
				right++
			} else {
				t.Logf("%s: %s is wrong", name, question)
			}
		}
		t.Run(name, func(t *testing.T) { checkWrites(t, file, string(src)) })
	}
	t.Logf("%d of %d answers are right", right, asked)
	if right*100 < asked*95 {
		t.Error("fewer than 95%")
	}
}

func checkWrites(t *testing.T, file, src string) {
	if file == "session" || file == "next" {
		opts := formtest.Options()
		b := sessionlog.Block{ID: "new", Title: "Session: 14:05", At: opts.Now}
		b.Add(sessionlog.Section{Name: sessionlog.NextSession, Markdown: "A note"})
		out, err := sessionlog.Append([]byte(src), opts, b)
		if file == "next" {
			out, err = sessionlog.Leave([]byte(src), opts, b)
		}
		if err != nil || !slices.ContainsFunc(sessionlog.Read(out, opts), func(b sessionlog.Block) bool { return b.ID == "new" }) {
			t.Fatalf("the block does not read back: %v", err)
		}
		formtest.KeepsLines(t, src, string(out))
		return
	}
	r := readerOf(file)
	formtest.Covers(t, r.parse(src), src)
	for _, at := range paragraphBreaks(src, 40) {
		checkTypedLine(t, r, src, at)
	}
	for _, shape := range handShapes[file] {
		checkAddedByHand(t, r, src, src+"\n\n"+shape.text(1))
	}
	for _, kind := range r.kinds {
		e := entry.Entry{Kind: kind, Text: "Rotate a|b -->", Why: "keys leak", Rejected: "waiting", Next: "ask", Date: formtest.Today}
		out, err := r.add(src, e)
		if err != nil {
			t.Fatal(err)
		}
		formtest.KeepsLines(t, src, string(out))
		formtest.Holds(t, r.parse(string(out)), append(r.parse(src).Entries(), e), string(out))
	}
}

// mark says, for each question that has an answer, whether the entries give it.
func (a answers) mark(entries []entry.Entry) map[string]bool {
	var open, closed, due int
	var newest, updated, first string
	for _, e := range entries {
		if e.Closed {
			closed++
		} else {
			open++
		}
		newest = max(newest, e.Date)
		switch {
		case e.Kind == entry.Stamp:
			updated = e.Date
		case e.Kind == entry.Priority && !e.Closed && first == "":
			first = e.Text
		case e.Due != "" && !e.Closed:
			due++
		}
	}
	has := func(text, day string) bool {
		return slices.ContainsFunc(entries, func(e entry.Entry) bool { return strings.Contains(e.Text, text) && (day == "" || e.Due == day) })
	}
	marks := map[string]bool{}
	count := func(question string, want *int, got int) {
		if want != nil {
			marks[question] = *want == got
		}
	}
	text := func(question string, raw json.RawMessage, got string) {
		var want string
		if json.Unmarshal(raw, &want) == nil {
			marks[question] = strings.Contains(got, want) && (want == "") == (got == "")
		}
	}
	count("open", a.Open, open)
	count("resolved", a.Resolved, closed)
	count("count", a.Count, len(entries))
	text("newest", a.Newest, newest)
	text("last updated", a.LastUpdated, updated)
	text("first priority", a.FirstPriority, first)
	if a.Substring != "" {
		marks["substring"] = has(a.Substring, "")
	}
	if a.Items != nil {
		marks["due dates"] = len(*a.Items) == due
		for _, item := range *a.Items {
			marks[item.Substring] = has(item.Substring, item.Due)
		}
	}
	return marks
}
