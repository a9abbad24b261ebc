package markdown_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
)

// shape is one way to write an entry by hand, with § for its number.
type shape string

func (s shape) text(n int) string {
	return strings.ReplaceAll(string(s), "§", fmt.Sprint(900+n)) + "\n"
}

// handShapes holds, for each file, shapes that may stand at its end.
var handShapes = map[string][]shape{
	"decisions": {
		"## 2026-03-01 — Use engine §\n\nIt is fast.",
		"## [2026-03-01-140500] Use engine §\n\n**Rationale**: speed",
		"## ADR-§: Use engine §\n\n- **Status:** Accepted\n- **Date:** 2026-03-02",
		"## §. Use engine §\n\n- fast\n- small",
		"## Use engine §\n\nIt is fast.",
		"## Use engine §\n\n**Why:** speed",
		"## 2026-03-04\n\n- Use engine §",
		"## Decisions\n\n| Date | Decision |\n|---|---|\n| 2026-03-05 | Use engine § |",
		"## Decisions\n\n- Use engine §",
	},
	"blockers": {
		"## B-§: No key for host §\n\nAsk for it.",
		"## §. No key for host §\n\n- **Status:** waiting",
		"## No key for host §\n\n**Status:** waiting",
		"## 2026-03-01 — No key for host §\n\nAsk for it.",
	},
	"current": {"## Open Threads\n\n- Check host §", "## P1: Check host §\n\nSoon.", "## Completed\n\n- Check host §"},
	"todo":    {"- [ ] Check host §", "- [x] Check host §", "- Check host § due:2027-01-05"},
}

// bodyShapes holds shapes that may stand directly under a file's title.
var bodyShapes = map[string][]shape{
	"decisions": {
		"- Use engine §", "- 2026-03-01: Use engine §", "[2026-03-01] DECISION: Use engine §",
		"**Use engine §.** It is fast.", "| Date | Decision |\n|---|---|\n| 2026-03-05 | Use engine § |",
	},
	"blockers": {"- No key for host §", "- 2026-03-01: No key for host §", "**No key for host §.** Ask for it."},
}

// unmarkedShapes are entries only where no heading names a section for them.
var unmarkedShapes = map[string][]shape{"blockers": {"## No key for host §\n\nAsk for it."}}

// drawParts draws a file as its title and its entries, in mixed shapes.
func drawParts(t *rapid.T, file string) []string {
	parts := []string{"# Log\n\nKept by the team.\n"}
	for _, shapes := range [][]shape{bodyShapes[file], slices.Concat(handShapes[file], unmarkedShapes[file])} {
		if len(shapes) == 0 {
			continue
		}
		for _, s := range rapid.SliceOfN(rapid.SampledFrom(shapes), 1, 5).Draw(t, "shapes") {
			parts = append(parts, s.text(len(parts)))
		}
	}
	return parts
}

func drawFile(t *rapid.T) string {
	return rapid.SampledFrom(slices.Sorted(maps.Keys(handShapes))).Draw(t, "file")
}

func TestAddingByHandChangesNoOtherEntry(t *testing.T) {
	formtest.Check(t, func(t *rapid.T) {
		file := drawFile(t)
		r, parts := readerOf(file), drawParts(t, file)
		after := strings.Join(parts, "\n")
		if doc := r.parse(after); len(doc.Entries()) != len(parts)-1 || len(doc.Unread) > 0 {
			t.Fatalf("%d entries were written in\n%s\nwhich holds\n%s", len(parts)-1, after, formtest.Describe(doc))
		}
		added := rapid.IntRange(1, len(parts)-1).Draw(t, "added")
		checkAddedByHand(t, r, strings.Join(slices.Delete(parts, added, added+1), "\n"), after)
	})
}

func TestAddingToMixedShapesChangesNoOtherEntry(t *testing.T) {
	formtest.Check(t, func(t *rapid.T) {
		file := drawFile(t)
		r, src := readerOf(file), strings.Join(drawParts(t, file), "\n")
		e := entry.Entry{Kind: r.kinds[0], Text: "Rotate the keys", Why: "they leak", Date: formtest.Today}
		out, err := r.add(src, e)
		if err != nil {
			t.Fatalf("%v in\n%s", err, src)
		}
		formtest.Holds(t, r.parse(string(out)), append(r.parse(src).Entries(), e), string(out))
	})
}

func TestATypedLineIsNeverLost(t *testing.T) {
	forms := slices.Concat(formtest.Forms(t, "../../../state/testdata"), formtest.Forms(t, "../../../decisions/testdata"))
	for _, f := range forms {
		for _, at := range paragraphBreaks(f.Source, 100) {
			checkTypedLine(t, readerOf(f.File), f.Source, at)
		}
	}
}

// TestEveryLineIsAccountedFor puts a plain sentence, which nothing marks, between
// the entries of a file.
func TestEveryLineIsAccountedFor(t *testing.T) {
	formtest.Check(t, func(t *rapid.T) {
		file := drawFile(t)
		parts := drawParts(t, file)
		at := rapid.IntRange(1, len(parts)).Draw(t, "at")
		stray := rapid.SampledFrom([]string{"Ask Maria before a release.", "| a | b |", "+ ask Maria", "_Never release on Fridays._"}).Draw(t, "stray")
		above := strings.Join(parts[:at], "\n") + "\n"
		checkReaches(t, readerOf(file), above, stray, strings.Join(parts[at:], "\n"))
	})
}

// checkAddedByHand checks that every entry of before reads the same in after.
func checkAddedByHand(t formtest.T, r reader, before, after string) {
	t.Helper()
	formtest.Includes(t, r.parse(after), r.parse(before).Entries(), after)
}

// paragraphBreaks returns the offsets of up to most lines where a top-level block starts.
func paragraphBreaks(src string, most int) []int {
	lines, blocks := strings.SplitAfter(src, "\n"), markdown.Parse([]byte(src), formtest.Options()).Blocks
	var offsets []int
	for _, b := range blocks[:min(len(blocks), most)] {
		if b.Type != markdown.FrontMatter {
			offsets = append(offsets, len(strings.Join(lines[:b.Start], "")))
		}
	}
	return offsets
}

func checkTypedLine(t formtest.T, r reader, src string, at int) {
	t.Helper()
	checkReaches(t, r, src[:at]+"\n", "IMPORTANT: never release on Fridays.", src[at:])
}

// checkReaches checks that a line put between two halves of a file is in an entry or unread.
func checkReaches(t formtest.T, r reader, above, typed, below string) {
	t.Helper()
	src, line := above+typed+"\n\n"+below, strings.Count(above, "\n")+1
	doc := r.parse(src)
	inEntry := slices.ContainsFunc(doc.Spans, func(s entry.Span) bool { return s.Entry != nil && strings.Contains(s.Text, typed) })
	unread := slices.ContainsFunc(doc.Unread, func(u entry.Unread) bool { return u.Line <= line && line <= u.Last })
	if !inEntry && !unread {
		t.Fatalf("line %d is neither read nor reported in\n%s", line, src)
	}
}
