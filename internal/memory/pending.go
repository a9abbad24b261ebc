package memory

import (
	"errors"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/sessionlog"
	"github.com/daybook/daybook/templates"
)

// Block is a block of a log, and the file that holds it.
type Block struct {
	sessionlog.Block
	File string
}

// Logs returns the paths of the daily logs and handoff files, oldest first.
func (m *Memory) Logs() []string {
	if m.logs != nil {
		return m.logs
	}
	dir := m.Layout.Path(store.Sessions)
	names, err := m.files.List(dir)
	if err != nil {
		m.skipped = append(m.skipped, Unread{File: dir, Line: 1, Reason: err.Error()})
	}
	m.logs = make([]string, 0, len(names))
	for _, name := range names {
		if store.SessionRole(name) != "" {
			m.logs = append(m.logs, dir+"/"+name)
		}
	}
	return m.logs
}

// Blocks reads a daily log, a handoff file or NEXT_SESSION.md. A file that
// cannot be read has none, and is reported as unread.
func (m *Memory) Blocks(file string) []Block {
	m.readLogs(file)
	return slices.Clone(m.load(file).blocks)
}

// EachBlock yields the blocks of some logs, and keeps none of the files that it has to read for that.
func (m *Memory) EachBlock(files []string) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for batch := range slices.Chunk(files, 16*filesPerWorker) {
			unread := slices.DeleteFunc(slices.Clone(batch), func(file string) bool { return m.texts[file] != nil })
			m.readLogs(batch...)
			var blocks []Block
			for _, file := range batch {
				blocks = append(blocks, m.load(file).blocks...)
			}
			for _, file := range unread {
				delete(m.texts, file)
			}
			for _, b := range blocks {
				if !yield(b) {
					return
				}
			}
		}
	}
}

// filesPerWorker is how many logs make it worth starting a goroutine.
const filesPerWorker = 16

// readLogs loads the files that are not parsed as logs yet, and parses them side by side.
func (m *Memory) readLogs(files ...string) {
	var parsing fault.Group
	for batch := range slices.Chunk(files, filesPerWorker) {
		unparsed := map[string]*text{}
		for _, file := range batch {
			t := m.load(file)
			if t.blocks != nil {
				continue
			}
			unparsed[file] = t
			if t.err != nil && !slices.ContainsFunc(m.skipped, func(u Unread) bool { return u.File == file }) {
				m.skipped = append(m.skipped, Unread{File: file, Line: 1, Reason: t.err.Error()})
			}
		}
		parse := func() {
			for file, t := range unparsed {
				t.blocks = readBlocks(file, t.now, m.Opts)
			}
		}
		if len(batch) < filesPerWorker {
			parse()
		} else {
			parsing.Go(parse)
		}
	}
	parsing.Wait()
}

// readBlocks never returns nil, which stands for a file that is not parsed yet.
func readBlocks(file string, src []byte, opts entry.Options) []Block {
	if day, err := time.ParseInLocation(time.DateOnly, store.Day(file), opts.Now.Location()); err == nil {
		opts.Now = day
	}
	blocks := []Block{}
	for _, b := range sessionlog.Read(src, opts) {
		blocks = append(blocks, Block{b, file})
	}
	return blocks
}

// BlocksSince returns the blocks in the logs of a day and later, oldest first.
// One without a time counts from the start of its file's day.
func (m *Memory) BlocksSince(day string) []Block {
	files := slices.DeleteFunc(slices.Clone(m.Logs()), func(file string) bool { return store.Day(file) < day })
	m.readLogs(files...)
	blocks := make([]Block, 0, len(files))
	for _, file := range files {
		for _, b := range m.load(file).blocks {
			if b.At.IsZero() {
				b.At, _ = time.ParseInLocation(time.DateOnly, store.Day(file), m.Opts.Now.Location())
			}
			blocks = append(blocks, b)
		}
	}
	slices.SortStableFunc(blocks, func(a, b Block) int { return a.At.Compare(b.At) })
	return blocks
}

// Pending returns the handoff files that folded.md does not list.
func (m *Memory) Pending() []string {
	files := slices.DeleteFunc(slices.Clone(m.Logs()), func(file string) bool { return store.SessionRole(path.Base(file)) != store.Handoff })
	if len(files) == 0 {
		return nil
	}
	src, _ := m.Text(m.Layout.Path(store.Folded))
	folded := map[string]bool{}
	for word := range strings.FieldsFuncSeq(string(src), func(r rune) bool { return r <= ' ' || r == '`' }) {
		folded[word] = true
	}
	return slices.DeleteFunc(files, func(file string) bool { return folded[path.Base(file)] })
}

// ApplyPending applies handoff files in memory. What cannot be applied is reported
// as unread, and returned.
func (m *Memory) ApplyPending(files []string) error {
	if len(files) == 0 {
		return nil
	}
	pending := make(map[string]bool, len(files))
	for _, file := range files {
		pending[file] = true
	}
	blocks := m.loadHistory(store.Day(slices.Min(files)))
	defer func() { m.past = nil }()
	failed := m.applyBlocks(slices.DeleteFunc(blocks, func(b Block) bool { return !pending[b.File] })...)
	for _, file := range files {
		failed = errors.Join(failed, m.load(file).err)
	}
	for _, t := range m.tables {
		t.replayed = map[*row]*entry.Entry{}
		for _, r := range t.rows {
			if r.touched {
				t.replayed[r] = new(r.Entry.Entry)
			}
		}
	}
	return failed
}

// loadHistory sets m.past to what the state files have taken in since a day, and
// returns all the blocks of that time.
func (m *Memory) loadHistory(day string) []Block {
	m.past = newOpHistory()
	// Zones differ by up to 26 hours, so a later block can be filed two days earlier.
	blocks := m.BlocksSince(dates.Add(day, -2))
	waiting := map[string]bool{}
	for _, file := range m.Pending() {
		waiting[file] = true
	}
	for _, b := range blocks {
		if b.ID != "" && !waiting[b.File] {
			m.past.noteBlock(b)
			for _, op := range Ops(&b.Block) {
				m.past.note(op)
			}
		}
	}
	return blocks
}

// applyBlocks applies blocks that come oldest first.
func (m *Memory) applyBlocks(blocks ...Block) (failed error) {
	// A clock that is behind dates a change before the entry that it names, so
	// the change waits for that entry. One that someone has deleted needs no change.
	var waiting []func() (done bool)
	for _, b := range inCausalOrder(blocks) {
		for _, op := range m.applyByBasis(b) {
			try := func() bool {
				missing, err := m.applyLate(b, op)
				failed = errors.Join(failed, err)
				return !missing
			}
			if !try() {
				waiting = append(waiting, try)
			}
		}
	}
	for before := 0; before != len(waiting); {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(try func() bool) bool { return try() })
	}
	slices.SortStableFunc(m.stamps, func(a, b Op) int { return a.At.Compare(b.At) })
	return failed
}

// inCausalOrder puts each block after those that its writer had seen, whatever the
// clocks say, and otherwise keeps the order.
func inCausalOrder(blocks []Block) []Block {
	index := make(map[string]int, len(blocks))
	for i, b := range slices.Backward(blocks) {
		index[b.ID] = i
	}
	ordered, visited := make([]Block, 0, len(blocks)), make([]bool, len(blocks))
	var visit func(i int)
	visit = func(i int) {
		if visited[i] {
			return
		}
		visited[i] = true
		if basis := blocks[i].Basis; basis != nil {
			for _, id := range basis.After {
				if seen, ok := index[id]; ok {
					visit(seen)
				}
			}
		}
		ordered = append(ordered, blocks[i])
	}
	for i := range blocks {
		visit(i)
	}
	return ordered
}

// applyLate applies one of a block's operations as of its own time, unless its entry is missing.
func (m *Memory) applyLate(b Block, op Op) (missing bool, err error) {
	op.file, op.late = b.File, true
	report, err := m.Apply(op)
	for _, effect := range report.Effects {
		if effect.Outcome != Unchanged {
			effect.row.unfolded = true
			m.replay[effect.row.ID] = &replayedSet{lastBlocks: []string{b.ID}}
		}
		effect.citeStatus(op)
	}
	_, missing = errors.AsType[*MissingError](err)
	if missing || err == nil {
		return missing, nil
	}
	m.skipped = append(m.skipped, Unread{File: b.File, Line: max(op.Entry.Line, b.Line), Reason: err.Error()})
	return false, err
}

// Fold applies handoff files for good, and lists them in folded.md.
func (m *Memory) Fold(files []string) error {
	if err := m.ApplyPending(files); err != nil || len(files) == 0 {
		return err
	}
	return m.rewrite(m.Layout.Path(store.Folded), func(src []byte) ([]byte, error) {
		if isBlank(src) {
			src = templates.Starter(string(store.Folded))
		}
		d := markdown.Parse(src, m.Opts)
		lines := make([]string, len(files))
		for i, file := range files {
			lines[i] = "- " + path.Base(file)
		}
		end := d.Trim(0, len(d.Lines))
		if markdown.Marker(d.Lines[end-1]) == "" {
			return d.Apply(d.Paragraph(end, lines)), d.Writable()
		}
		return d.Apply(markdown.Splice{From: end, To: end, Lines: lines}), d.Writable()
	})
}

// AppendHandoff adds a block to a handoff file, which it makes if need be.
func (m *Memory) AppendHandoff(file string, b sessionlog.Block) error {
	b = forWriting(b)
	return m.rewrite(file, func(src []byte) ([]byte, error) {
		if len(src) == 0 {
			src = []byte("# " + markdown.Escape(strings.TrimSuffix("Handoff from "+b.Branch, " from ")) + ", " + b.At.Format(time.DateOnly) + "\n")
		}
		return sessionlog.Append(src, m.Opts, b)
	})
}

// Adopt applies blocks from elsewhere as it would handoff files, and logs them
// under their own days. It returns the files that result.
func (m *Memory) Adopt(blocks []sessionlog.Block) ([]store.Change, error) {
	m.loadHistory(slices.MinFunc(blocks, func(a, b sessionlog.Block) int { return a.At.Compare(b.At) }).At.Format(time.DateOnly))
	defer func() { m.past = nil }()
	for _, b := range blocks {
		b = forWriting(b)
		err := m.applyBlocks(Block{Block: b})
		if err == nil {
			_, err = m.Apply(Log(&b))
		}
		if err != nil {
			return nil, err
		}
	}
	return m.Changes()
}
