// Package recall answers questions from memory: the project's, the user's own,
// other branches', git's and the agent's transcripts.
//
// It decides what the documents of package index are, and which
// of that index's hits are worth a reader's time.
package recall

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/meaning"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

// indexName is the index's folder in a store's cache. Its number changes
// whenever the same file would give other documents.
const indexName = "index-7"

// Searcher searches one or more stores as if they were one. It is for one goroutine.
type Searcher struct {
	home    *workspace.Workspace
	members []member
	// Gate is how good a match must be to be shown unasked.
	Gate Gate
	// chore is set while a prompt that asks for mechanical work is being judged.
	chore   bool
	stances map[string]match.Stance
	// logOrder holds what decidedOn has found, by day.
	logOrder map[string][]string
	// warnings name the files that could not be indexed.
	warnings []string
}

// member is a set of documents, and how its results are labelled.
type member struct {
	index *index.Index
	// store is nil for documents that are not in a store's files.
	store           *workspace.Workspace
	origin, project string
	// closeness holds how near each of the store's entries is to the prompt, if the model has said.
	closeness map[meaning.Name]float32
	// guess is set while it is not yet sure that the index has the logs as they are.
	guess *guess
}

// Open brings up to date the indexes of a project, of the personal store and of
// any other projects. With others, each result says which project it is from.
//
// It starts no process and parses only the files that have changed. A store
// without memory is left untouched. If ctx ends first, the Searcher has what
// was indexed until then, and the next Open goes on from there.
func Open(ctx context.Context, ws *workspace.Workspace, others ...*workspace.Workspace) *Searcher {
	return open(ws, others, indexName, func(m *member) error { return refresh(ctx, *m, listLogs) })
}

// open gives each store the index of some name, and has refresh bring it up to date.
func open(ws *workspace.Workspace, others []*workspace.Workspace, name string, refresh func(*member) error) *Searcher {
	x := &Searcher{home: ws, Gate: DefaultGate(), stances: map[string]match.Stance{}, logOrder: map[string][]string{}}
	seen := map[string]bool{}
	add := func(ws *workspace.Workspace) {
		if seen[ws.Folder()] || !ws.Exists() && len(ws.Sources()) == 0 {
			return
		}
		m := member{index: index.Open(""), store: ws}
		if ws.Exists() {
			dropEarlier(ws.SourcedCache(), name)
			m.index = index.Open(ws.SourcedCache().File(name))
		}
		if ws.Personal {
			m.origin = report.PersonalOrigin
		} else if len(others) > 0 {
			m.project = ws.Name()
		}
		err := refresh(&m)
		x.warn(m, err)
		x.members, seen[ws.Folder()] = append(x.members, m), true
	}
	add(ws)
	if personal := ws.Companion(); personal != nil {
		add(personal)
	}
	for _, other := range others {
		add(other)
	}
	return x
}

// dropEarlier deletes, before an index is first built, those that other releases made for its job,
// and the first release's briefing.
func dropEarlier(cache store.Folder, name string) {
	if _, err := os.Stat(cache.File(name)); err == nil {
		return
	}
	job, _, _ := strings.Cut(name, "-")
	files, _ := os.ReadDir(string(cache))
	for _, f := range files {
		isEarlier := strings.HasPrefix(f.Name(), job+"-") && !strings.HasPrefix(f.Name(), name)
		if isEarlier || f.Name() == "briefing.json" || f.Name() == "news.json" {
			_ = os.RemoveAll(cache.File(f.Name())) // then it only takes room
		}
	}
}

// lister returns a source for each of a store's logs.
type lister func(*workspace.Workspace) ([]index.Source, error)

func refresh(ctx context.Context, m member, list lister) error {
	err := refreshOnce(ctx, m, list)
	if errors.Is(err, errCutAnew) {
		return refreshOnce(ctx, m, list)
	}
	return err
}

func refreshOnce(ctx context.Context, m member, list lister) error {
	var logs []index.Source
	var listErr error
	var listing fault.Group
	l := newLoader(m.store) // before the listing starts, since both use the borrowed files that this looks up
	listing.Go(func() { logs, listErr = list(m.store) })
	files := stateSources(m.store)
	others := l.otherSources()
	l.readChanged(files)
	listing.Wait()
	files, m.index.Lines = l.inChunks(versioned(m.store, files, logs))
	return errors.Join(listErr, m.index.Refresh(ctx, slices.Concat(logs, files, others), l.load))
}

// maxWarnings keeps a folder of unreadable files from burying the results.
const maxWarnings = 5

func (x *Searcher) warn(m member, err error) {
	if err == nil {
		return
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if len(x.warnings) < maxWarnings {
			x.warnings = append(x.warnings, "not searched: "+labelled(line, m.project, m.origin))
		}
	}
}

// labelled puts the labels that are not empty before text.
func labelled(text string, labels ...string) string {
	var out strings.Builder
	for _, label := range labels {
		if label != "" {
			out.WriteString(label + ": ")
		}
	}
	return out.String() + text
}

// Close releases the indexes.
func (x *Searcher) Close() {
	for _, m := range x.members {
		m.index.Close()
	}
}

func (x *Searcher) indexes() []*index.Index {
	indexes := make([]*index.Index, len(x.members))
	for i, m := range x.members {
		indexes[i] = m.index
	}
	return indexes
}
