package markdown

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/vocab"
)

// Configured returns the role that the settings give the section, or "".
func (d *Doc) Configured(s *Section) string {
	role := ""
	for r, names := range d.Opts.Sections {
		for _, name := range names {
			// Of two roles that claim a heading, the later in the alphabet wins.
			name = vocab.Fold(name)
			if r > role && (name == s.Name() || name == vocab.Fold(s.Heading.Title)) {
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

// holdsNoMemory accepts "Decision Template" and "How to add an entry", but not
// "Email template is broken" or "How to deploy".
func holdsNoMemory(name string) bool {
	if vocab.Common.Class(name) == vocab.CommonIgnore || namesRules(name) {
		return true
	}
	if strings.HasPrefix(name, "how to ") || strings.HasPrefix(name, "template for ") {
		return AboutTheFile(name)
	}
	first, rest, _ := strings.Cut(name, " ")
	aboutEntries := vocab.Empty.Class(first) == vocab.EmptyNoun || slices.Contains([]string{"adr", "entry", "log"}, first)
	return aboutEntries && (vocab.Common.Class(rest) == vocab.CommonIgnore || namesRules(rest))
}

// namesRules accepts "Guidelines", which may be for the file or for the project.
func namesRules(name string) bool { return vocab.Common.Class(name) == vocab.CommonRules }

// Aside reports whether a heading names a section that stands beside a run of
// entries, such as "Executive summary" or "Design principles".
func Aside(name string) bool {
	const mostWords = 4
	if vocab.Common.Class(name) == vocab.CommonAside || strings.HasPrefix(name, "quick reference ") {
		return true
	}
	last := name[strings.LastIndexByte(name, ' ')+1:]
	first, rest, _ := strings.Cut(name, " ")
	if vocab.Common.Class(first) == vocab.CommonTopic && strings.HasPrefix(rest, "of ") {
		return true
	}
	return strings.Count(name, " ") < mostWords && vocab.Common.Class(last) == vocab.CommonTopic
}

// AllLabelled reports whether a section has a list, and each item of it starts with
// a label, in whatever language.
func (d *Doc) AllLabelled(s *Section) bool {
	return s.Has(ListItem) && !slices.ContainsFunc(s.Body, func(b Block) bool {
		return b.Type == ListItem && !d.AnnotatedBlock(b) && anyLabel(d.Lines[b.Start]) == ""
	})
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
	if b.Type != ListItem || FieldClass(line) == "" {
		return false
	}
	return !HasBox(line) && !d.AnnotatedBlock(b)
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

// HasProse reports whether the section's body holds a paragraph that is more
// than a remark.
func (d *Doc) HasProse(s *Section) bool {
	return slices.ContainsFunc(s.Body, func(b Block) bool { return b.Type == Text && !Remark(d.Lines[b.Start]) })
}

// BoldStatement reports whether a paragraph opens with a statement in bold, as
// opposed to a label.
func BoldStatement(line string) bool {
	rest, bold := strings.CutPrefix(line, "**")
	inner, after, closed := strings.Cut(rest, "**")
	if !bold || !closed {
		return false
	}
	if endsInColon(inner) || strings.HasPrefix(after, ":") {
		return false
	}
	sentence := strings.Contains(inner, " ") && (after != "" || strings.HasSuffix(inner, "."))
	return sentence && FieldClass(line) == "" && !Remark(line)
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
