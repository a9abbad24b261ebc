package digest

import (
	"bytes"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/projects"
	"github.com/daybook/daybook/internal/workspace/report"
)

// holding returns a digest that has text in every place that stored text can reach.
func holding(text string, format Format, count int) Digest {
	now := time.Date(2026, 12, 25, 14, 5, 0, 0, time.UTC)
	items := []Item{{Text: text, Why: text, Branch: text, Date: "2026-12-24"}}
	p := Project{
		Status: projects.Status{Name: text, Next: text, Deadline: &report.Entry{Text: text + "x", Due: new("2026-12-28")}},
		Done:   items, Decided: items, Blockers: items,
	}
	return Digest{
		Period: "weekly", From: now.AddDate(0, 0, -7), To: now, Days: []Day{{"2026-12-25", 2, 1}}, Projects: slices.Repeat([]Project{p}, count),
		Warnings: []string{text}, format: format, address: envelope{[]string{"a@example.com", "b@example.com"}, "c@example.com"},
	}
}

func awkwardText() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{
		"<script>", "</li>", "<!--", `"`, "'", "&lt;", "![i](x)", "[a]: b", "# ", "> ", "- ", "+ ", "1. ", "2) ", "---", "===", "```", "`", "*", "**", "_", "~~", "|", `\`,
		"\r\nBcc: x@example.com", "\n\n", "\n.\n", "--" + boundary, "=?utf-8?q?x?=", "%s", "\x1b[2J", "\xff", "é", "日本語", " ", "    ", "word", strings.Repeat("y", 70), ".",
	})
	return rapid.Custom(func(t *rapid.T) string { return strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "pieces"), "") + "z" })
}

// tags returns the names of a page's elements, in order.
func tags(html string) []string { return regexp.MustCompile(`<[^\s>]*`).FindAllString(html, -1) }

func rendered(t *rapid.T, markdown string) string {
	var out bytes.Buffer
	md := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := md.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextMakesNoMarkup(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, count := awkwardText().Draw(t, "text"), rapid.IntRange(1, 2).Draw(t, "projects")
		if got := page.Text(holding(text, HTML, count)); !slices.Equal(tags(got), tags(page.Text(holding("plain", HTML, count)))) {
			t.Fatalf("the page has other elements:\n%s", got)
		}
		got := page.Text(holding(text, Markdown, count))
		if !slices.Equal(tags(rendered(t, got)), tags(rendered(t, page.Text(holding("plain", Markdown, count))))) {
			t.Fatalf("the markdown has other elements:\n%s", got)
		}
	})
}

func TestEmailReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := holding(awkwardText().Draw(t, "text"), Email, 1)
		raw := page.Text(d)
		for line := range strings.Lines(raw) {
			if line == ".\n" || len(line) > 100 || strings.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
				t.Fatalf("a mail server would not carry %q", line)
			}
		}
		m, err := mail.ReadMessage(strings.NewReader(raw))
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Sorted(maps.Keys(m.Header)); !slices.Equal(got, []string{"Auto-Submitted", "Content-Type", "Date", "From", "Mime-Version", "Subject", "To"}) {
			t.Fatalf("the headers are %q", got)
		}
		if to, err := m.Header.AddressList("To"); err != nil || len(to) != 2 {
			t.Fatalf("it goes to %v: %v", to, err)
		}
		if subject, err := new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject")); err != nil || subject != oneLine(d.title()+", 25 Dec") {
			t.Fatalf("the subject is %q: %v", subject, err)
		}
		parts := multipart.NewReader(m.Body, boundary)
		for _, want := range []string{d.text(inPlainText()), d.html()} {
			part, err := parts.NextPart()
			if err != nil {
				t.Fatal(err)
			}
			if got, err := io.ReadAll(part); err != nil || string(got) != want {
				t.Fatalf("a part reads %q: %v", got, err)
			}
		}
	})
}

func TestLoneDotDoesNotEndTheMessage(t *testing.T) {
	if got := printable(strings.Repeat("x", 75) + ".\n"); !strings.HasSuffix(got, "=\n=2E\n") {
		t.Errorf("got %q", got)
	}
}
