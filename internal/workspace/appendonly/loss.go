package appendonly

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/sessionlog"
)

// Loss is the history that has vanished from one file.
type Loss struct {
	File    string
	Entries []entry.Entry
	// whole is the file as expected, and without is that file less the entries.
	whole, without []byte
}

// Losses returns what has vanished from the changed files, and from those that
// are back at HEAD's version although daybook has written to them since.
func (g *Guard) Losses(ctx context.Context, changed []string) ([]Loss, error) {
	s := g.s
	files := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !Covers(s.Role(file)) })
	for file, record := range g.records {
		if record.Base != "" && g.hasCopy(ctx, file) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	var losses []Loss
	for _, file := range slices.Compact(files) {
		now, err := s.Read(file)
		if err != nil {
			return nil, err
		}
		// A partial clone may lack the version to compare with, and a file may have been over the limit.
		if expected, err := g.expected(ctx, file, now); err == nil {
			losses = append(losses, withoutForgotten(s, compare(s, file, expected, now)))
		}
	}
	return slices.DeleteFunc(losses, func(l Loss) bool { return len(l.Entries) == 0 }), nil
}

// compare finds the entries of expected that are missing from now, even reworded.
func compare(s *store.Store, file string, expected, now []byte) Loss {
	loss := Loss{File: file}
	if len(expected) == 0 || bytes.HasPrefix(now, expected) {
		return loss
	}
	before, _, errBefore := markdown.Decode(expected)
	after, _, errAfter := markdown.Decode(now)
	if errBefore != nil || errAfter != nil { // whatever reads the file reports that
		return loss
	}
	lines := lineCounts(after)
	if take(maps.Clone(lines), string(before)) {
		return loss
	}
	role := s.Role(file)
	was := memory.Parse(role, before, s.Options())
	gone := unpaired(s, role, was, before, after)
	for _, span := range was.Spans {
		if !gone[span.Entry] {
			take(lines, span.Text)
		}
	}
	loss.whole = before
	for _, span := range was.Spans {
		// An entry whose lines are all there has only become unreadable, which list reports.
		if gone[span.Entry] && !take(lines, span.Text) {
			loss.Entries = append(loss.Entries, *span.Entry)
		} else {
			loss.without = append(loss.without, span.Text...)
		}
	}
	return loss
}

func lineCounts(text []byte) map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(string(text)) {
		counts[strings.TrimSpace(line)]++
	}
	return counts
}

// take counts off the lines of text, and reports whether they were all there.
func take(counts map[string]int, text string) bool {
	all := true
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		counts[line]--
		all = all && (line == "" || counts[line] >= 0)
	}
	return all
}

// unpaired returns the entries of was that have no counterpart in after.
func unpaired(s *store.Store, role store.Role, was entry.Document, before, after []byte) map[*entry.Entry]bool {
	old, gone := entriesOf(was), map[*entry.Entry]bool{}
	for _, e := range old {
		gone[e] = true
	}
	now := entriesOf(memory.Parse(role, after, s.Options()))
	if role == store.Decisions || role == store.StampLog {
		for _, i := range match.Pair(old, now) {
			if i >= 0 {
				delete(gone, old[i])
			}
		}
		return gone
	}
	have := map[string]bool{}
	for _, e := range now {
		have[e.ID] = true
	}
	for _, b := range sessionlog.Read(after, s.Options()) {
		for _, name := range otherNames(b) {
			have[name] = true
		}
	}
	for _, b := range sessionlog.Read(before, s.Options()) {
		if slices.ContainsFunc(otherNames(b), func(name string) bool { return have[name] }) {
			have[b.ID] = true
		}
	}
	maps.DeleteFunc(gone, func(e *entry.Entry, _ bool) bool { return have[e.ID] })
	return gone
}

func entriesOf(doc entry.Document) []*entry.Entry {
	var entries []*entry.Entry
	for _, span := range doc.Spans {
		if span.Entry != nil {
			entries = append(entries, span.Entry)
		}
	}
	return entries
}

// otherNames returns what a block is known by apart from its id: it is not lost if its
// session has saved it again under a new one, or if only its comment has gone.
func otherNames(b sessionlog.Block) []string {
	names := []string{b.Title + "\n" + b.Markdown()}
	if b.Sum != "" {
		names = append(names, b.Session+" "+b.Sum)
	}
	return names
}

// withoutForgotten drops a loss that consists of deletions by close --forget.
// The saved copy of the file lacks those entries too, but it is discarded as soon
// as any part of the file is committed.
func withoutForgotten(s *store.Store, l Loss) Loss {
	if len(l.Entries) == 0 {
		return l
	}
	forgotten := local.Forgotten(s.Shared)
	if slices.ContainsFunc(l.Entries, func(e entry.Entry) bool { return forgotten[e.ID].IsZero() }) {
		return l
	}
	return Loss{File: l.File}
}

// restoredIn returns a version of the file with the lost entries back in their places.
func (l Loss) restoredIn(s *store.Store, now []byte) []byte {
	if len(bytes.TrimSpace(now)) == 0 {
		return l.whole
	}
	return memory.Merger(s.Layout, s.Options())(l.File, l.without, now, l.whole)
}

// Describe names each lost entry, with its file.
func Describe(losses []Loss) []string {
	var names []string
	for _, l := range losses {
		summaries := map[string]string{}
		for _, b := range sessionlog.Read(l.whole, entry.Options{}) {
			summaries[b.ID] = b.Summary()
		}
		for _, e := range l.Entries {
			name, _ := secret.Redact(strings.TrimSpace(e.Cite() + " " + summaries[e.ID]))
			names = append(names, l.File+": "+page.Cut(name, 120))
		}
	}
	return names
}

// Restore returns the changes that put the lost entries back, and keep all that is there now.
func Restore(s *store.Store, losses []Loss) ([]store.Change, error) {
	var changes []store.Change
	for _, l := range losses {
		now, err := s.Read(l.File)
		if err != nil {
			return nil, err
		}
		changes = append(changes, store.Change{Path: l.File, Old: now, New: l.restoredIn(s, now)})
	}
	return changes, nil
}

// Accept makes the files as they are now the ones that are expected.
func (g *Guard) Accept(ctx context.Context, losses []Loss) error {
	for _, l := range losses {
		now, err := g.s.Read(l.File)
		if err != nil {
			return err
		}
		if err := g.expect(ctx, l.File, now); err != nil {
			return err
		}
	}
	return g.save(ctx)
}
