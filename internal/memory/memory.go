// Package memory is the project's memory as a whole: every file's entries, and
// the one routine that applies operations to them.
//
// It reads through Files, which may be a working tree or a commit, and never
// writes: Changes returns the bytes for the caller to store.
//
// Begin with Open and Memory.Apply. View also applies the handoff files that are
// not folded yet: pending.go orders their blocks, and replay.go merges each with
// the entries as they are, from the Basis that its writer recorded.
package memory

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/skim"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/sessionlog"
)

// Files is where memory is read from. Paths are relative to the repository root.
type Files interface {
	// Read returns nil for a file that does not exist.
	Read(path string) ([]byte, error)
	// List returns the sorted names in a folder, which need not exist.
	List(dir string) ([]string, error)
}

// Entry is an entry and where it is written.
type Entry struct {
	entry.Entry
	File string
	// Origin is "personal" or a branch's name, if the entry is from elsewhere.
	Origin string
	// Source names the convention of an entry that is in a file which daybook only reads.
	Source string
}

// Unread is content that was not understood, or a file that could not be read.
type Unread struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// Memory reads each file once, when it is first needed. It is for one goroutine.
type Memory struct {
	Layout store.Layout
	Opts   entry.Options

	// Sourced, if set, returns the entries of other tools' files, which Select then includes.
	Sourced func() []Entry
	// Skim, if set, reads the files of entries, and may leave some out. Such a Memory is only for reading.
	Skim func(store.Role, []byte) skim.File

	files  Files
	texts  map[string]*text
	tables map[store.Role]*table
	logs   []string
	stamps []Op
	// past is set while handoff files are applied, which can arrive late.
	past    *opHistory
	replay  replay
	skipped []Unread
	// unabridged lets a test compare the two ways of writing.
	unabridged bool
}

// Open returns the memory in files, as the state files have it. ApplyPending
// adds what handoff files say.
func Open(layout store.Layout, files Files, opts entry.Options) *Memory {
	return &Memory{Layout: layout, Opts: opts, files: files, texts: map[string]*text{}, tables: map[store.Role]*table{}, replay: replay{}}
}

// View returns the memory in files as a reader should see it, with the handoff
// files that are not folded yet applied.
func View(layout store.Layout, files Files, opts entry.Options) *Memory {
	m := Open(layout, files, opts)
	_ = m.ApplyPending(m.Pending()) // Unread has what failed
	return m
}

// text is a file, decoded.
type text struct {
	raw      []byte
	was, now []byte
	// cuts is what now lacks while it is abridged.
	cuts []cut
	// blocks is now, parsed as a log, or nil until that is needed.
	blocks   []Block
	encoding markdown.Encoding
	err      error
	// leaving holds the notes that now still lacks, and takesNotes says that it has taken one: see leave.
	leaving    []sessionlog.Block
	takesNotes bool
}

func (m *Memory) load(path string) *text {
	if t := m.texts[path]; t != nil {
		if len(t.leaving) > 0 {
			m.addWaitingNotes(path, t)
		}
		return t
	}
	t := &text{}
	m.texts[path] = t
	t.raw, t.err = m.files.Read(path)
	if t.err != nil {
		return t
	}
	t.was, t.encoding, t.err = markdown.Decode(t.raw)
	if t.err != nil {
		t.err = fault.New("save it as UTF-8", "cannot read %s: %w", path, t.err)
	}
	t.now = t.was
	return t
}

// Text returns a file as UTF-8, or nil if it does not exist. It has what
// operations did to it, unless it is a file of entries.
func (m *Memory) Text(path string) ([]byte, error) {
	t := m.load(path)
	return t.now, t.err
}

// rewrite replaces a file by what edit makes of it.
func (m *Memory) rewrite(path string, edit func([]byte) ([]byte, error)) error {
	t := m.load(path)
	if t.err != nil {
		return t.err
	}
	now, err := edit(t.now)
	if err != nil {
		return cannotWrite(path, err)
	}
	t.now, t.blocks = now, nil
	return nil
}

func cannotWrite(path string, err error) error {
	damage, ok := errors.AsType[*markdown.Damage](err)
	switch {
	case ok && damage.Conflict:
		return fault.New("run daybook resolve, or settle the conflict by hand", "%s:%d has conflict markers", path, damage.Line)
	case ok:
		return fault.New("close it, then run this again", "%s:%d has %s", path, damage.Line, damage.What)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Changes returns the files that the operations so far have changed. It is the
// last call to make: afterwards the Memory holds only some of its entries.
func (m *Memory) Changes() ([]store.Change, error) {
	if m.Skim != nil {
		return nil, errors.New("internal error: a change to memory that was only skimmed")
	}
	// Each table has a file of its own, which is loaded already.
	roles := slices.Sorted(maps.Keys(m.tables))
	errs := make([]error, len(roles))
	var flushing fault.Group
	for i, role := range roles {
		flushing.Go(func() { errs[i] = m.flush(m.tables[role]) })
	}
	flushing.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	if err := m.flushStamps(); err != nil {
		return nil, err
	}
	var changes []store.Change
	for _, path := range slices.Sorted(maps.Keys(m.texts)) {
		t := m.load(path)
		if t.takesNotes && t.err != nil {
			return nil, t.err
		}
		if err := t.restore(); err != nil {
			return nil, cannotWrite(path, err)
		}
		if bytes.Equal(t.was, t.now) {
			continue
		}
		raw, err := t.encoding.Encode(t.now)
		if err != nil {
			return nil, fault.New("save it as UTF-8, then run this again", "cannot write %s: %w", path, err)
		}
		changes = append(changes, store.Change{Path: path, Old: t.raw, New: raw})
	}
	return changes, nil
}

// RoleOf returns the file that takes new entries of a kind.
func RoleOf(kind entry.Kind) store.Role {
	switch kind {
	case entry.Decision:
		return store.Decisions
	case entry.Blocker:
		return store.Blockers
	case entry.Weekly:
		return store.Weekly
	case entry.Note:
		return store.Notes
	case entry.Skip:
		return store.Skips
	case entry.Assumption:
		return store.Assumptions
	case entry.Task:
		return store.Tasks
	}
	return store.Current
}

// rolesOf returns the files that can hold a kind. People also keep blockers in current.md.
func rolesOf(kind entry.Kind) []store.Role {
	if kind == entry.Blocker {
		return []store.Role{store.Blockers, store.Current}
	}
	return []store.Role{RoleOf(kind)}
}

func (m *Memory) tablesOf(kind entry.Kind) (tables []*table) {
	for _, role := range rolesOf(kind) {
		tables = append(tables, m.table(role))
	}
	return tables
}

// DropEntries frees the entries, apart from those that a caller still points to. Afterwards
// only texts and logs may be asked for.
func (m *Memory) DropEntries() {
	for _, t := range m.tables {
		*t = table{}
	}
	m.tables, m.replay = nil, nil
}

// Unread returns what was not understood in the files that hold the kinds, and
// in the handoff files.
func (m *Memory) Unread(kinds ...entry.Kind) []Unread {
	return append(m.UnreadLines(kinds...), m.skipped...)
}

// UnreadLines is Unread for the files that hold the kinds alone.
func (m *Memory) UnreadLines(kinds ...entry.Kind) []Unread {
	unread := []Unread{}
	seen := map[store.Role]bool{}
	for _, kind := range kinds {
		if role := RoleOf(kind); !seen[role] {
			seen[role], unread = true, append(unread, m.view(role).unread...)
		}
	}
	return unread
}

// Failure returns the error of the first file of the kinds that could not be
// read at all.
func (m *Memory) Failure(kinds ...entry.Kind) error {
	for _, kind := range kinds {
		if err := m.load(m.Layout.Path(RoleOf(kind))).err; err != nil {
			return err
		}
	}
	return nil
}

// Stamp returns the Last Updated stamp. Its Date is "" if there is none.
func (m *Memory) Stamp() entry.Entry {
	stamp := m.view(store.Current).stamp
	for _, op := range m.stamps {
		if !op.overtaken && !op.At.Before(stamp.At) {
			stamp = entry.Entry{Kind: entry.Stamp, At: op.At, Date: op.day(), Detail: op.Entry.Text}
		}
	}
	return stamp
}
