package sessionlog

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// unwrapped returns a handoff without an indent or a code fence around all of it.
func unwrapped(src []byte, opts Options) []byte {
	d := markdown.Parse(src, opts)
	lines := slices.Clone(d.Lines)
	if len(d.Blocks) == 1 && d.Blocks[0].Type == markdown.Code && d.Writable() == nil {
		b := d.Blocks[0]
		info, fenced := strings.CutPrefix(strings.TrimSpace(lines[b.Start]), "```")
		if fenced && b.End-b.Start > 2 && slices.Contains([]string{"", "md", "markdown"}, strings.Trim(info, "` ")) {
			lines = lines[b.Start+1 : b.End-1]
		}
	}
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 {
		return src
	}
	indent := lines[first][:len(lines[first])-len(strings.TrimLeft(lines[first], " \t"))]
	section := func(line string) bool {
		return strings.HasPrefix(line, indent+"#") && vocab.Handoff.Class(line) != ""
	}
	if indent == "" && len(lines) == len(d.Lines) || !slices.ContainsFunc(lines, section) {
		return src
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, indent)
	}
	return []byte(strings.Join(lines, "\n"))
}

// labelsAsHeadings lets lines such as "**Decisions**" or "Decisions:" start the
// sections of a handoff that has no headings.
func labelsAsHeadings(d *markdown.Doc) []markdown.Splice {
	var splices []markdown.Splice
	for _, b := range d.Blocks {
		if b.Type == markdown.Heading {
			return nil
		}
		for i := b.Start; i < b.End && isListOrText(b); i++ {
			line := strings.TrimRight(d.Lines[i], " \t")
			endsAsLabel := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "**")
			outsideList := markdown.Marker(line) == "" && (i == b.Start || markdown.Indent(line) == 0)
			if name := vocab.Handoff.Class(line); name != "" && endsAsLabel && outsideList {
				splices = append(splices, markdown.Splice{From: i, To: i + 1, Lines: []string{"### " + name}})
			}
		}
	}
	return splices
}

// nestFields moves a "- Why:" or "- Rejected:" that stands beside an entry under it.
func nestFields(d *markdown.Doc) []markdown.Splice {
	var splices []markdown.Splice
	indent, listed := "", false
	for _, b := range d.Blocks {
		line := d.Lines[b.Start]
		switch class := markdown.FieldClass(line); {
		case b.Type == markdown.Heading:
			indent, listed = "", headed(b).kind() != entry.Session
		case b.Type != markdown.ListItem || !listed:
			indent = ""
		case indent == "" || class != "why" && class != "rejected":
			indent = strings.Repeat(" ", len(markdown.Marker(line)))
		default:
			lines := slices.Clone(d.Lines[b.Start:b.End])
			for i := range lines {
				lines[i] = indent + lines[i]
			}
			splices = append(splices, markdown.Splice{From: b.Start, To: b.End, Lines: lines})
		}
	}
	return splices
}

// withoutAside returns "- None (all done)" as "- None".
func withoutAside(line string) string {
	before, aside, _ := strings.Cut(line, " (")
	isShortAside := strings.HasSuffix(aside, ")") && len(aside) < 40
	if isShortAside && strings.HasSuffix(strings.ToLower(before), "none") {
		return before
	}
	return line
}
