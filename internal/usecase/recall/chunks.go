package recall

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/skim"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
)

// In a long file the entries of each chunk are a source of their own, and the rest is another.
// So a change costs the indexing of its chunk and of that rest.

// chunksFile keeps the layout of each such file, which spares reading it while it is unchanged.
const chunksFile = "chunks.json"

// layout is how one version of a file is cut: the name and the first line of each chunk.
type layout struct {
	Version []byte
	Names   []string
	Lines   []int
	// entries holds the spans of each chunk's entries, as far as they were read.
	entries [][]entry.Span
}

// layoutOf adds to a chunk's name how those of its entries read that the rest of the file, or the day, can change.
func layoutOf(f skim.File) layout {
	l, spans := layout{}, f.Spans
	for _, c := range f.Outline.Chunks {
		canSkip := map[int]bool{}
		for s := range c.Stubs() {
			canSkip[s.Line] = true
		}
		var own []entry.Span
		own, spans = entriesIn(c, spans)
		name := []string{c.Name}
		for _, s := range own {
			if e := s.Entry; !canSkip[e.Line] {
				name = append(name, e.Date, e.Updated, e.Due, e.Expires, e.Confirmed, e.Reopened, e.ClosedOn)
			}
		}
		l.entries = append(l.entries, own)
		l.Names, l.Lines = append(l.Names, wording.Hash(strings.Join(name, " "))), append(l.Lines, c.Line)
	}
	return l
}

// entriesIn returns the spans of the entries that are in a chunk, and all that follow it.
func entriesIn(c skim.Chunk, spans []entry.Span) (own, after []entry.Span) {
	for i, s := range spans {
		switch {
		case s.Entry == nil || s.Entry.Line < c.Line:
		case c.Holds(s.Entry.Line):
			own = append(own, s)
		default:
			return own, spans[i:]
		}
	}
	return own, nil
}

// errCutAnew says that the sources were listed from a layout which the file no longer has.
var errCutAnew = errors.New("it changed while it was read")

// longFile is a file that is indexed in chunks.
type longFile struct {
	role store.Role
	// layout is what the sources were listed from.
	layout
	// text is nil until it has been read.
	text    []byte
	skimmed skim.File
	// now is the layout of what was read.
	now layout
	// asked counts the chunks that it was read again for.
	asked int
}

// readChanged reads the long files that have changed since they were last cut, while the logs are
// being listed. It does not ask for pending handoffs, since that answer must be newer than the listing.
func (l *loader) readChanged(files []index.Source) {
	maps.Copy(l.layouts, store.Load[map[string]layout](l.store.Cache(), chunksFile))
	if !l.store.Exists() || l.store.Settings.Workflow == store.PullRequest { // there some are usually pending
		return
	}
	for _, f := range files {
		long := &longFile{role: l.store.Role(f.Key)}
		hasChanged := !strings.HasPrefix(string(l.layouts[f.Key].Version), f.Version)
		if workspace.CanSkim(long.role) && hasChanged && l.read(long, skim.Wanted{}) == nil {
			l.readAhead[f.Key] = long
		}
	}
}

// cut returns a file with the layout that it has now. It has no chunks while handoffs are pending.
func (l *loader) cut(f index.Source) *longFile {
	long := &longFile{role: l.store.Role(f.Key)}
	if l.pending() == nil {
		long = cmp.Or(l.readAhead[f.Key], long)
		if long.text != nil || l.read(long, skim.Wanted{}) == nil { // loading it reports a failure
			long.layout = long.now
		}
	}
	long.Version = []byte(f.Version)
	return long
}

// inChunks adds the sources of their chunks to those of the state files, and returns the first line of each.
func (l *loader) inChunks(files []index.Source) (sources []index.Source, lines map[string]int) {
	changed := false
	lines = map[string]int{}
	for _, f := range files {
		long := &longFile{role: l.store.Role(f.Key), layout: l.layouts[f.Key]}
		if workspace.CanSkim(long.role) && string(long.Version) != f.Version && l.store.Exists() {
			long = l.cut(f)
			l.layouts[f.Key], changed = long.layout, true
		}
		if long.text != nil || len(long.Names) > 0 {
			l.long[f.Key] = long
			f.Version += wording.Hash(strings.Join(long.Names, " "))
		}
		sources = append(sources, f)
		for i, name := range long.Names {
			key := f.Key + "#" + name
			sources, lines[key], l.long[key] = append(sources, index.Source{Key: key}), long.Lines[i], long
		}
	}
	if changed {
		_ = store.Save(l.store.Cache(), chunksFile, l.layouts) // then the files are read again
	}
	return sources, lines
}

func (l *loader) read(long *longFile, wanted skim.Wanted) (err error) {
	if long.text == nil {
		long.text, err = l.text(l.store.Path(long.role))
	}
	if err != nil {
		return err
	}
	long.skimmed = l.store.Skim(long.role, long.text, wanted)
	long.now = layoutOf(long.skimmed)
	return nil
}

// longDocs loads one source of a long file.
func (l *loader) longDocs(long *longFile, key string) ([]index.Doc, error) {
	if long.text == nil {
		if err := l.read(long, skim.Wanted{}); err != nil {
			return nil, err
		}
	}
	at := slices.Index(long.Names, strings.TrimPrefix(key, l.store.Path(long.role)+"#"))
	if at >= 0 && slices.Equal(long.now.Names, long.Names) {
		l.complete(long, long.skimmed.Outline.Chunks[at])
	}
	if !slices.Equal(long.now.Names, long.Names) {
		_ = store.Save(l.store.Cache(), chunksFile, map[string]layout{}) // then this goes on being reported
		return nil, errCutAnew
	}
	if at < 0 {
		return l.stateDocs(long.role, withoutChunks(long.skimmed), nil), nil
	}
	docs := l.stateDocs(long.role, long.now.entries[at], nil)
	for i := range docs {
		docs[i].Line -= long.now.Lines[at]
	}
	return docs, nil
}

// complete reads a file again if it was read without some of a chunk.
func (l *loader) complete(long *longFile, chunk skim.Chunk) {
	const mostAlone = 3 // an index that lacks more is being built
	for s := range long.skimmed.Skipped() {
		if chunk.Holds(s.Line) {
			long.asked++
			isWanted := func(s skim.Stub) bool { return long.asked > mostAlone || chunk.Holds(s.Line) }
			_ = l.read(long, skim.Wanted{Also: isWanted}) // it has the text
			return
		}
	}
}

// withoutChunks returns a file's spans with blank lines in place of the entries that are in a chunk.
func withoutChunks(f skim.File) []entry.Span {
	spans, chunks := slices.Clone(f.Spans), f.Outline.Chunks
	for i, s := range spans {
		if s.Entry == nil {
			continue
		}
		for len(chunks) > 1 && chunks[1].Line <= s.Entry.Line {
			chunks = chunks[1:]
		}
		if len(chunks) > 0 && chunks[0].Holds(s.Entry.Line) {
			spans[i] = entry.Span{Text: strings.Repeat("\n", strings.Count(s.Text, "\n"))}
		}
	}
	return spans
}
