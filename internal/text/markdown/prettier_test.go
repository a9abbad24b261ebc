package markdown_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/state"
)

// TestIdentitySurvivesPrettier needs prettier on PATH.
func TestIdentitySurvivesPrettier(t *testing.T) {
	prettier, err := exec.LookPath("prettier")
	if err != nil {
		t.Skip("prettier is not installed")
	}
	forms := append(formtest.Forms(t, "../../../state/testdata"), formtest.Forms(t, "../../../decisions/testdata")...)
	// Prettier itself splits a cell at a bare pipe in code, and runs the lines of a paragraph together.
	spoilt := []string{"own", "bare-lines", "records", "several-in-a-day"}
	forms = slices.DeleteFunc(forms, func(f formtest.Form) bool {
		return f.File == "decisions" && slices.Contains(spoilt, f.Name)
	})
	for _, wrap := range []string{"preserve", "always"} {
		dir := t.TempDir()
		written := map[string]string{}
		for n, form := range forms {
			name := filepath.Join(dir, form.File+"."+form.Name+".md")
			written[name] = withLongEntries(t, form, n)
			if err := os.WriteFile(name, []byte(written[name]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if out, err := exec.Command(prettier, "--write", "--no-config", "--prose-wrap", wrap, dir).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		for name, before := range written {
			after, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			file, _, _ := strings.Cut(filepath.Base(name), ".")
			was, now := ids(readerOf(file).parse(before)), ids(readerOf(file).parse(string(after)))
			for _, id := range was {
				if !slices.Contains(now, id) {
					t.Errorf("%s, wrapping %s: %s is not in\n%s", filepath.Base(name), wrap, id, after)
					break
				}
			}
		}
	}
}

// withLongEntries adds entries whose lines a formatter will break at every place.
func withLongEntries(t *testing.T, form formtest.Form, seed int) string {
	r, src := readerOf(form.File), form.Source
	for n := range 8 {
		e := entry.Entry{
			Kind: r.kinds[0], Date: formtest.Today, Due: "2027-01-05", Tags: []string{"auth"}, Was: []string{"0123456789"},
			Text: strings.Repeat("so ", (seed+3*n)%24) + rapid.SampledFrom([]string{
				"keep *stars*, snake_case and 2 * 3", "split on `a|b` or a|b", "check the status: it is 1. first - then # more",
				"see [the plan](plan.md) & <b>", "网关 校验 token", "the reason is the date: 2026-03-01 (done)", `C:\temp\_x`,
			}).Example(seed+n),
			Why: strings.Repeat("because ", 9+n) + "next: nothing",
		}
		out, err := r.add(src, e)
		if err != nil {
			t.Fatal(err)
		}
		src = string(out)
	}
	if form.File == "current" {
		out, _, err := state.Stamp([]byte(src), nil, formtest.Options(), strings.Repeat("A long summary. ", 9))
		if err != nil {
			t.Fatal(err)
		}
		src = string(out)
	}
	return src
}

func ids(doc entry.Document) []string {
	var all []string
	for _, e := range doc.Entries() {
		all = append(all, fmt.Sprint(e.Key(), e.Closed, e.Date, e.Was))
	}
	return all
}
