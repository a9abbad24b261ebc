package skim

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/decisions"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/state"
)

var now = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)

// form is one way of keeping a long file.
type form struct {
	name, head string
	line       func(n int, day string) string
	parse      func([]byte) entry.Document
}

func forms() []form {
	log := func(src []byte) entry.Document { return decisions.Parse(src, entry.Options{Now: now}) }
	notes := func(src []byte) entry.Document { return state.Parse(state.Notes, src, entry.Options{Now: now}) }
	return []form{
		{"table", "# Decisions\n\n| Date | Decision | Why |\n|---|---|---|\n", func(n int, day string) string {
			if n%50 == 49 {
				return fmt.Sprintf("| %s | Choice %d | better<br>Supersedes: Choice %d |\n", day, n, n-30)
			}
			return fmt.Sprintf("| %s | Choice %d | reason %[2]d |\n", day, n)
		}, log},
		{"loose bullets", "# Decisions\r\n\r\n", func(n int, day string) string {
			return fmt.Sprintf("- %s: Choice %d\r\n  - Why: reason\r\n\r\n", day, n)
		}, log},
		{"notes", "# Notes\n\n", func(n int, day string) string {
			switch n % 90 {
			case 7:
				return fmt.Sprintf("- Never push branch %d *(created %s)*\n", n, day)
			case 8:
				return fmt.Sprintf("- Choice %d *(created %s, pinned)*\n", n, day)
			case 11, 12:
				return fmt.Sprintf("- Choice %d\n", n)
			case 9:
				return fmt.Sprintf("\n## Part %d\n\n- Choice %[1]d *(created %s)*\n", n, day)
			}
			return fmt.Sprintf("- Choice %d *(created %s)*\n", n, day)
		}, notes},
	}
}

const longFile = 700

func (f form) lineAt(n int) string {
	return f.line(n, now.AddDate(0, 0, min(n/3-400, 0)).Format(time.DateOnly))
}

func (f form) text(entries int) string {
	var text strings.Builder
	text.WriteString(f.head)
	for n := range entries {
		text.WriteString(f.lineAt(n))
	}
	return text.String()
}

// read skims a text, and fails unless that agrees with parsing all of it.
func (f form) read(t testing.TB, text string, known Outline, wanted Wanted) File {
	t.Helper()
	got := Reader{f.parse, wanted}.Read([]byte(text), Decode(known.Encode("key"), "key"))
	whole, skipped := f.parse([]byte(text)), map[int]Stub{}
	for s := range got.Skipped() {
		skipped[s.Line] = s
	}
	count := len(skipped)
	want := slices.DeleteFunc(whole.Entries(), func(e entry.Entry) bool {
		s, found := skipped[e.Line]
		if found && s.ID == e.ID && s.Day == e.Date && !e.Closed && !e.Pinned {
			delete(skipped, e.Line)
		}
		return found
	})
	if len(skipped) > 0 {
		t.Fatalf("%d of %d skipped entries are not plain ones of the file: %v", len(skipped), count, skipped)
	}
	if !reflect.DeepEqual(got.Entries(), want) || got.Order != whole.Order {
		t.Fatalf("it has %d entries in order %d, which differ from the file's %d in order %d", len(got.Entries()), got.Order, len(want), whole.Order)
	}
	if !slices.Equal(got.Unread, whole.Unread) {
		t.Fatalf("unread: %v, want %v", got.Unread, whole.Unread)
	}
	return got
}

func countSkipped(f File) int { return len(slices.Collect(f.Skipped())) }

func TestAGrowingFileIsParsedOnlyWhereItChanged(t *testing.T) {
	for _, f := range forms() {
		t.Run(f.name, func(t *testing.T) {
			first := f.read(t, f.text(3000), Outline{}, Wanted{})
			second := f.read(t, f.text(3001), first.Outline, Wanted{})
			if countSkipped(first) > 0 || countSkipped(second) < 2000 || second.Changed {
				t.Errorf("it skipped %d and then %d; changed: %t", countSkipped(first), countSkipped(second), second.Changed)
			}
			edited := f.read(t, strings.Replace(f.text(3001), "Choice 1500", "Option 1500", 1), second.Outline, Wanted{})
			if countSkipped(edited) < 1500 {
				t.Errorf("after one edit it skipped %d", countSkipped(edited))
			}
			one := slices.Collect(second.Skipped())[500]
			if got := f.read(t, f.text(3001), second.Outline, Wanted{Also: func(s Stub) bool { return s.ID == one.ID }}); countSkipped(got) != countSkipped(second)-1 {
				t.Errorf("with one entry wanted it skipped %d of %d", countSkipped(got), countSkipped(second))
			}
		})
	}
}

func TestTheEndsAndTheNewestCanBeWanted(t *testing.T) {
	for _, f := range forms() {
		text := strings.Replace(f.text(1100), f.lineAt(505), f.line(505, "2026-12-24"), 1)
		text = strings.Replace(text, f.lineAt(605), f.line(605, "2099-01-01"), 1)
		outline := f.read(t, f.text(1500), Outline{}, Wanted{}).Outline
		outline = f.read(t, text, outline, Wanted{}).Outline
		has := map[string]bool{}
		for _, e := range f.read(t, text, outline, Wanted{First: 20, Last: 300, Newest: 1, Until: "2026-12-25"}).Entries() {
			has[e.Text] = true
		}
		for n, want := range map[int]bool{15: true, 805: true, 505: true, 305: false} {
			if has[fmt.Sprint("Choice ", n)] != want {
				t.Errorf("%s: entry %d was parsed: %t", f.name, n, !want)
			}
		}
	}
}

// namesakes returns a long table in which rows 50 and 900 are both ADR-50, and one row supersedes that.
func namesakes(citing int) string {
	text := "# Decisions\n\n| ID | Date | Decision | Why |\n|---|---|---|---|\n"
	for n := range 1500 {
		text += fmt.Sprintf("| ADR-%d | 2026-01-01 | Choice %[1]d | reason |\n", n)
	}
	row := fmt.Sprintf("Choice %d | ", citing)
	return strings.NewReplacer(row+"reason", row+"better<br>Supersedes: ADR-50", "ADR-900 ", "ADR-50 ").Replace(text)
}

func TestACitationThatComesToMeanAnotherEntry(t *testing.T) {
	f := forms()[0]
	text := namesakes(150)
	outline := f.read(t, text, Outline{}, Wanted{}).Outline
	if slices.ContainsFunc(f.read(t, text, outline, Wanted{}).Entries(), func(e entry.Entry) bool { return e.Text == "Choice 900" }) {
		t.Fatal("the namesake is not skipped, so this would show nothing")
	}
	f.read(t, strings.Replace(text, "ADR-50 ", "ADR-5000 ", 1), outline, Wanted{})
}

func TestACitationOfTwoLaterEntriesComesToMeanOne(t *testing.T) {
	f := forms()[0]
	text := namesakes(15)
	outline := f.read(t, text, Outline{}, Wanted{}).Outline
	f.read(t, strings.Replace(text, "| ADR-50 ", "| ADR-5000 ", 1), outline, Wanted{})
}

func TestADamagedOutlineKnowsNothing(t *testing.T) {
	f := forms()[0]
	data := f.read(t, f.text(longFile), Outline{}, Wanted{}).Outline.Encode("key")
	if len(Decode(data, "key").Chunks) == 0 || len(Decode(data, "other").Chunks) > 0 || len(Decode(data[:len(data)/2], "key").Chunks) > 0 {
		t.Error("only the whole outline, with its own key, should decode")
	}
}

// intrusions are lines that change how others read.
var intrusions = []string{
	"", "\n", "```\n", "<!--\n", "-->\n", "## Superseded\n", "## Template\n", "## 2026-03-01\n", "---\n", "===\n", "Some words.\n", "  - Why: indented\n", "    code\n",
	"<<<<<<< HEAD\n", "| Date | Why | Decision |\n|---|---|---|\n", "## 2026-03-01: Choice 400\n\nWhy: it is headed\n", "- [x] Done\n", "1. Numbered\n", "* Starred\n",
	"| 2026-12-25 | Anew | better<br>Supersedes: Choice 400 |\n", "- 2026-12-25: Anew\n  - Supersedes: Choice 400\n", "- Add one line for each decision\n",
}

// edit puts a text in place of some lines.
func edit(text string, line, lines int, with string) string {
	all := strings.SplitAfter(text, "\n")
	line %= len(all)
	return strings.Join(slices.Replace(all, line, min(line+lines, len(all)), with), "")
}

func TestEditsReadAsInAWholeParse(t *testing.T) {
	for _, f := range forms() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			random, skims := rand.New(rand.NewPCG(1, 2)), 0
			start := f.read(t, f.text(longFile), Outline{}, Wanted{}).Outline
			for _, intrusion := range slices.Concat(intrusions, []string{f.lineAt(400), f.lineAt(5000)}) {
				text, outline := f.text(longFile), start
				for _, with := range []string{intrusion, f.lineAt(6000), f.lineAt(random.IntN(longFile))} {
					text = edit(text, random.IntN(1<<20), random.IntN(2), with)
					got := f.read(t, text, outline, Wanted{})
					outline, skims = got.Outline, skims+min(countSkipped(got), 1)
				}
			}
			if skims < len(intrusions)/2 {
				t.Errorf("only %d reads skipped anything", skims)
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for i, with := range intrusions {
		f.Add(uint8(i), uint16(i*97), uint8(i%3), with, uint16(i*61), intrusions[(i+5)%len(intrusions)])
	}
	var texts []string
	var outlines []Outline
	for _, form := range forms() {
		texts, outlines = append(texts, form.text(600)), append(outlines, form.read(f, form.text(600), Outline{}, Wanted{}).Outline)
	}
	f.Fuzz(func(t *testing.T, which uint8, line uint16, lines uint8, with string, line2 uint16, with2 string) {
		i := int(which) % len(texts)
		form, text := forms()[i], edit(texts[i], int(line), int(lines), strings.ToValidUTF8(with, ""))
		outline := form.read(t, text, outlines[i], Wanted{}).Outline
		form.read(t, edit(text, int(line2), 0, strings.ToValidUTF8(with2, "")), outline, Wanted{})
	})
}
