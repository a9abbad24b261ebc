package glob

import (
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, file string
		want          bool
	}{
		{"billing/**", "billing/tax/vat.go", true},
		{"billing/", "billing/vat.go", true},
		{"billing/**", "old/billing/vat.go", false},
		{"billing/*.go", "billing/vat.md", false},
		{"*.sql", "db/2026/one.sql", true},
		{"docs/**/*.md", "docs/a.md", true},
		{"docs/**/*.md", "docs/x/y/a.md", true},
		{"./api/auth.go", "api/auth.go", true},
		{"api/auth.go", "api/auth.go.bak", false},
		{"app/[id]/page.tsx", "app/[id]/page.tsx", true},
		{"a/[", "a/[", true},
		{strings.Repeat("**/a/", 40) + "b", strings.Repeat("a/", 80) + "c", false},
	} {
		if got := Match(c.pattern, c.file); got != c.want {
			t.Errorf("Match(%q, %q) = %t", c.pattern, c.file, got)
		}
	}
}
