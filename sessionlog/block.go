package sessionlog

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/wording"
)

// Block is one handoff in a log or in NEXT_SESSION.md.
type Block struct {
	// Title is the heading, such as "Session: 14:05".
	Title string
	Handoff

	// ID is empty in text that daybook did not write, and so are the fields
	// below it, apart from At where the heading has a time.
	ID      string
	Session string
	Author  string
	Branch  string
	At      time.Time
	// Sum identifies the handoff as it was given, so that a repeat is known.
	Sum        string
	Unattended bool
	// Replaces lists the blocks of NEXT_SESSION.md that this one's notes replace.
	Replaces []string
	// Withdraws lists the handoffs that this block takes back, and the entries that it
	// deletes for good, by id. What the logs say of them before it no longer counts.
	Withdraws []string
	// Basis is what the block's writer saw. It is nil in a block that took effect
	// as it was written, and in a handoff file from an earlier version.
	Basis *Basis
	// Edited is set when a block's words are no longer those that daybook wrote.
	Edited bool

	// Line is the first line, from 1.
	Line int

	start, end int
}

// Read returns all of a log as blocks, those that daybook wrote and the text
// around them. opts.Now gives the day and zone of a heading's bare time.
func Read(src []byte, opts Options) []Block {
	d := markdown.Parse(src, opts)
	return blocks(d, true)
}

// Parse reads a log or NEXT_SESSION.md for merging: each timed block is one span.
func Parse(src []byte, opts Options) Document {
	d := markdown.Parse(src, opts)
	var items []*markdown.Item
	seen := map[string]int{}
	for _, b := range blocks(d, false) {
		if b.At.IsZero() {
			continue
		}
		e := Entry{ID: b.ID, Kind: entry.Session, Text: b.Title, At: b.At, Date: b.At.Format(time.DateOnly)}
		if e.ID == "" {
			e.ID = wording.Hash(b.Title)
		}
		seen[e.ID]++
		if seen[e.ID] > 1 {
			e.ID = wording.Hash(e.ID + " " + strconv.Itoa(seen[e.ID]))
		}
		items = append(items, &markdown.Item{Entry: e, Shape: entry.Record, Start: b.start, End: b.end})
	}
	order := entry.OldestFirst
	if len(items) > 0 && markdown.LeadsWithDate(items[0].Entry.Text) {
		order = entry.NewestFirst
	}
	return d.Document(items, order)
}

// blocks cuts a file before each heading of level one or two, and after each
// of daybook's closing comments.
func blocks(d *markdown.Doc, sections bool) []Block {
	var found []Block
	start := 0
	cut := func(end int, closed bool) {
		if run := d.Blocks[start:end]; len(run) > 0 {
			if b := readRun(d, run, closed, sections); b.ID != "" || !b.At.IsZero() || len(b.Sections) > 0 {
				found = append(found, b)
			}
		}
		start = end
	}
	for i, b := range d.Blocks {
		if b.Type == markdown.Heading && b.Level <= 2 {
			cut(i, false)
		} else if b.Type == markdown.Comment && strings.HasPrefix(d.Lines[b.Start], trailerStart) {
			cut(i+1, true)
		}
	}
	cut(len(d.Blocks), false)
	return found
}

func readRun(d *markdown.Doc, run []markdown.Block, closed, sections bool) Block {
	b := Block{Line: run[0].Start + 1, start: run[0].Start}
	b.end = d.Trim(b.start, run[len(run)-1].End)
	if closed {
		last := run[len(run)-1]
		run = run[:len(run)-1]
		words := b.readTrailer(strings.Join(d.Lines[last.Start:last.End], " "))
		b.Edited = words != "" && words != wordSum(d.Lines[b.start:last.Start])
	}
	if len(run) > 0 && run[0].Type == markdown.Heading && run[0].Level <= 2 {
		b.Title = markdown.Clean(run[0].Title)
		if b.ID == "" {
			b.At = titleTime(b.Title, d.Opts.Now)
		}
		if b.ID != "" || !b.At.IsZero() || run[0].Level == 1 {
			run = run[1:]
		}
	}
	if sections {
		b.Handoff = readSections(d, run, false)
	}
	return b
}

// titleTime reads the time of "Session: 16:57" or "Session Close 17:06".
func titleTime(title string, day time.Time) time.Time {
	if !strings.HasPrefix(title, "Session") && !strings.HasPrefix(title, "Update") {
		return time.Time{}
	}
	for word := range strings.FieldsSeq(title) {
		if t, err := time.Parse("15:04", strings.Trim(word, "(),")); err == nil {
			return time.Date(day.Year(), day.Month(), day.Day(), t.Hour(), t.Minute(), 0, 0, day.Location())
		}
	}
	return time.Time{}
}

func wordSum(lines []string) string { return wording.Hash(wording.Words(strings.Join(lines, "\n"))) }

// lines writes the block. With sealed set, its comment lets a reader tell
// whether someone has changed it since.
func (b Block) lines(sealed bool) []string {
	lines := append([]string{"## " + markdown.Escape(b.Title), ""}, strings.Split(b.Markdown(), "\n")...)
	words := ""
	if sealed {
		words = wordSum(lines)
	}
	return append(lines, "", b.trailer(words))
}

// ErrNoTime is what Append returns for a block whose At is not set. Readers order
// blocks by their times, and a merge would take such a block for prose.
var ErrNoTime = errors.New("the block has no time")

// Append adds blocks to the end of a daily log, or of a new one. Each must have a time.
func Append(log []byte, opts Options, add ...Block) ([]byte, error) {
	if slices.ContainsFunc(add, func(b Block) bool { return b.At.IsZero() }) {
		return log, ErrNoTime
	}
	if len(log) == 0 {
		log = []byte("# Sessions " + opts.Today() + "\n")
	}
	d := markdown.Parse(log, opts)
	var lines []string
	for _, b := range add {
		lines = append(append(lines, ""), b.lines(false)...)
	}
	if err := d.Writable(); err != nil || len(lines) == 0 {
		return log, err
	}
	return d.Apply(d.Paragraph(len(d.Lines), lines[1:])), nil
}
