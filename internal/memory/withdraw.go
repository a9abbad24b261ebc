package memory

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/sessionlog"
)

// A log is never rewritten. To take back a handoff, or the words of a deleted entry,
// a later block names it in Withdraws, and every reader of logs leaves it out.

// Withdrawals holds when each handoff or entry was last taken back, by id.
type Withdrawals map[string]time.Time

// WithdrawalsIn collects what some blocks take back.
func WithdrawalsIn(blocks []Block) Withdrawals {
	w := Withdrawals{}
	for _, b := range blocks {
		w.Add(b)
	}
	return w
}

// Add collects what one more block takes back.
func (w Withdrawals) Add(b Block) {
	for _, id := range b.Withdraws {
		if b.At.After(w[id]) {
			w[id] = b.At
		}
	}
}

// Has reports whether a handoff has been taken back.
func (w Withdrawals) Has(id string) bool { return !w[id].IsZero() }

// IDsOfLine returns the ids of the entries that a line in a log of some day can stand for.
func IDsOfLine(text, day string) []string {
	var ids []string
	for _, kind := range entry.Writable() {
		e := entry.Entry{Kind: kind, Text: text, Date: day}
		ids = append(ids, idOf(e))
		e.Exact = true
		ids = append(ids, idOf(e))
	}
	return ids
}

// StampID returns the id under which a stamp with some summary is taken back.
func StampID(summary string) string { return idOf(entry.Entry{Kind: entry.Stamp, Text: summary}) }

// Covers reports whether a line that was logged in a section at a time has the words of an entry
// that was deleted afterwards.
func (w Withdrawals) Covers(section, text string, at time.Time) bool {
	if len(w) == 0 {
		return false
	}
	if section == changesSection {
		_, text, _ = strings.Cut(text, ": ")
	}
	return slices.ContainsFunc(IDsOfLine(text, at.Format(time.DateOnly)), func(id string) bool { return w.Has(id) && !w[id].Before(at) })
}

// Standing returns the blocks that have not been taken back, without the lines that have.
func (w Withdrawals) Standing(blocks []Block) []Block {
	if len(w) == 0 {
		return blocks
	}
	var standing []Block
	for _, b := range blocks {
		if !w.Has(b.ID) {
			standing = append(standing, w.Strip(b))
		}
	}
	return standing
}

// Strip returns a block without the lines that have been taken back.
func (w Withdrawals) Strip(b Block) Block {
	if len(w) == 0 {
		return b
	}
	b.Sections = slices.Clone(b.Sections)
	for i := range b.Sections {
		s := &b.Sections[i]
		covered := func(text string) bool { return w.Covers(s.Name, text, b.At) }
		s.Entries = slices.DeleteFunc(slices.Clone(s.Entries), func(e entry.Entry) bool { return covered(e.Text) })
		lines := slices.DeleteFunc(strings.Split(s.Markdown, "\n"), func(line string) bool { return covered(line[len(markdown.Marker(line)):]) })
		s.Markdown = strings.Join(lines, "\n")
	}
	return b
}

// Handoffs returns the updates and ends in the logs of a day and later, oldest first,
// without what has been taken back.
func (m *Memory) Handoffs(since string) []Block {
	blocks := m.BlocksSince(since)
	return slices.DeleteFunc(WithdrawalsIn(blocks).Standing(blocks), func(b Block) bool { return b.Kind() == sessionlog.ChangeBlock })
}

// Notes returns the blocks of NEXT_SESSION.md, without what has been taken back.
func (m *Memory) Notes() []Block {
	notes, since := m.Blocks(m.Layout.Path(store.NextSession)), m.Opts.Today()
	for _, note := range notes {
		if note.ID != "" {
			since = min(since, note.At.Format(time.DateOnly))
		}
	}
	const lookBackDays = 60 // a note that nobody replaces must not make every briefing read every log
	withdrawn := m.withdrawalsSince(max(since, dates.Add(m.Opts.Today(), -lookBackDays)))
	notes = slices.DeleteFunc(notes, func(note Block) bool { return withdrawn.Has(note.ID) && !note.Edited })
	for i, note := range notes {
		notes[i] = withdrawn.Strip(note)
	}
	return notes
}

// withdrawalsSince parses only those of the logs of a day and later that can take something back.
func (m *Memory) withdrawalsSince(day string) Withdrawals {
	for _, file := range m.Logs() {
		if store.Day(file) < day {
			continue
		}
		if text, _ := m.Text(file); bytes.Contains(text, []byte("withdraws=")) { // a log that cannot be read has none
			return WithdrawalsIn(m.BlocksSince(store.Day(file)))
		}
	}
	return nil
}

// FindBlock returns the latest logged block whose id starts with a prefix.
func (m *Memory) FindBlock(prefix string) (Block, bool) {
	for _, file := range slices.Backward(m.Logs()) {
		if text, _ := m.Text(file); !bytes.Contains(text, []byte("id="+prefix)) { // a log that cannot be read has none
			continue
		}
		for _, b := range slices.Backward(m.Blocks(file)) {
			if strings.HasPrefix(b.ID, prefix) {
				return b, true
			}
		}
	}
	return Block{}, false
}

// Withdrawing makes a change block take back a handoff, and returns the operation for that.
func Withdrawing(b *sessionlog.Block, handoff Block) Op {
	b.Withdraws = slices.Insert(b.Withdraws, 0, handoff.ID)
	b.Withdraws = append(b.Withdraws, StampID(page.Cut(handoff.Summary(), maxStamp)))
	b.Add(withdrawnNotice(handoff, b.At))
	return Op{Verb: withdraw, block: b, At: b.At}
}

func withdrawnNotice(handoff Block, at time.Time) sessionlog.Section {
	text := fmt.Sprintf("The handoff of %s (%s) was withdrawn on %s.", handoff.At.Format("2006-01-02 15:04"), handoff.ID, at.Format(time.DateOnly))
	return sessionlog.Section{Name: withdrawnSection, Unknown: true, Markdown: text}
}

// withdraw takes back what a handoff did apart from its entries, which have operations of their own.
func (m *Memory) withdraw(op Op) error {
	if len(op.block.Withdraws) == 0 {
		return nil
	}
	handoff, found := m.FindBlock(op.block.Withdraws[0])
	if !found {
		return nil
	}
	if m.hasStampOf(handoff) {
		notice := entry.Entry{Text: "The handoff of " + handoff.At.Format("2006-01-02 15:04") + " was withdrawn."}
		m.stamps = append(m.stamps, Op{Verb: stamp, Entry: notice, At: op.At})
	}
	return errors.Join(m.markInItsLog(op, handoff), m.restoreNotes(op, handoff))
}

func (m *Memory) hasStampOf(handoff Block) bool {
	summary := wording.Words(page.Cut(handoff.Summary(), maxStamp))
	return handoff.Kind() == sessionlog.EndBlock && wording.Words(m.Stamp().Detail) == summary
}

// markInItsLog tells whoever reads an earlier day's log. A handoff file never changes.
func (m *Memory) markInItsLog(op Op, handoff Block) error {
	if m.Layout.Role(handoff.File) != store.Sessions || handoff.File == m.Layout.Log(op.day()) {
		return nil
	}
	mark := sessionlog.Block{
		Title: op.block.Title, ID: wording.Hash("withdraws " + op.block.ID + handoff.ID), Session: op.block.Session, At: op.At, Withdraws: []string{handoff.ID},
	}
	mark.Add(withdrawnNotice(handoff, op.At))
	return m.rewrite(handoff.File, func(src []byte) ([]byte, error) {
		if bytes.Contains(src, []byte("id="+mark.ID)) {
			return src, nil
		}
		return sessionlog.Append(src, m.Opts, mark)
	})
}

// restoreNotes takes a handoff's notes out of NEXT_SESSION.md, and puts back those that they replaced.
func (m *Memory) restoreNotes(op Op, handoff Block) error {
	file := m.Layout.Path(store.NextSession)
	if !slices.ContainsFunc(m.Blocks(file), func(note Block) bool { return note.ID == handoff.ID }) {
		return nil
	}
	return m.rewrite(file, func(src []byte) ([]byte, error) {
		src, err := sessionlog.TakeOut(src, m.Opts, handoff.ID)
		for _, id := range handoff.Replaces {
			if old, found := m.FindBlock(id); found && err == nil {
				old.Replaces = nil
				src, err = sessionlog.Leave(src, op.options(m.Opts), old.Block)
			}
		}
		return src, err
	})
}
