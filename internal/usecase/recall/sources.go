package recall

import (
	"fmt"
	"hash/fnv"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/source"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
)

// stateRoles lists the files outside the sessions folder that are searched.
func stateRoles() []store.Role {
	return []store.Role{
		store.Current, store.StampLog, store.Decisions, store.Weekly, store.Blockers, store.Notes, store.Skips,
		store.Assumptions, store.Tasks, store.Identity, store.NextSession,
	}
}

// stateSources returns a source for each role. That of a missing file has no version.
func stateSources(ws *workspace.Workspace) []index.Source {
	var sources []index.Source
	for _, role := range stateRoles() {
		sources = append(sources, index.Source{Key: ws.Path(role), Version: ws.Version(ws.Path(role))})
	}
	return sources
}

// versioned adds to the versions of the state files all else that decides how
// they read: the settings, the month, which places a date without a year, and
// the handoff files, which can change any of them or stand in for a missing one.
func versioned(ws *workspace.Workspace, files, logs []index.Source) []index.Source {
	var sum uint64
	for _, log := range logs {
		if store.SessionRole(path.Base(log.Key)) == store.Handoff {
			sum += digest(log)
		}
	}
	shared := ws.Today()[:len("2006-01")]
	if len(ws.Settings.Sections) > 0 {
		shared += wording.Hash(fmt.Sprint(ws.Settings.Sections))
	}
	if sum == 0 {
		files = slices.DeleteFunc(files, func(f index.Source) bool { return f.Version == "" })
	} else {
		folded := index.Source{Version: ws.Version(ws.Path(store.Folded))}
		for _, f := range files {
			if role := ws.Role(f.Key); role == store.Current || role == store.Blockers { // a blocker can be in either
				sum += digest(f)
			}
		}
		shared += strconv.FormatUint(sum+digest(folded), 36)
	}
	for i := range files {
		files[i].Version += shared
	}
	return files
}

func digest(s index.Source) uint64 {
	h := fnv.New64a()
	_, _ = io.WriteString(h, s.Key)
	_, _ = io.WriteString(h, s.Version)
	return h.Sum64()
}

// loader turns one store's files into documents.
type loader struct {
	store *workspace.Workspace
	files memory.Files
	// others holds the source of each file, or folder, that is another convention's.
	others map[string]source.Source
	// long holds the file of each source that is only part of one.
	long map[string]*longFile
	// readAhead holds the long files that readChanged has read.
	readAhead map[string]*longFile
	// layouts holds how each long file was last cut.
	layouts map[string]layout
	// pending returns the memory with its handoff files applied, or nil if none are
	// waiting to be folded.
	pending func() *memory.Memory
}

func newLoader(ws *workspace.Workspace) *loader {
	l := &loader{
		store: ws, files: ws.Uncached(), others: map[string]source.Source{},
		long: map[string]*longFile{}, readAhead: map[string]*longFile{}, layouts: map[string]layout{},
	}
	l.pending = sync.OnceValue(func() *memory.Memory {
		if !ws.HasPending() {
			return nil
		}
		return ws.Memory()
	})
	return l
}

func (l *loader) text(file string) ([]byte, error) {
	raw, err := l.files.Read(file)
	if err != nil {
		return nil, err
	}
	text, _, err := markdown.Decode(raw)
	return text, err
}

func (l *loader) load(from index.Source) ([]index.Doc, error) {
	ws, file := l.store, from.Key
	if s, ok := l.others[file]; ok {
		return l.sourceDocs(s, strings.TrimPrefix(file, sourceMark))
	}
	if long := l.long[file]; long != nil {
		return l.longDocs(long, file)
	}
	text, err := l.text(file)
	if err != nil {
		return nil, err
	}
	switch role := ws.Role(file); {
	case role == store.Identity:
		return l.identityDocs(file, text), nil
	case role != store.NextSession && slices.Contains(stateRoles(), role):
		return l.stateDocs(role, memory.Parse(role, text, ws.Options()).Spans, l.pending()), nil
	}
	return logDocs(file, text, ws.Options()), nil
}
