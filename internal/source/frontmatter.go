package source

import (
	"strings"
	"time"
	"unicode"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
)

// field is a value of a file's metadata, and the line that it starts on, from 0.
type field struct {
	value string
	line  int
}

// frontMatter returns the top-level keys of a file's YAML, in lower case. A list is joined by
// commas. Records and tasks use no more of YAML than that, and their templates are not valid YAML.
func frontMatter(d *markdown.Doc) map[string]field {
	fields := map[string]field{}
	if len(d.Blocks) == 0 || d.Blocks[0].Type != markdown.FrontMatter {
		return fields
	}
	key := ""
	for i := d.Blocks[0].Start + 1; i < d.Blocks[0].End-1; i++ {
		line := d.Lines[i]
		item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		name, value, isKey := strings.Cut(line, ":")
		f := fields[key]
		switch {
		case strings.HasPrefix(line, "#") || len(f.value) > maxDetail:
		case isItem:
			fields[key] = field{strings.TrimPrefix(f.value+", "+unquoted(item), ", "), f.line}
		case markdown.Indent(line) > 0:
			fields[key] = field{unquoted(f.value + " " + strings.TrimSpace(line)), f.line}
		case isKey:
			key = strings.ToLower(name)
			fields[key] = field{unquoted(value), i}
		}
	}
	return fields
}

// unquoted returns a YAML value without its quotes, or the mark of a folded one.
func unquoted(value string) string {
	value = strings.TrimSpace(value)
	switch last := len(value) - 1; {
	case strings.Trim(value, ">|-+") == "" || value == "[]":
		return ""
	case last > 0 && value[0] == '\'' && value[last] == '\'':
		return strings.ReplaceAll(value[1:last], "''", "'")
	case last > 0 && value[0] == '"' && value[last] == '"':
		return strings.ReplaceAll(value[1:last], `\"`, `"`)
	}
	return value
}

// dayIn returns the first date in a text, or "".
func dayIn(text string, now time.Time) string {
	if date, _, ok := dates.Find(text); ok && !date.Loose {
		return date.Past(now)
	}
	return ""
}

func isProse(b markdown.Block) bool {
	return b.Type == markdown.Text || b.Type == markdown.ListItem || b.Type == markdown.Quote || b.Type == markdown.Table
}

// proseOf returns the words of some lines, without comments, headings, code and rules.
func proseOf(d *markdown.Doc, start, end int) string {
	var out strings.Builder
	for _, b := range d.Blocks {
		if !isProse(b) || b.Start < start || b.Start >= end || out.Len() > 4*maxDetail {
			continue
		}
		for _, line := range d.Lines[b.Start:b.End] {
			if text := plain(line); strings.ContainsFunc(text, unicode.IsLetter) && !strings.HasPrefix(text, "<!--") {
				out.WriteString(text + " ")
			}
		}
		out.WriteString("\n")
	}
	return strings.TrimSpace(strings.ReplaceAll(out.String(), " \n", "\n"))
}
