package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/vocab"
)

// labelLevel is the level of a line that stands for a heading.
const labelLevel = 7

// Labelled reports whether a label, not a heading, starts the section.
func (s *Section) Labelled() bool { return s.Heading.Level == labelLevel }

// SplitAtLabels treats the bold lines in a section's body as sub-headings, if known
// accepts at least one of the sections that this makes.
func (d *Doc) SplitAtLabels(s *Section, known func(*Section) bool) {
	own, parts := d.split(s, func(b Block) bool { return boldLine(d.Lines[b.End-1]) })
	if slices.ContainsFunc(parts, known) {
		d.adopt(s, own, parts)
	}
}

// SplitAtNames treats the labels that known accepts as sub-headings. They may be
// bold, or plain and end in a colon: "Resolved:".
func (d *Doc) SplitAtNames(s *Section, known func(name string) bool) {
	own, parts := d.split(s, func(b Block) bool {
		last := strings.TrimSpace(d.Lines[b.End-1])
		endsRecord := b.End-b.Start > 1 && FieldClass(d.Lines[b.Start]) != ""
		return (boldLine(last) || endsInColon(last)) && !endsRecord && known(sectionName(last))
	})
	if len(parts) > 0 {
		d.adopt(s, own, parts)
	}
}

// split cuts a section's body at the last line of each paragraph that ends in a label.
func (d *Doc) split(s *Section, endsInLabel func(Block) bool) (own []Block, parts []*Section) {
	if !s.Has(Text) {
		return s.Body, nil
	}
	keep := func(b Block) {
		if n := len(parts); n == 0 {
			own = append(own, b)
		} else if b.Type != Rule {
			parts[n-1].Body, parts[n-1].End = append(parts[n-1].Body, b), b.End
		}
	}
	for _, b := range s.Body {
		if b.Type != Text || !endsInLabel(b) {
			keep(b)
			continue
		}
		label := Block{Type: Heading, Start: b.End - 1, End: b.End, Level: labelLevel, Title: d.Lines[b.End-1]}
		if b.Start < label.Start {
			keep(Block{Type: Text, Start: b.Start, End: label.Start})
		}
		parts = append(parts, NewSection(label, s))
	}
	return own, parts
}

func (d *Doc) adopt(s *Section, own []Block, parts []*Section) {
	s.Body, s.Children = own, append(parts, s.Children...)
	for _, part := range parts {
		d.Explain(part.Heading.Start, part.Heading.End)
	}
}

func boldLine(line string) bool {
	inner, ok := strings.CutPrefix(strings.TrimRight(line, ": "), "**")
	return ok && len(inner) > 2 && strings.Index(inner, "**") == len(inner)-2
}

// isResolvedLabel reports whether a line is only "Resolved:" or the like.
func isResolvedLabel(line string) bool {
	return endsInColon(strings.TrimRight(line, "* \t")) && vocab.Blocked.Class(line) == vocab.BlockedResolved
}
