package protocol

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/brief"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/sessionlog"
)

// The briefing shows up to recentSessions sessions from the recentSessionDays
// before the last one.
const (
	recentSessions    = 3
	recentSessionDays = 7
	maxNoteLines      = 300
)

// sessions fills in the notes for this session, and the recent sessions.
func (g *gatherer) sessions(c *content) {
	m, b := g.view(), &c.Briefing
	me, _ := Author(g.ctx, g.s) // then every note is labelled with its author
	var blocks []memory.Block
	if logs := m.Logs(); len(logs) > 0 {
		blocks = m.BlocksSince(dates.Add(min(g.s.Today(), store.Day(logs[len(logs)-1])), -recentSessionDays))
	}
	blocks = slices.DeleteFunc(blocks, func(b memory.Block) bool { return b.Kind() == sessionlog.ChangeBlock || b.Summary() == "" })
	slices.Reverse(blocks)
	b.Stopped, b.Sessions = g.notes(me), []brief.Note{}
	shown := func(block memory.Block) bool {
		return slices.ContainsFunc(b.Stopped, func(n brief.Note) bool { return n.Block != "" && n.Block == block.ID })
	}
	last := slices.IndexFunc(blocks, func(b memory.Block) bool { return !b.Unattended && (b.ID == "" || SameAuthor(b.Author, me)) })
	if stamp := m.Stamp(); len(blocks) > 0 {
		block := blocks[max(last, 0)]
		if c.Last.At, c.Last.Session = block.At, block.Session; !shown(block) {
			b.Stopped = slices.Insert(b.Stopped, 0, g.note(block, me))
			b.Stopped[0].Block = ""
		}
		blocks = slices.Delete(blocks, max(last, 0), max(last, 0)+1)
	} else if c.Last.At = stamp.At; stamp.Detail != "" && stamp.Date != "" {
		b.Stopped = slices.Insert(b.Stopped, 0, brief.Note{At: stamp.At, Summary: page.Cut(stamp.Detail, 600), File: g.s.Path(store.Current)})
	}
	earlier := 1
	for _, block := range slices.DeleteFunc(blocks, shown) {
		today := dates.Day(block.At, g.s.Now) == g.s.Today()
		if !today && (block.Kind() == sessionlog.UpdateBlock || earlier >= recentSessions) || len(b.Sessions) >= 15 {
			continue
		}
		note := g.note(block, me)
		if note.Block, note.Next, note.Lines = "", nil, nil; !today {
			earlier++
		}
		for _, topic := range block.Section(sessionlog.Topics).Entries {
			if today && topic.Text != note.Summary && len(note.Lines) < 5 {
				note.Lines = append(note.Lines, page.Cut(topic.Text, 200))
			}
		}
		b.Sessions = append(b.Sessions, note)
	}
}

// notes reads NEXT_SESSION.md: the user's own blocks, other people's, and then
// whatever daybook did not write.
func (g *gatherer) notes(me string) []brief.Note {
	file := g.s.Path(store.NextSession)
	notes := []brief.Note{}
	for _, block := range g.view().Blocks(file) {
		if block.ID != "" && len(notes) < maxItems {
			notes = append(notes, g.note(block, me))
		}
	}
	slices.SortStableFunc(notes, func(a, b brief.Note) int {
		return cmp.Or(cmp.Compare(rank(a.Author != ""), rank(b.Author != "")), b.At.Compare(a.At))
	})
	text, _ := g.view().Text(file)
	foreign := brief.Note{File: file}
	for _, span := range sessionlog.Parse(text, g.s.Options()).Spans {
		if span.Entry == nil || !slices.ContainsFunc(notes, func(n brief.Note) bool { return n.Block == span.Entry.ID }) && len(notes) < maxItems {
			foreign.Lines = append(foreign.Lines, readable(span.Text)...)
		}
	}
	if len(foreign.Lines) > 0 && strings.HasPrefix(foreign.Lines[0], "# ") && len(foreign.Lines[0]) < 30 {
		foreign.Lines = foreign.Lines[1:]
	}
	if foreign.Lines = foreign.Lines[:min(len(foreign.Lines), maxNoteLines)]; len(foreign.Lines) > 0 {
		notes = append(notes, foreign)
	}
	return notes
}

// readable returns the lines of some markdown that say something.
func readable(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), " \t\r\n")
		if bare := strings.TrimSpace(line); bare != "" && !markdown.IsRule(bare) && (!strings.HasPrefix(bare, "<!--") || !strings.HasSuffix(bare, "-->")) {
			lines = append(lines, page.Cut(strings.ReplaceAll(line, `\<`, "<"), 20000))
		}
		if len(lines) > maxNoteLines {
			break
		}
	}
	return lines
}

func (g *gatherer) note(b memory.Block, me string) brief.Note {
	n := brief.Note{Block: b.ID, At: b.At, Summary: page.Cut(b.Summary(), 2000), File: b.File}
	if b.ID != "" && !SameAuthor(b.Author, me) {
		name, _, _ := strings.Cut(b.Author, " <")
		n.Author = cmp.Or(name, "someone else")
	} else if b.Unattended {
		n.Author = "an unattended run"
	}
	if g.h != nil && b.Branch != g.h.Head.Branch {
		n.Branch = b.Branch
	}
	for _, next := range b.Section(sessionlog.NextActions).Entries {
		text := strings.Join(slices.DeleteFunc([]string{next.Text, next.Why, next.Next, next.Detail}, func(s string) bool { return s == "" }), "; ")
		if next.Due != "" && !strings.Contains(text, next.Due) {
			text += " (due " + next.Due + ")"
		}
		if len(n.Next) < maxNoteLines {
			n.Next = append(n.Next, page.Cut(text, 4000))
		}
	}
	n.Lines = readable(b.Section(sessionlog.NextSession).Markdown)
	if len(n.Next) > 0 && n.Summary == n.Next[0] || len(n.Lines) > 0 && strings.TrimPrefix(n.Lines[0], markdown.Marker(n.Lines[0])) == n.Summary {
		n.Summary = ""
	}
	return n
}
