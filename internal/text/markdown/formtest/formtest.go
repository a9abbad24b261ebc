// Package formtest holds what the tests of the parsers share: fixtures, the
// invariants of the file format, and generators of awkward text.
package formtest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/daybook/daybook/entry"
)

// Today is the day of Options.
const Today = "2026-12-25"

// Options returns a fixed clock, an hour east of UTC.
func Options() entry.Options {
	return entry.Options{Now: time.Date(2026, 12, 25, 14, 5, 0, 0, time.FixedZone("", 3600))}
}

// Form is one way of writing a file.
type Form struct {
	// File is the name of the archive that holds the form, such as "blockers".
	File, Name string
	Source     string
	// Want is what Describe should say of it.
	Want string
}

// Forms reads the archives in dir. Each holds pairs of NAME.md and NAME.want.
func Forms(t testing.TB, dir string) []Form {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	var forms []Form
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text := func(i int) string { return strings.ReplaceAll(string(archive.Files[i].Data), "\r\n", "\n") }
		for i := 0; i+1 < len(archive.Files); i += 2 {
			forms = append(forms, Form{
				File: strings.TrimSuffix(filepath.Base(path), ".txtar"), Name: strings.TrimSuffix(archive.Files[i].Name, ".md"),
				Source: text(i), Want: text(i + 1),
			})
		}
	}
	if len(forms) == 0 {
		t.Fatalf("no forms in %s", dir)
	}
	return forms
}

// Describe lists a document's entries, without their detail, and the lines it
// reports as unread.
func Describe(doc entry.Document) string {
	var out strings.Builder
	for _, e := range doc.Entries() {
		if e.Kind == entry.Stamp || e.Kind == entry.OldStamp {
			fmt.Fprintf(&out, "%s\n", strings.TrimSpace(string(e.Kind)+" "+e.Date))
			continue
		}
		if e.Closed {
			out.WriteString("closed ")
		}
		fmt.Fprintf(&out, "%s: %s", e.Kind, e.Text)
		for _, f := range [][2]string{
			{"label", e.Label}, {"date", e.Date}, {"due", e.Due}, {"expires", e.Expires},
			{"tags", strings.Join(e.Tags, " ")}, {"why", e.Why}, {"rejected", e.Rejected}, {"next", e.Next},
		} {
			if f[1] != "" {
				fmt.Fprintf(&out, " {%s %s}", f[0], f[1])
			}
		}
		out.WriteByte('\n')
	}
	for _, u := range doc.Unread {
		fmt.Fprintf(&out, "unread %d\n", u.Line)
	}
	return out.String()
}

// Saved returns src as several editors would save it, by name.
func Saved(src string) map[string]string {
	return map[string]string{
		"LF":               src,
		"CRLF":             strings.ReplaceAll(src, "\n", "\r\n"),
		"BOM":              "\ufeff" + src,
		"no final newline": strings.TrimSuffix(src, "\n"),
	}
}
