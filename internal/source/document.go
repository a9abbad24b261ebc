package source

import (
	"slices"
	"strings"
	"unicode"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
)

// readDocument reads a file by its rule. Where daybook has adopted it, the entries of its
// role are daybook's own, and are left out here.
func (s Source) readDocument(c *Contents, text []byte, opts entry.Options) {
	opts.DecisionsUnder = "" // that is for the file which daybook has adopted
	d := markdown.Parse(text, opts)
	whole := s.rule.role != "" && !s.Adopted
	for _, part := range s.rule.sections {
		if part.role == s.rule.role {
			whole = false
		}
		if under := findHeading(d.Outline(), part.heading); under != nil && (part.role != s.rule.role || !s.Adopted) {
			c.addParsed(s.Path, memory.Parse(part.role, onlyLines(d, under.Heading.Start, under.End), opts))
		}
	}
	if whole {
		c.addParsed(s.Path, memory.Parse(s.rule.role, text, opts))
	}
	if s.FreeForm() {
		c.Unread = nil
	}
	if s.rule.role == store.Tasks {
		c.Entries = slices.DeleteFunc(c.Entries, isStubTask)
		c.focusOnTask()
	}
	for _, label := range s.rule.focus {
		if len(c.Focus) == 0 {
			c.Focus = focusUnder(d, label, s.rule.newestLast)
		}
	}
	for i := range c.Focus {
		c.Focus[i].File = s.Path
	}
}

func (c *Contents) addParsed(file string, doc entry.Document) {
	spans := slices.Clone(doc.Spans)
	if doc.Order == entry.NewestFirst {
		slices.Reverse(spans)
	}
	for _, span := range spans {
		e := span.Entry
		if e == nil || e.Kind == entry.Stamp || e.Kind == entry.OldStamp {
			continue
		}
		c.Entries = append(c.Entries, memory.Entry{Entry: *e, File: file})
		if skip, rejected := DeadEnd(*e, span.Text); rejected {
			c.Entries = append(c.Entries, memory.Entry{Entry: skip, File: file})
		}
	}
	for _, u := range doc.Unread {
		c.Unread = append(c.Unread, memory.Unread{File: file, Line: u.Line, Reason: u.Reason})
	}
}

// isStubTask reports whether a task is a template's "Task 1", which nobody has filled in.
func isStubTask(e memory.Entry) bool {
	return strings.EqualFold(strings.TrimRight(e.Text, "0123456789 "), "task") && e.Detail == ""
}

// focusOnTask takes the tasks that are marked as in progress, or else the first open one.
func (c *Contents) focusOnTask() {
	open := slices.DeleteFunc(slices.Clone(c.Entries), func(e memory.Entry) bool { return e.Closed })
	begun := slices.DeleteFunc(slices.Clone(open), func(e memory.Entry) bool { return !slices.Contains(e.Tags, "in-progress") })
	if len(begun) == 0 {
		begun = open[:min(1, len(open))]
	}
	for _, e := range begun[:min(maxFocus, len(begun))] {
		c.Focus = append(c.Focus, Focus{Text: e.Text, Line: e.Line})
	}
}

// onlyLines returns a part of a file, with the lines before it blank so that its own keep their numbers.
func onlyLines(d *markdown.Doc, start, end int) []byte {
	return []byte(strings.Repeat("\n", start) + strings.Join(d.Lines[start:end], "\n") + "\n")
}

// nameOf returns the words of a heading or a label, without numbers or symbols before them.
func nameOf(title string) string {
	title = strings.ReplaceAll(strings.ToLower(markdown.Clean(title)), "’", "'")
	return strings.TrimFunc(title, func(r rune) bool { return !unicode.IsLetter(r) })
}

// findHeading returns the first section with a name, or else the first whose name starts so.
func findHeading(root *markdown.Section, name string) *markdown.Section {
	var starts *markdown.Section
	for todo := slices.Clone(root.Children); len(todo) > 0; todo = slices.Concat(todo[0].Children, todo[1:]) {
		switch rest, ok := strings.CutPrefix(nameOf(todo[0].Heading.Title), name); {
		case !ok:
		case rest == "" || rest == "s":
			return todo[0]
		case starts == nil && !unicode.IsLetter(rune(strings.TrimPrefix(rest, "s")[0])):
			starts = todo[0]
		}
	}
	return starts
}

// maxFocus is how many lines of one source's focus are kept.
const maxFocus = 3

// focusUnder returns what follows a label on its line, or what a heading of that name begins with.
func focusUnder(d *markdown.Doc, label string, newestLast bool) []Focus {
	if s := findHeading(d.Outline(), label); s != nil {
		if lines := focusOf(d, s, newestLast); len(lines) > 0 {
			return lines
		}
	}
	for _, b := range d.Blocks {
		for i := b.Start; i < b.End && (b.Type == markdown.Text || b.Type == markdown.ListItem); i++ {
			name, value, _ := strings.Cut(plain(d.Lines[i]), ":")
			if nameOf(name) == label && saysSomething(value) {
				return []Focus{{Text: page.Cut(strings.TrimSpace(value), 400), Line: i + 1}}
			}
		}
	}
	return nil
}

func focusOf(d *markdown.Doc, s *markdown.Section, newestLast bool) []Focus {
	var lines []Focus
	if _, rest, titled := strings.Cut(markdown.Clean(s.Heading.Title), ":"); titled && saysSomething(rest) {
		lines = append(lines, Focus{Text: strings.TrimSpace(rest), Line: s.Heading.Start + 1})
	}
	for _, b := range d.Blocks {
		if b.Start < s.Heading.End || b.Start >= s.End || b.Type > markdown.ListItem && b.Type != markdown.Quote {
			continue
		}
		if b.Type == markdown.Text && newestLast { // stamped lines follow one another without a bullet
			for i := b.Start; i < b.End; i++ {
				lines = append(lines, Focus{Text: plain(d.Lines[i]), Line: i + 1})
			}
		} else {
			lines = append(lines, Focus{Text: leadOf(d, b), Line: b.Start + 1})
		}
	}
	for i := range lines {
		lines[i].Text = withoutStamp(lines[i].Text)
	}
	lines = slices.DeleteFunc(lines, func(f Focus) bool { return !saysSomething(f.Text) })
	for i := range lines {
		lines[i].Text = page.Cut(lines[i].Text, 400)
	}
	if newestLast {
		return lines[max(0, len(lines)-1):]
	}
	return lines[:min(maxFocus, len(lines))]
}

// withoutStamp returns a line without the "[2026-03-03 14:05:00] - " before it.
func withoutStamp(line string) string {
	stamp, rest, closed := strings.Cut(line, "]")
	if closed && strings.HasPrefix(stamp, "[") && store.Day(stamp[1:]) != "" {
		return strings.TrimLeft(rest, " -–—:")
	}
	return line
}

// leadOf returns a block as one line, without the items that are nested in it.
func leadOf(d *markdown.Doc, b markdown.Block) string {
	if b.Type == markdown.Heading {
		return markdown.Clean(b.Title)
	}
	text := plain(d.Lines[b.Start])
	for _, line := range d.Lines[b.Start+1 : b.End] {
		if markdown.Marker(strings.TrimSpace(line)) != "" || strings.TrimSpace(line) == "" || len(text) > maxDetail {
			break
		}
		text += " " + plain(line)
	}
	return text
}

// plain returns a line without its bullet, quote mark, emphasis and the addresses of its links.
func plain(line string) string {
	line = strings.TrimLeft(line, "> \t")
	return markdown.Clean(withoutLinks(line[len(markdown.Marker(line)):]))
}

func withoutLinks(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "](")
		open, end := strings.LastIndexByte(before, '['), strings.IndexByte(rest, ')')
		if !found || open < 0 || end < 0 {
			return out.String() + text
		}
		out.WriteString(strings.TrimSuffix(before[:open], "!") + before[open+1:])
		text = rest[end+1:]
	}
}

func saysSomething(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && !markdown.Placeholder(strings.TrimSpace(text)) && !markdown.Nothing(strings.TrimSpace(text))
}
