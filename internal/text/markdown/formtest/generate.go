package formtest

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/entry"
)

// Check runs a property from a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if !given[name] {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// pieces are what markdown or daybook gives a meaning to, between ¦ signs.
const pieces = "keys¦rotate¦Gateway¦größe¦网关¦|¦\\¦\\|¦`¦``¦```¦~~~¦`a|b`¦*¦**¦_¦__¦~~¦#¦##¦#tag¦#12¦-¦--¦---¦===¦+¦1.¦2)¦>¦" +
	"<!--¦-->¦<br>¦<b>¦</div>¦<!-- was 12 -->¦<!-- daybook id=x -->¦[¦]¦[x]¦[ ]¦[[a|b]]¦[[a]]¦(¦)¦[a](b)¦{{X}}¦[DATE]¦YYYY-MM-DD¦&¦&amp;¦&#35;¦:¦：¦—¦·¦.¦,¦;¦•¦" +
	"✅¦📅¦⏫¦🔥¦^abcde¦2026-03-01¦12/20¦May 27¦due:2027-01-05¦by¦*(created 2026-01-01)*¦(done)¦RESOLVED¦Done¦superseded¦None¦No¦blockers¦n/a¦" +
	"Why:¦Next:¦Status:¦Date:¦Decision¦Decision:¦Rationale¦Context¦Last updated:¦Previously:¦ADR-7¦P0¦Active¦Template¦Notes¦High¦Completed¦Priorities¦Session¦<<<<<<<¦>>>>>>>¦=======¦\t"

// Text draws text that someone might type, with all that could be taken for markup.
func Text() *rapid.Generator[string] {
	piece := rapid.SampledFrom(strings.Split(pieces, "¦"))
	anything := rapid.StringOfN(rapid.RuneFrom(nil, unicode.L, unicode.N, unicode.P, unicode.S, unicode.Zs), 1, 4, -1)
	gap := rapid.SampledFrom([]string{" ", " ", " ", "", "\n"})
	return rapid.Custom(func(t *rapid.T) string {
		text := ""
		for range rapid.IntRange(1, 5).Draw(t, "pieces") {
			text += rapid.OneOf(piece, piece, piece, anything).Draw(t, "piece") + gap.Draw(t, "gap")
		}
		return strings.TrimSpace(text)
	}).Filter(func(text string) bool { return text != "" })
}

// Entry draws a new entry of the kind.
func Entry(t *rapid.T, kind entry.Kind) entry.Entry {
	optional := rapid.OneOf(rapid.Just(""), Text())
	return entry.Entry{
		Kind: kind, Date: Today, Text: Text().Draw(t, "text"),
		Why: optional.Draw(t, "why"), Rejected: optional.Draw(t, "rejected"), Next: optional.Draw(t, "next"), Detail: optional.Draw(t, "detail"),
		Due:  rapid.SampledFrom([]string{"", "2027-02-03"}).Draw(t, "due"),
		Tags: rapid.SampledFrom([][]string{nil, {"auth"}, {"a/b", "ops"}}).Draw(t, "tags"),
	}
}

// Pick draws a form, as some editor saves it.
func Pick(t *rapid.T, forms []Form) Form {
	f := forms[rapid.Uint64().Draw(t, "form")%uint64(len(forms))]
	saved := Saved(f.Source)
	f.Source = saved[rapid.SampledFrom(slices.Sorted(maps.Keys(saved))).Draw(t, "saved")]
	return f
}

// Jumble draws a file made of runs of lines from the forms, and of other text.
func Jumble(t *rapid.T, forms []Form) string {
	var out strings.Builder
	for range rapid.IntRange(0, 6).Draw(t, "runs") {
		lines := strings.SplitAfter(forms[rapid.Uint64().Draw(t, "form")%uint64(len(forms))].Source, "\n")
		from := rapid.IntRange(0, len(lines)-1).Draw(t, "from")
		out.WriteString(strings.Join(lines[from:rapid.IntRange(from, len(lines)).Draw(t, "to")], ""))
		if rapid.IntRange(0, 3).Draw(t, "stray") == 3 {
			out.WriteString(Text().Draw(t, "stray line") + "\n")
		}
	}
	return out.String()
}
