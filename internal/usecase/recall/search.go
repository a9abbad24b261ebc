// Package recall answers questions from memory: the project's, the user's own,
// other branches', git's and the agent's transcripts.
//
// It decides what the documents of package index are, and which
// of that index's hits are worth a reader's time.
package recall

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

// indexName is the index's folder in a store's cache. Its number changes
// whenever the same file would give other documents.
const indexName = "index-5"

// Searcher searches one or more stores as if they were one. It is for one goroutine.
type Searcher struct {
	home    *workspace.Workspace
	members []member
	// warnings name the files that could not be indexed.
	warnings []string
}

// member is a set of documents, and how its results are labelled.
type member struct {
	index *index.Index
	// store is nil for documents that are not in a store's files.
	store           *workspace.Workspace
	origin, project string
}

// Open brings up to date the indexes of a project, of the personal store and of
// any other projects. With others, each result says which project it is from.
//
// It starts no process and parses only the files that have changed. A store
// without memory is left untouched. If ctx ends first, the Searcher has what
// was indexed until then, and the next Open goes on from there.
func Open(ctx context.Context, ws *workspace.Workspace, others ...*workspace.Workspace) *Searcher {
	x := &Searcher{home: ws}
	seen := map[string]bool{}
	add := func(ws *workspace.Workspace) {
		if seen[ws.Folder()] || !ws.Exists() && len(ws.Sources()) == 0 {
			return
		}
		m := member{index: index.Open(""), store: ws}
		if ws.Exists() {
			m.index = index.Open(ws.Cache().File(indexName))
		}
		if ws.Personal {
			m.origin = report.PersonalOrigin
		} else if len(others) > 0 {
			m.project = ws.Name()
		}
		x.members, seen[ws.Folder()] = append(x.members, m), true
		x.warn(m, refresh(ctx, m))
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

func refresh(ctx context.Context, m member) error {
	var logs []index.Source
	var listErr error
	var listing fault.Group
	l := newLoader(m.store)
	listing.Go(func() { logs, listErr = m.store.Versions(m.store.Path(store.Sessions)) })
	files := stateSources(m.store)
	others := l.otherSources()
	listing.Wait()
	return errors.Join(listErr, m.index.Refresh(ctx, slices.Concat(logs, versioned(m.store, files, logs), others), l.load))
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

// Reminders is what memory has to say about a text that nobody searched for.
type Reminders struct {
	Results  []Result
	DeadEnds []DeadEnd
}

// Relevant returns at most limit current results that match text well enough to
// show unasked, and the dead ends that it is heading for. It is cheap enough for
// a hook: it goes by words alone, and asks git only when another branch has moved. MarkGone and NoteUse are the
// caller's to call, for those that it shows.
func (x *Searcher) Relevant(ctx context.Context, text string, limit int) (Reminders, error) {
	if strings.TrimSpace(text) == "" {
		return Reminders{}, nil
	}
	if docs := x.entriesElsewhere(ctx); len(docs) > 0 {
		x = x.with(docs)
	}
	q := index.Query{Text: text, Today: x.home.Today(), Limit: max(3*limit, leastPool)}
	found, err := index.Search(ctx, q, x.indexes()...)
	if err != nil || len(found.Hits) == 0 {
		return Reminders{}, err
	}
	var r Reminders
	r.DeadEnds, err = x.deadEnds(ctx, q, found, false)
	if err != nil {
		return r, err
	}
	p := x.newPicker(q, limit)
	p.unasked = true
	for _, d := range r.DeadEnds {
		p.seen[d.identity()] = true
	}
	for _, h := range found.Hits {
		if h.Relevant && !p.full() {
			p.offer(ctx, h)
		}
	}
	for _, e := range p.echoed { // its repeats may have pushed its own hit out
		p.keep(e)
	}
	r.Results = x.withoutReplaced(ctx, p.results)
	return r, nil
}
