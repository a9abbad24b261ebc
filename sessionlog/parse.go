package sessionlog

import (
	"errors"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/vocab"
)

// ParseHandoff reads a handoff as a person or a model types it: its text is
// taken as it is, not as escaped markdown. An empty handoff is an error.
func ParseHandoff(src []byte, opts Options) (Handoff, error) {
	d := markdown.Parse(unwrapped(src, opts), opts)
	// A fence or comment that is never closed would swallow the sections after it.
	for range 8 {
		damage, ok := errors.AsType[*markdown.Damage](d.Writable())
		if !ok {
			break
		}
		line := damage.Line - 1
		d = markdown.Parse(d.Apply(markdown.Splice{From: line, To: line + 1, Lines: []string{`\` + strings.TrimSpace(d.Lines[line])}}), opts)
	}
	if splices := labelsAsHeadings(d); len(splices) > 0 {
		d = markdown.Parse(d.Apply(splices...), opts)
	}
	if splices := nestFields(d); len(splices) > 0 {
		d = markdown.Parse(d.Apply(splices...), opts)
	}
	h := readSections(d, d.Blocks, true)
	if len(h.Sections) == 0 {
		return h, errors.New("the handoff is empty")
	}
	return h, nil
}

// readSections cuts blocks into sections at their headings. Text before the
// first heading is Topics.
func readSections(d *markdown.Doc, blocks []markdown.Block, typed bool) Handoff {
	var sections []Section
	at, level, start := Section{Name: Topics}, 0, 0
	for i := 0; i <= len(blocks); i++ {
		var next Section
		if i < len(blocks) {
			if blocks[i].Type != markdown.Heading {
				continue
			}
			next = headed(blocks[i])
			inNote := next.Unknown && at.Name == NextSession && blocks[i].Level > level
			// Logging a handoff pushes the headings inside its sections below level 3.
			demoted := blocks[i].Level > 3 && level > 0 && level <= 3
			if inNote || demoted && !typed {
				continue
			}
			level = blocks[i].Level
		}
		sections = append(sections, readSection(d, at, blocks[start:i], typed))
		at, start = next, i+1
	}
	return joined(sections)
}

// headed returns the empty section that a heading starts.
func headed(heading markdown.Block) Section {
	heading.Title = markdown.Clean(heading.Title)
	if name := vocab.Handoff.Class(markdown.NewSection(heading, nil).Name()); name != "" {
		return Section{Name: name}
	}
	return Section{Name: heading.Title, Unknown: true}
}

func readSection(d *markdown.Doc, s Section, blocks []markdown.Block, typed bool) Section {
	kind := s.kind()
	var kept []string
	for i, b := range blocks {
		lines := d.Lines[b.Start:b.End]
		if saysNone(b, lines) || b.Type == markdown.Rule {
			continue
		}
		entries := readBlock(d, b, kind, typed)
		if typed && len(entries) == 0 && kind != entry.Session { // then it is what its lines will be once they are logged
			entries = readBlock(d, b, kind, false)
		}
		unreadTable := b.Type == markdown.Table && kind != entry.Session && len(entries) == 0
		if typed && unreadTable {
			lines = slices.Concat([]string{"```"}, lines, []string{"```"}) // or logging it could make entries of it
		}
		s.Entries = append(s.Entries, entries...)
		if kind == entry.Session || len(entries) == 0 {
			if len(kept) > 0 && (b.Start > blocks[i-1].End || b.Type != markdown.ListItem) {
				kept = append(kept, "")
			}
			kept = append(kept, lines...)
		}
	}
	s.Markdown = strings.Join(kept, "\n")
	return s
}

// saysNone reports whether a block is a single line such as "- None".
func saysNone(b markdown.Block, lines []string) bool {
	return len(lines) == 1 && isListOrText(b) && markdown.Nothing(withoutAside(lines[0]))
}

func isListOrText(b markdown.Block) bool {
	return b.Type == markdown.ListItem || b.Type == markdown.Text
}

// holdsEntry reports whether a block that is not a table is an entry. Where lines
// are only logged, a quote is one too. Elsewhere, a line that introduces a list is not.
func holdsEntry(b markdown.Block, lines []string, kind entry.Kind) bool {
	if kind == entry.Session {
		return isListOrText(b) || b.Type == markdown.Quote
	}
	introducesList := b.Type == markdown.Text && len(lines) == 1 && strings.HasSuffix(lines[0], ":")
	return isListOrText(b) && !introducesList
}

func readBlock(d *markdown.Doc, b markdown.Block, kind entry.Kind, typed bool) []Entry {
	lines := d.Lines[b.Start:b.End]
	var items []*markdown.Item
	switch {
	case b.Type == markdown.Table:
		if columns, _ := markdown.ReadColumns(markdown.Header(lines[0]), kind); columns.Usable() {
			items = d.Rows(b, columns, kind)
		}
	case !holdsEntry(b, lines, kind):
	case typed:
		items = []*markdown.Item{{Entry: markdown.DraftBullet(lines, kind, d.Opts), Start: b.Start}}
	case b.Type == markdown.ListItem:
		items = []*markdown.Item{d.Read(b.Start, b.End, entry.Bullet, kind)}
	default:
		items = []*markdown.Item{d.Read(b.Start, b.End, entry.Plain, kind)}
	}
	var entries []Entry
	for _, it := range items {
		if it != nil && it.Entry.Text != "" {
			it.Entry.Line = it.Start + 1
			entries = append(entries, it.Entry)
		}
	}
	return entries
}
