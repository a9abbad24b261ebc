package sessionlog

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/markdown"
)

// Leave puts a block's summary, next actions and notes into NEXT_SESSION.md,
// newest first, and takes out the blocks that it replaces. Text that daybook did
// not write stays, and so does a block that someone has edited.
func Leave(next []byte, opts Options, b Block) ([]byte, error) {
	if len(next) == 0 {
		next = []byte("# Next Session\n")
	}
	next, err := TakeOut(next, opts, append([]string{b.ID}, b.Replaces...)...)
	if err != nil {
		return nil, err
	}
	d := markdown.Parse(next, opts)
	at := len(d.Lines)
	if i := slices.IndexFunc(d.Blocks, func(m markdown.Block) bool { return m.Type == markdown.Heading && m.Level > 1 }); i >= 0 {
		at = d.Blocks[i].Start
	}
	for _, old := range slices.Backward(blocks(d, false)) {
		if old.ID != "" && old.At.After(b.At) {
			at = old.end
			break
		} else if old.ID != "" {
			at = old.start
		}
	}
	name, _, _ := strings.Cut(b.Author, " <")
	note := b
	note.Title = strings.Join(slices.DeleteFunc([]string{b.At.Format("2006-01-02 15:04"), name, b.Branch}, func(s string) bool { return s == "" }), " · ")
	note.Handoff, note.Replaces, note.Sum, note.Basis = Handoff{}, nil, "", nil
	note.Add(Section{Name: Summary, Markdown: markdown.Sentence(b.Summary())})
	note.Add(b.Section(NextActions))
	note.Add(b.Section(NextSession))
	return d.Apply(d.Paragraph(at, note.lines(true))), nil
}

// TakeOut removes the blocks with the given ids from NEXT_SESSION.md, apart from one
// that someone has edited.
func TakeOut(next []byte, opts Options, ids ...string) ([]byte, error) {
	d := markdown.Parse(next, opts)
	if err := d.Writable(); err != nil {
		return nil, err
	}
	var gone []*markdown.Item
	for _, old := range blocks(d, false) {
		if old.ID != "" && !old.Edited && slices.Contains(ids, old.ID) {
			gone = append(gone, &markdown.Item{Start: old.start, End: old.end})
		}
	}
	return d.Apply(d.Remove(gone)...), nil
}
