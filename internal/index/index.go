// Package index finds documents by the words of a sentence.
//
// An index is a folder of immutable segments, each of which names the versions
// of the sources that it holds. Nothing on disk says which are current: Refresh
// works that out from the sources that it is given. So processes share a folder
// without a lock, and the worst that a race, a crash or damage can cause is that
// a source is loaded again.
//
// Begin with Refresh, in refresh.go, and Search, in search.go. score.go has the
// ranking, and relevance.go measures a match in a unit that carries across stores.
package index

import (
	"context"
	"errors"
	"slices"

	"github.com/daybook/daybook/internal/filestat"
	"github.com/daybook/daybook/internal/index/segment"
)

// Doc is one thing that a search can find.
type Doc = segment.Doc

// Source is something that yields documents, such as a file. The same key and
// version must always yield the same documents.
type Source = filestat.Source

// Loader returns the documents of a source.
type Loader func(Source) ([]Doc, error)

// Index holds the documents of the sources last given to Refresh. It is for one
// goroutine at a time; any number of them may be open on one folder.
type Index struct {
	// Lines has a number to add to the Line of each document of a source, by its key. So a
	// source that is part of a file can move in it, and keep its version.
	Lines map[string]int

	folder  folder
	shards  []*shard
	sources []Source
	load    Loader
	scorer  scorer
}

// Open returns the index kept in dir, which Refresh creates and fills. What
// cannot be written there is kept in memory, as is everything if dir is "".
// Each set of sources needs a folder of its own.
func Open(dir string) *Index { return &Index{folder: folder(dir)} }

// Memory returns an index of docs that touches no file.
func Memory(docs []Doc) *Index {
	ix := Open("")
	// Refresh fails only when the context or the loader does.
	_ = ix.Refresh(context.Background(), []Source{{}}, func(Source) ([]Doc, error) { return docs, nil })
	return ix
}

// Close releases the index's files and leaves it empty.
func (ix *Index) Close() {
	for _, s := range ix.shards {
		s.close()
	}
	*ix = Index{folder: ix.folder}
}

// Len is the number of documents.
func (ix *Index) Len() int {
	n := 0
	for _, s := range ix.shards {
		n += s.liveDocs()
	}
	return n
}

// withRepair runs read, and again after rebuilding each segment that it finds damaged.
func withRepair(ctx context.Context, indexes []*Index, read func() error) error {
	// The bound is for a disk that also garbles what is written to it now.
	tries := 1
	for _, ix := range indexes {
		tries += len(ix.shards)
	}
	for ; ; tries-- {
		err := read()
		if !errors.Is(err, segment.ErrDamaged) || tries == 0 {
			return err
		}
		for _, ix := range indexes {
			if slices.ContainsFunc(ix.shards, func(s *shard) bool { return s.damaged }) {
				ix.discard(func(s *shard) bool { return s.damaged })
				// What cannot be loaded now is left out; the next Refresh reports it.
				_ = ix.Refresh(ctx, ix.sources, ix.load)
			}
		}
	}
}

// discard drops the chosen shards and deletes their files.
func (ix *Index) discard(chosen func(*shard) bool) {
	ix.shards = slices.DeleteFunc(ix.shards, func(s *shard) bool {
		if !chosen(s) {
			return false
		}
		s.close()
		if s.file != nil {
			ix.folder.remove(s.name)
		}
		return true
	})
}
