package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/vocab"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
)

// rewritten finds what the append-only files held where HEAD left base, and no
// longer hold. Both sides are redacted first, so taking a secret out is no rewrite.
func rewritten(ctx context.Context, ws *workspace.Workspace, base string) ([]Finding, error) {
	_, fork, err := forkPoint(ctx, ws, base)
	if err != nil {
		return nil, err
	}
	head, err := ws.Head(ctx)
	if err != nil {
		return nil, err
	}
	h := ws.Repo.FetchingHistory(time.Minute)
	defer h.Close()
	was, err := memoryAt(ctx, ws, h, fork)
	committed, headErr := memoryAt(ctx, ws, h, head.Commit)
	err = cmp.Or(err, headErr)
	if err != nil {
		return nil, err
	}
	c := comparison{was: was, now: memory.Open(ws.Layout, redacted{ws.Files()}, ws.Options())}
	for _, role := range []store.Role{store.Decisions, store.StampLog, store.Folded} {
		c.compare(was.Layout.Path(role), ws.Path(role))
	}
	seen := map[string]bool{}
	for _, file := range was.Logs() {
		seen[moved(file, c.now)] = true
		c.compare(file, moved(file, c.now))
	}
	// A handoff file is history from its first commit, also on this branch.
	c.was = committed
	for _, file := range committed.Logs() {
		if !seen[moved(file, c.now)] && committed.Layout.Role(file) == store.Handoff {
			c.compare(file, moved(file, c.now))
		}
	}
	return c.found, c.failed
}

type comparison struct {
	was, now *memory.Memory
	found    []Finding
	failed   error
}

// loss is a piece of history that is gone, and the line of what took its place.
type loss struct {
	line    int
	message string
}

func (c *comparison) compare(old, file string) {
	before, err := c.was.Text(old)
	after, nowErr := c.now.Text(file)
	if err != nil && nowErr == nil {
		c.failed = fmt.Errorf("cannot compare with the base: %w", err)
	}
	if err != nil || nowErr != nil {
		return // a file that cannot be read is a finding already
	}
	if len(before) == 0 || slices.Equal(before, after) {
		return
	}
	role := c.now.Layout.Role(file)
	was, now := memory.Parse(role, before, c.now.Opts), memory.Parse(role, after, c.now.Opts)
	var losses []loss
	switch {
	case after == nil && (role == store.Handoff || role == store.Sessions || len(was.Entries()) > 0):
		losses = []loss{{1, "this file was deleted or moved"}}
	case role == store.Handoff && meaning(string(before)) != meaning(string(after)):
		losses = []loss{{changedLine(before, after), "a committed handoff file was edited"}}
	case role == store.Sessions:
		losses = lostFromLog(was, now, after, c.now.Opts)
	case role == store.Decisions:
		losses = c.lostDecisions(was.Entries(), now.Entries())
	case role != store.Handoff:
		losses = lostLines(was.Entries(), now.Entries(), before, after, c.now.Opts)
	}
	for _, l := range losses {
		c.found = append(c.found, Finding{File: file, Line: max(1, l.line), Rule: Rewritten, Message: "history was rewritten: " + l.message})
	}
}

// meaning reduces markdown to its words, so that no formatter changes it.
func meaning(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if markdown.IsDelimiter(line) || strings.Trim(line, "=") == "" {
			continue
		}
		line = strings.TrimLeft(line, "> ")
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(line[len(markdown.Marker(line)):], "|", " "), "#", " ") + " ")
	}
	return wording.Words(out.String())
}

// changedLine returns the line of after at which its words part from before's.
func changedLine(before, after []byte) int {
	rest, n := meaning(string(before)), 0
	for line := range strings.Lines(string(after)) {
		var same bool
		n++
		if words := meaning(line); strings.ContainsFunc(words, isWordy) {
			rest, same = strings.CutPrefix(strings.TrimLeft(rest, " "), words)
			if !same {
				break
			}
		}
	}
	return n
}

func isWordy(r rune) bool { return !strings.ContainsRune(" -*_`~.", r) }

func quoted(text string) string { return fmt.Sprintf("%q", page.Cut(markdown.OneLine(text), 60)) }

// lostLines is for the files whose entries are single lines, in any order. One
// that a formatter has wrapped is known by its paragraph.
func lostLines(was, now []entry.Entry, before, after []byte, opts entry.Options) (losses []loss) {
	have, paragraphs, intact := map[string]bool{}, map[string]bool{}, map[int]bool{}
	eachPiece(string(after), opts, func(text string, _ int) { paragraphs[meaning(text)] = true })
	eachPiece(string(before), opts, func(text string, line int) { intact[line] = paragraphs[meaning(text)] })
	for _, e := range now {
		have[wording.Words(e.Text)] = true
	}
	for _, e := range was {
		if !have[wording.Words(e.Text)] && !intact[e.Line] {
			losses = append(losses, loss{e.Line, quoted(e.Text) + " was changed or removed"})
		}
	}
	return losses
}

// lostFromLog wants each of daybook's blocks whole, and each paragraph or bullet
// of what people wrote, in any order.
func lostFromLog(was, now entry.Document, after []byte, opts entry.Options) (losses []loss) {
	blocks, pieces := map[string]entry.Span{}, map[string]bool{}
	for _, span := range now.Spans {
		if span.Entry != nil {
			blocks[span.Entry.ID] = span
		}
	}
	eachPiece(string(after), opts, func(text string, _ int) { pieces[meaning(text)] = true })
	all, line := sync.OnceValue(func() string { return meaning(string(after)) }), 0
	for _, span := range was.Spans {
		if e := span.Entry; e == nil || !strings.Contains(span.Text, "<!-- daybook ") {
			eachPiece(span.Text, opts, func(text string, at int) {
				// A piece can have grown, as a table does. The search is linear, so it is bounded.
				words := meaning(text)
				missing := strings.ContainsFunc(words, isWordy) && !pieces[words]
				if missing && len(losses) < 20 && !strings.Contains(all(), words) {
					losses = append(losses, loss{line + at, quoted(text) + " was changed or removed"})
				}
			})
		} else if kept, ok := blocks[e.ID]; !ok {
			losses = append(losses, loss{e.Line, "the block " + quoted(e.Text) + " was removed"})
		} else if meaning(kept.Text) != meaning(span.Text) {
			losses = append(losses, loss{kept.Entry.Line - 1 + changedLine([]byte(span.Text), []byte(kept.Text)), "the block " + quoted(e.Text) + " was edited"})
		}
		line += strings.Count(span.Text, "\n")
	}
	return losses
}

// eachPiece visits the top-level blocks of text, apart from a title, with their lines.
func eachPiece(text string, opts entry.Options, visit func(text string, line int)) {
	d := markdown.Parse([]byte(text), opts)
	for _, b := range d.Blocks {
		if b.Type != markdown.Heading || b.Level > 1 {
			visit(strings.Join(d.Lines[b.Start:b.End], "\n"), b.Start+1)
		}
	}
}

// lostDecisions allows a decision to move, to change its status, and to gain a
// field that was empty.
func (c *comparison) lostDecisions(was, now []entry.Entry) (losses []loss) {
	byWords := map[string][]entry.Entry{}
	for _, e := range now {
		byWords[wording.Words(e.Text)] = append(byWords[wording.Words(e.Text)], e)
	}
	forgotten := sync.OnceValue(c.forgotten)
	for _, old := range was {
		l := loss{old.Line, "the decision " + quoted(old.Text) + " was reworded or removed"}
		if !slices.ContainsFunc(byWords[wording.Words(old.Text)], func(e entry.Entry) bool {
			if dates.InFuture(old.Date, c.now.Opts.Today()) { // check asks for it to be corrected
				e.Date = old.Date
			}
			field := rewrittenField(old, e)
			if field != "date" || l.line == e.Line {
				l = loss{e.Line, fmt.Sprintf("the decision %s has a different %q", quoted(old.Text), field)}
			}
			return field == ""
		}) && !forgotten()[old.ID] {
			losses = append(losses, loss{l.line, l.message + "; add one that supersedes it instead"})
		}
	}
	return losses
}

func rewrittenField(old, now entry.Entry) string {
	for _, f := range [][3]string{{"date", old.Date, now.Date}, {"why", old.Why, now.Why}, {"rejected", old.Rejected, now.Rejected}} {
		if f[1] != "" && wording.Words(f[1]) != wording.Words(f[2]) {
			return f[0]
		}
	}
	for _, cite := range old.Supersedes {
		if !slices.ContainsFunc(now.Supersedes, func(have string) bool { return wording.Words(have) == wording.Words(cite) }) {
			return "supersedes"
		}
	}
	detail := meaning(now.Detail)
	for line := range strings.Lines(old.Detail) {
		if !strings.Contains(detail, meaning(line)) && markdown.FieldClass(line) != vocab.FieldStatus {
			return "detail"
		}
	}
	return ""
}

// forgotten returns the ids of the entries that a logged change has deleted, or that no
// longer supersede another since a reopen or an undo. The log then says so, and by whom.
func (c *comparison) forgotten() map[string]bool {
	ids := map[string]bool{}
	for _, b := range c.now.BlocksSince("") {
		for _, op := range memory.Ops(&b.Block) {
			ids[op.Entry.ID] = ids[op.Entry.ID] || op.Verb == memory.Forget || op.Unlinks()
		}
	}
	return ids
}
