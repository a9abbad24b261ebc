package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/vocab"
)

// Section is a heading with what stands under it. The root has no heading.
type Section struct {
	Heading Block
	// Body holds the blocks before the first sub-heading.
	Body     []Block
	Children []*Section
	Parent   *Section
	// End is where the section's content ends: after its sub-sections, before
	// trailing rules and the file's footer.
	End int

	name string
}

// Outline returns the tree of the file's headings, without its footer.
func (d *Doc) Outline() *Section {
	root := &Section{}
	at := root
	for _, b := range d.Blocks[:d.footer()] {
		if b.Type == Heading {
			for at.Heading.Level >= b.Level {
				at = at.Parent
			}
			child := NewSection(b, at)
			at.Children = append(at.Children, child)
			at = child
		} else {
			at.Body = append(at.Body, b)
		}
		for s := at; s != nil && b.Type != Rule; s = s.Parent {
			s.End = b.End
		}
	}
	return root
}

// footer returns the index of the first block of the footer: a last rule with
// only remarks after it, or a closing stamp.
func (d *Doc) footer() int {
	n := len(d.Blocks)
	for i := n - 1; i > 0 && i >= n-5; i-- {
		switch b := d.Blocks[i]; {
		case b.Type == Rule:
			return i
		case b.Type != Text && b.Type != Quote && b.Type != Comment,
			b.Type == Text && (LeadsWithDate(d.Lines[b.Start]) || d.holdsField(b)):
			i = 0
		}
	}
	if n > 2 && d.Blocks[n-1].Type == Text && isStampLine(d.Lines[d.Blocks[n-1].Start]) && d.Blocks[n-2].Type != Heading {
		return n - 1
	}
	return n
}

func (d *Doc) holdsField(b Block) bool {
	return slices.ContainsFunc(d.Lines[b.Start:b.End], func(line string) bool {
		class := FieldClass(line)
		return class == vocab.FieldDecision || class == vocab.FieldWhy
	})
}

// Title returns the section that the file's title heads, or the root if there
// is no single title.
func (s *Section) Title() *Section {
	if len(s.Children) == 1 && s.Children[0].Heading.Level == 1 {
		return s.Children[0]
	}
	return s
}

// Name returns the heading without its numbering and parenthesis, folded. It is
// "" for a heading that daybook wrote as an entry.
func (s *Section) Name() string { return s.name }

func sectionName(title string) string {
	if Annotated(title) {
		return ""
	}
	if i := strings.IndexAny(title, "(（"); i > 0 {
		title = title[:i]
	}
	name := vocab.Fold(title)
	if bare := strings.TrimLeft(name, "0123456789 "); bare != "" && !LeadsWithDate(title) {
		return bare
	}
	return name
}

// NewSection returns an empty section under a heading.
func NewSection(heading Block, parent *Section) *Section {
	return &Section{Heading: heading, Parent: parent, End: heading.End, name: sectionName(heading.Title)}
}

// BodyEnd returns the line after the last content before any sub-heading.
func (s *Section) BodyEnd() int {
	for _, b := range slices.Backward(s.Body) {
		if b.Type != Rule {
			return b.End
		}
	}
	return s.Heading.End
}

// Configured returns the role that the settings give the section, or "".
func (d *Doc) Configured(s *Section) string {
	role := ""
	for r, names := range d.Opts.Sections {
		for _, name := range names {
			if name = vocab.Fold(name); r > role && (name == s.Name() || name == vocab.Fold(s.Heading.Title)) {
				role = r
			}
		}
	}
	return role
}

// Ignored reports whether a section is a template, a legend or the like.
func (d *Doc) Ignored(s *Section) bool {
	if role := d.Configured(s); role != "" {
		return role == "ignore"
	}
	return holdsNoMemory(s.Name()) && !Marked(s.Heading.Title)
}

// holdsNoMemory takes "Decision Template" and "Template for new entries", but
// not "Email template is broken".
func holdsNoMemory(name string) bool {
	first, rest, _ := strings.Cut(name, " ")
	subject := vocab.Empty.Class(first) == vocab.EmptyNoun || first == "adr" || first == "entry" || first == "log"
	return vocab.Common.Class(name) == vocab.CommonIgnore || subject && vocab.Common.Class(rest) == vocab.CommonIgnore ||
		strings.HasPrefix(name, "how to ") || strings.HasPrefix(name, "template for ")
}

// Fielded reports whether a section's body is the labelled fields of one thing,
// rather than things of their own.
func (d *Doc) Fielded(s *Section) bool {
	labelled := func(line string) bool { return FieldClass(line) != "" && !isStampLine(line) }
	return slices.ContainsFunc(s.Body, func(b Block) bool {
		return d.IsField(b) || b.Type == Text && slices.ContainsFunc(d.Lines[b.Start:b.End], labelled)
	})
}

// IsField reports whether a block is a list item that gives a field of the entry above.
func (d *Doc) IsField(b Block) bool {
	line := d.Lines[b.Start]
	return b.Type == ListItem && FieldClass(line) != "" && !HasBox(line) && !d.AnnotatedBlock(b)
}

// GroupName reports whether a heading's text, such as "High priority" or
// "This week", only sorts the entries below it.
func GroupName(text string) bool {
	name, _, _ := strings.Cut(text, " (")
	if vocab.Common.Class(name) == vocab.CommonGroup {
		return true
	}
	words := strings.Fields(vocab.Fold(name[:min(len(name), 60)]))
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool {
		class := vocab.Common.Class(word)
		return class != vocab.CommonGroup && class != vocab.CommonFiller
	})
}

// Has reports whether the section's body holds a block of the type.
func (s *Section) Has(t BlockType) bool {
	return slices.ContainsFunc(s.Body, func(b Block) bool { return b.Type == t })
}

// HasProse reports whether the section's body holds a paragraph that is more
// than a remark.
func (d *Doc) HasProse(s *Section) bool {
	return slices.ContainsFunc(s.Body, func(b Block) bool { return b.Type == Text && !Remark(d.Lines[b.Start]) })
}

// HeadingLine returns the heading of the given level.
func HeadingLine(level int, title string) string {
	return strings.Repeat("#", min(level, 6)) + " " + title
}

// labelLevel is the level of a bold line that stands for a heading.
const labelLevel = 7

// Labelled reports whether a bold line, not a heading, starts the section.
func (s *Section) Labelled() bool { return s.Heading.Level == labelLevel }

// SplitAtLabels makes sub-sections of the lists in a section's body that bold
// lines introduce, if known accepts any of them.
func (d *Doc) SplitAtLabels(s *Section, known func(*Section) bool) {
	var parts []*Section
	own := len(s.Body)
	for i, b := range s.Body {
		if last := d.Lines[b.End-1]; b.Type == Text && boldLine(last) {
			own = min(own, i)
			parts = append(parts, NewSection(Block{Type: Heading, Start: b.End - 1, End: b.End, Level: labelLevel, Title: last}, s))
		} else if n := len(parts); n > 0 && b.Type != Rule {
			parts[n-1].Body, parts[n-1].End = append(parts[n-1].Body, b), b.End
		}
	}
	if slices.ContainsFunc(parts, known) {
		s.Body, s.Children = s.Body[:own], append(parts, s.Children...)
	}
}

func boldLine(line string) bool {
	inner, ok := strings.CutPrefix(strings.TrimRight(line, ": "), "**")
	return ok && len(inner) > 2 && strings.Index(inner, "**") == len(inner)-2
}

// BoldStatement reports whether a paragraph opens with a statement in bold, as
// opposed to a label.
func BoldStatement(line string) bool {
	rest, bold := strings.CutPrefix(line, "**")
	inner, after, closed := strings.Cut(rest, "**")
	label := strings.HasSuffix(inner, ":") || strings.HasSuffix(inner, "：") || strings.HasPrefix(after, ":")
	sentence := strings.Contains(inner, " ") && (after != "" || strings.HasSuffix(inner, "."))
	return bold && closed && sentence && !label && FieldClass(line) == "" && !Remark(line)
}

// namesSection reports whether a heading with this text could be taken for a
// section's or a field's.
func namesSection(text string) bool {
	name := sectionName(text)
	for _, g := range []vocab.Group{vocab.Section, vocab.Blocked, vocab.Log, vocab.Common, vocab.Field, vocab.Stamp} {
		if g.Within(name) != "" {
			return true
		}
	}
	return name == ""
}
