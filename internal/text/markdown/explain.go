package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/vocab"
)

// ExplainFrame marks as prose what frames a file's entries: the first paragraph
// under its title, and there or in the footer any quote, labelled fact, or
// paragraph about the file itself.
func (d *Doc) ExplainFrame(title *Section) {
	introduced := title.Heading.Level == 0
	for _, b := range title.Body {
		opens := b.Type == Text && !introduced && !isStampLine(d.Lines[b.End-1])
		if opens || d.isFraming(b) {
			d.Explain(b.Start, b.End)
		}
		introduced = introduced || opens || b.Type == ListItem || b.Type == Table
	}
	for _, b := range d.Blocks[d.footer():] {
		if d.isFraming(b) {
			d.Explain(b.Start, b.End)
		}
	}
}

func (d *Doc) isFraming(b Block) bool {
	if b.Type != Text || IsRow(d.Lines[b.Start]) {
		return b.Type == Quote
	}
	return Labelled(d.Lines[b.Start]) || d.AboutTheFile(b)
}

// AboutTheFile reports whether a block says how the file is kept.
func (d *Doc) AboutTheFile(b Block) bool {
	return slices.ContainsFunc(d.Lines[b.Start:b.End], AboutTheFile)
}

// ExplainSection marks a section, with all that is under it, as prose.
func (d *Doc) ExplainSection(s *Section) { d.Explain(s.Heading.Start, s.End) }

// LeaveSection is Leave for a section, with all that is under it.
func (d *Doc) LeaveSection(s *Section, reason string) { d.Leave(s.Heading.Start, s.End, reason) }

// ExplainIgnored accounts for a section that is [Doc.Ignored]. Its name vouches for
// its own body, but not for a sub-heading that may be an entry, nor for a list of
// rules about something other than the file.
func (d *Doc) ExplainIgnored(s *Section) {
	if d.Configured(s) != "" {
		d.ExplainSection(s)
		return
	}
	reason := "\"" + Clean(s.Heading.Title) + "\" is not read for entries"
	if namesRules(s.Name()) && !slices.ContainsFunc(s.Body, d.AboutTheFile) {
		for _, b := range s.Body {
			if b.Type == ListItem {
				d.Leave(b.Start, b.End, reason)
			}
		}
	}
	for _, c := range s.Children {
		if d.Ignored(c) {
			d.ExplainIgnored(c)
		} else if !d.IsForm(c) && FieldClass("# "+c.Heading.Title) == "" {
			d.LeaveSection(c, reason)
		}
	}
	d.ExplainSection(s)
}

// IsForm reports whether a section is there to be copied and filled in: its heading
// or the value of its date is a blank.
func (d *Doc) IsForm(s *Section) bool {
	return Template(s.Heading.Title) || slices.ContainsFunc(d.Lines[s.Heading.Start:s.BodyEnd()], func(line string) bool {
		if !strings.Contains(line, blankDay) {
			return false
		}
		f, _ := readField(line)
		return f.class == vocab.FieldDate && Template(line[f.value:])
	})
}

// Introduced reports whether the first list in a body follows a line that
// ends in a colon, as the rules at the top of a file do.
func (d *Doc) Introduced(body []Block) bool {
	i := slices.IndexFunc(body, func(b Block) bool { return b.Type == ListItem })
	return i > 0 && strings.HasSuffix(strings.TrimRight(d.Lines[body[i-1].End-1], "*_ "), ":")
}
