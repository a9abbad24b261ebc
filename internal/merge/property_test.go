package merge_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/decisions"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/state"
)

// forms returns every way of writing a file that the parsers are tested on.
func forms(t testing.TB) []formtest.Form {
	return slices.Concat(formtest.Forms(t, "../../state/testdata"), formtest.Forms(t, "../../decisions/testdata"))
}

// editor changes one side's copy of a file. Each word that it makes is unique.
type editor struct {
	*rapid.T
	role  store.Role
	side  string
	text  []byte
	words int
}

func (e *editor) word() string {
	e.words++
	return fmt.Sprintf("zq%s%c", e.side, 'a'+e.words)
}

func (e *editor) choose(n int) int { return int(rapid.Uint64().Draw(e.T, "choice") % uint64(n)) }

// byCommand makes a change as daybook would. One that the file refuses is skipped.
func (e *editor) byCommand() {
	opts, file := formtest.Options(), state.File(e.role)
	entries := slices.DeleteFunc(memory.Parse(e.role, e.text, opts).Entries(), func(have entry.Entry) bool {
		return have.Kind == entry.Stamp || have.Kind == entry.OldStamp
	})
	if len(entries) == 0 {
		return
	}
	target := entries[e.choose(min(len(entries), 3))] // so that the sides often meet
	fresh := entry.Entry{Kind: target.Kind, Text: "New " + e.word(), Date: formtest.Today}
	var changed []byte
	var err error
	switch action := e.choose(6); {
	case e.role == store.Decisions:
		changed, err = decisions.Append(e.text, opts, fresh)
	case action == 0:
		changed, err = state.Add(file, e.text, opts, fresh)
	case action == 1:
		changed, err = state.Remove(file, e.text, opts, target.ID)
	default:
		switch action {
		case 2:
			target.Was, target.Text = target.Lineage(), fresh.Text
		case 3:
			target.Next = e.word()
		default:
			target.Closed, target.ClosedOn = true, formtest.Today
		}
		changed, err = state.Update(file, e.text, opts, target)
	}
	if err == nil {
		e.text = changed
	}
}

// byHand adds a word or a line anywhere, or deletes or moves a line.
func (e *editor) byHand() {
	lines := strings.Split(string(e.text), "\n")
	i := e.choose(len(lines))
	switch line := lines[i]; e.choose(6) {
	case 0:
		lines = slices.Delete(lines, i, i+1)
	case 1:
		lines = slices.Insert(slices.Delete(lines, i, i+1), e.choose(len(lines)), line)
	case 2:
		lines = slices.Insert(lines, i, []string{"- ", "  - ", "", "## ", "1. "}[e.choose(5)]+e.word())
	default:
		words := strings.Split(strings.TrimSuffix(line, "\r"), " ")
		lines[i] = strings.Join(slices.Insert(words, 1+e.choose(len(words)), e.word()), " ")
	}
	e.text = []byte(strings.Join(lines, "\n"))
}

func drawSides(t *rapid.T, forms []formtest.Form, changes ...func(*editor)) (role store.Role, base, ours, theirs []byte) {
	form := formtest.Pick(t, forms)
	role, base = store.Role(form.File), []byte(form.Source)
	side := func(name string) []byte {
		e := &editor{T: t, role: role, side: name, text: base}
		for range 1 + e.choose(4) {
			changes[e.choose(len(changes))](e)
		}
		return e.text
	}
	return role, base, side("o"), side("t")
}

var madeWord = regexp.MustCompile(`\bzq[a-z]+\b`)

// holdsProperties checks what is true of every merge.
func holdsProperties(t formtest.T, role store.Role, base, ours, theirs []byte) {
	t.Helper()
	merged, other := mustMerge(t, role, base, ours, theirs), mustMerge(t, role, base, theirs, ours)
	fail := func(why string) {
		t.Helper()
		t.Fatalf("%s\n§ base\n%s\n§ ours\n%s\n§ theirs\n%s\n§ merged\n%s", why, base, ours, theirs, merged.Text)
	}
	if merged.Conflict != other.Conflict || !merged.Conflict && !bytes.Equal(merged.Text, other.Text) {
		fail("the other order gives\n" + string(other.Text))
	}
	for _, side := range [][]byte{ours, theirs} {
		for _, word := range madeWord.FindAll(side, -1) {
			if !bytes.Contains(base, word) && !bytes.Contains(merged.Text, word) {
				fail(string(word) + " is lost")
			}
		}
		if !bytes.Equal(mustMerge(t, role, base, side, side).Text, side) || !bytes.Equal(mustMerge(t, role, base, side, base).Text, side) {
			fail("merging a side with itself or with the base changes it")
		}
	}
}

func TestAnyChangesLoseNoWord(t *testing.T) {
	all := forms(t)
	formtest.Check(t, func(t *rapid.T) {
		role, base, ours, theirs := drawSides(t, all, (*editor).byCommand, (*editor).byHand)
		holdsProperties(t, role, base, ours, theirs)
		holdsProperties(t, role, nil, ours, theirs)
	})
}

func TestCommandsNeverConflict(t *testing.T) {
	// Where each blocker is both a row and a heading, deleting one of the two changes
	// what the other means, and the merge rightly asks a person.
	all := slices.DeleteFunc(forms(t), func(f formtest.Form) bool { return f.Name == "index-and-details" })
	formtest.Check(t, func(t *rapid.T) {
		role, base, ours, theirs := drawSides(t, all, (*editor).byCommand)
		holdsProperties(t, role, base, ours, theirs)
		merged := mustMerge(t, role, base, ours, theirs)
		if merged.Conflict {
			t.Fatalf("a conflict\n§ base\n%s\n§ ours\n%s\n§ theirs\n%s\n§ merged\n%s", base, ours, theirs, merged.Text)
		}
		// A side that arrives a second time, as it does after a squash, adds nothing.
		count := func(text []byte) int { return len(memory.Parse(role, text, formtest.Options()).Entries()) }
		if again := mustMerge(t, role, base, merged.Text, theirs); again.Conflict || count(again.Text) != count(merged.Text) {
			t.Fatalf("§ base\n%s\n§ ours\n%s\n§ theirs\n%s\n§ merged\n%s\n§ merged with theirs again\n%s", base, ours, theirs, merged.Text, again.Text)
		}
	})
}

func FuzzMerge(f *testing.F) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			e := readExample(file)
			f.Add(string(e.role), string(e.base), string(e.ours), string(e.theirs), uint16(len(e.ours)/2))
		}
	}
	f.Fuzz(func(t *testing.T, role, base, ours, theirs string, at uint16) {
		// Versions in different encodings, or in none, have tests of their own.
		text := func(s string) []byte {
			return []byte(strings.NewReplacer("\x00", "", "zq", "").Replace(strings.ToValidUTF8(s, "")) + "\n")
		}
		marked := text(ours)
		if i := bytes.IndexAny(marked[int(at)%len(marked):], " \n"); i >= 0 {
			marked = slices.Insert(marked, int(at)%len(marked)+i, []byte(" zqword")...)
		}
		holdsProperties(t, store.Role(role), text(base), marked, text(theirs))
	})
}

// BenchmarkMerge merges two sides that each touch one entry in fifty, and two of
// which one has reversed the list.
func BenchmarkMerge(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		lines := make([]string, n)
		for i := range lines {
			lines[i] = fmt.Sprintf("- Look into case %d of the gateway *(created 2026-12-01)*\n", i)
		}
		file := func(lines []string) []byte { return []byte("## Active Context\n\n" + strings.Join(lines, "")) }
		side := func(name string, first int) []string {
			changed := slices.Clone(lines)
			for i := first; i < n; i += 50 {
				changed[i] += fmt.Sprintf("  - Next: ask %s\n- Added by %s after %d\n", name, name, i)
			}
			return changed
		}
		base, ours, theirs, reversed := file(lines), file(side("us", 0)), file(side("them", 25)), side("them", 0)
		slices.Reverse(reversed)
		for name, theirs := range map[string][]byte{"edited": theirs, "reversed": file(reversed)} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if mustMerge(b, store.Current, base, ours, theirs).Conflict {
						b.Fatal("a conflict")
					}
				}
			})
		}
	}
}
