package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/sessionlog"
)

func repeat(n int, line func(i int) string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(line(i))
	}
	return out.String()
}

func benchmarkParse(b *testing.B, file, src string) {
	r := readerOf(file)
	b.SetBytes(int64(len(src)))
	b.ReportAllocs()
	for b.Loop() {
		r.parse(src)
	}
}

func BenchmarkParse10000Bullets(b *testing.B) {
	benchmarkParse(b, "current", "# Current State\n\n## Active Context\n\n"+repeat(10000, func(i int) string {
		return fmt.Sprintf("- Refresh flow %d is untested on mobile #auth *(created 2026-12-25)*\n  - Next: run the login suite on the emulator\n", i)
	}))
}

func BenchmarkParse10000Rows(b *testing.B) {
	benchmarkParse(b, "decisions", "| Date | Decision | Context / Rationale | Rejected Alternatives |\n|---|---|---|---|\n"+repeat(10000, func(i int) string {
		return fmt.Sprintf("| 2026-12-25 | Validate tokens in gateway %d | one place to rotate keys | middleware, because it runs after routing |\n", i)
	}))
}

func BenchmarkLargestHandoff(b *testing.B) {
	const unit = "### Decisions\n- Use it\n  - Why: speed\n### Topics\n- Worked\n"
	src, opts := []byte(strings.Repeat(unit, 1<<20/len(unit))), formtest.Options()
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		h, err := sessionlog.ParseHandoff(src, opts)
		if err == nil {
			_, err = sessionlog.Append(nil, opts, sessionlog.Block{Handoff: h})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkAwkward reads and adds to inputs that tempt a parser into quadratic
// time. The rate should be about the same at both sizes.
func BenchmarkAwkward(b *testing.B) {
	const table = "| Date | Decision |\n|-|-|\n"
	for _, c := range []struct{ name, file, head, unit string }{
		{"pipes in code", "decisions", table, "| 2026-12-25 | `a\\|b` |\n"},
		{"open links", "current", "## Active\n- ", "[a]("},
		{"backticks", "current", "## Active\n- ", "`` ` a "},
		{"one line", "decisions", "", "word 2026 due: "},
		{"wide row", "decisions", table, "| a "},
		{"headings", "decisions", "", "## 2026-12-25 — Use it\n\nWhy: speed\n\n"},
		{"unknown headings", "current", "", "## Weather report\n- fine\n"},
		{"nesting", "tasks", "", "- - - - - - - - - - a\n"},
		{"stacked stamps", "current", "Last updated: 2026-12-01\n", "Previously updated: 2026-11-01 — work\n"},
	} {
		for _, size := range []int{1 << 18, 1 << 22} {
			r, src := readerOf(c.file), c.head+strings.Repeat(c.unit, size/len(c.unit))
			b.Run(fmt.Sprintf("%s/%dKiB", c.name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				b.ReportAllocs()
				for b.Loop() {
					r.parse(src)
					if _, err := r.add(src, entry.Entry{Kind: r.kinds[0], Text: "New", Date: formtest.Today}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
