package recall

import (
	"cmp"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/vocab"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/sessionlog"
)

// maxJoined is the length from which a wrapped paragraph goes on in another document.
const maxJoined = 600

// cutter cuts free markdown into documents: one for each bullet, row, sentence
// run and line of code, so that a result cites the line that it shows.
type cutter struct {
	*markdown.Doc
	file string
	kind entry.Kind
	docs []index.Doc

	// These describe the place in the file that has been reached.
	block         int
	day, section  string
	inChangeBlock bool
	// blockStart is the first document of the block.
	blockStart int
}

// logDocs returns the lines of a log, or of anything else in the sessions folder.
func logDocs(file string, text []byte, opts entry.Options) []index.Doc {
	return proseDocs(file, text, entry.Session, opts)
}

func proseDocs(file string, text []byte, kind entry.Kind, opts entry.Options) []index.Doc {
	c := cutter{Doc: markdown.Parse(text, opts), file: file, kind: kind, block: 1, day: store.Day(file)}
	if kind != entry.Session {
		c.day = ""
	}
	for _, b := range c.Blocks {
		switch {
		case b.Type == markdown.Heading:
			c.heading(b)
		case b.Type == markdown.Comment && kind == entry.Session:
			c.closeBlock(b)
		case b.Type == markdown.Comment || b.Type == markdown.Rule || b.Type == markdown.FrontMatter:
		case c.inChangeBlock: // the entries that it changes are documents themselves
		case b.Type == markdown.ListItem && sessionlog.KindOf(c.section) != "":
			c.bullet(b)
		default:
			c.lines(b)
		}
	}
	return c.docs
}

func (c *cutter) heading(b markdown.Block) {
	title := markdown.Clean(b.Title)
	known := vocab.Handoff.Class(markdown.NewSection(b, nil).Name())
	c.section = cmp.Or(known, page.Cut(title, 60))
	if c.kind != entry.Session {
		c.block, c.section = c.block+1, page.Cut(title, 60)
		if c.kind == Prose && b.Level > 1 && saysSomething(title) && !markdown.Template(b.Title) {
			c.add(entry.Entry{Text: title, Line: b.Start + 1})
		}
		return
	}
	if b.Level <= 2 && known == "" {
		c.block, c.blockStart = c.block+1, len(c.docs)
		c.inChangeBlock = sessionlog.Block{Title: title}.Kind() == sessionlog.ChangeBlock && len(title) == len(sessionlog.ChangeBlock.Title(time.Time{}))
	}
	date, at, dated := dates.Find(title)
	if dated {
		title = title[:at] + title[at+date.Len:]
		if store.Day(c.file) == "" {
			c.day = date.Past(c.Opts.Now)
		}
	}
	if known == "" && !saysSomething(title) && b.Level <= 2 {
		c.section = ""
	} else if known == "" && saysSomething(title) && !c.inChangeBlock {
		c.add(entry.Entry{Text: markdown.Clean(b.Title), Line: b.Start + 1})
	}
}

// closeBlock reads the comment that ends one of daybook's blocks.
func (c *cutter) closeBlock(comment markdown.Block) {
	b, ok := sessionlog.ReadComment(strings.Join(c.Lines[comment.Start:comment.End], " "))
	if !ok {
		return
	}
	for i := c.blockStart; i < len(c.docs); i++ {
		c.docs[i].Extra = append([]byte(b.ID), c.docs[i].Extra...)
	}
	if len(b.Withdraws) > 0 {
		c.docs = append(c.docs, withdrawalDoc(c.file, c.day, b.Withdraws))
	}
	c.blockStart = len(c.docs)
}

// saysSomething tells a heading that names a subject from one that only names
// a block or a section.
func saysSomething(title string) bool {
	words := 0
	for word := range strings.FieldsSeq(wording.Words(title)) {
		if strings.Trim(word, "0123456789:+-—") != "" {
			words++
		}
	}
	return words >= 3 && !strings.HasPrefix(title, "Handoff from ") && !strings.EqualFold(title, "Notes for next session")
}

// bullet reads a list item as the state file's parser will, so that it is known
// for the same entry.
func (c *cutter) bullet(b markdown.Block) {
	it := c.Read(b.Start, b.End, entry.Bullet, sessionlog.KindOf(c.section))
	if it == nil {
		c.lines(b)
		return
	}
	it.Entry.Line = b.Start + 1
	c.add(it.Entry)
	if sessionlog.Finishes(c.section) {
		c.docs[len(c.docs)-1].Keys = []string{wordsKey(it.Entry.Text)}
	}
}

func (c *cutter) lines(b markdown.Block) {
	for i := b.Start; i < b.End; i++ {
		line, first := c.Lines[i], i
		isTableHead := b.Type == markdown.Table && (i == b.Start || markdown.IsDelimiter(line))
		isPlaceholder := b.Type != markdown.Code && (markdown.Placeholder(line) || markdown.Unfilled(line))
		if isTableHead || isFence(line) || isPlaceholder {
			continue
		}
		text := bare(line)
		wraps := b.Type != markdown.Code && b.Type != markdown.Table
		for wraps && i+1 < b.End && len(text) < maxJoined && continues(c.Lines[i], c.Lines[i+1]) {
			i++
			text += " " + bare(c.Lines[i])
		}
		if b.Type != markdown.Code {
			text = markdown.Clean(text)
		}
		if wording.Words(text) != "" {
			c.add(entry.Entry{Text: text, Line: first + 1, Tags: tagsIn(text)})
		}
	}
}

func isFence(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// continues reports whether line carries on an unfinished sentence.
func continues(above, line string) bool {
	end := strings.TrimSpace(above)
	return end != "" && !strings.ContainsAny(end[len(end)-1:], ".!?:") && markdown.Wraps(above, line)
}

// bare returns a line without what makes it a quote, a bullet or a row.
func bare(line string) string {
	line = strings.TrimLeft(line, "> \t")
	return strings.Trim(line[len(markdown.Marker(line)):], "| \t")
}

func tagsIn(text string) (tags []string) {
	if !strings.Contains(text, "#") {
		return nil
	}
	for word := range strings.FieldsSeq(text) {
		if n := wording.TagLen(word); n > 0 {
			tags = append(tags, word[1:n])
		}
	}
	return tags
}

func (c *cutter) add(e entry.Entry) {
	e.ID, e.Kind, e.Date = "", c.kind, c.day
	d := sectionDoc(memory.Entry{Entry: e, File: c.file}, c.section)
	d.Block = c.block
	if c.section == sessionlog.NextActions {
		d.Keys = []string{plannedKey(e.Text)}
	}
	c.docs = append(c.docs, d)
}
