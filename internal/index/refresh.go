package index

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/daybook/daybook/internal/index/segment"
)

// These sizes bound the memory that indexing takes, and the work that is still
// done after a deadline.
const (
	partDocs     = 2048
	partBytes    = 512 << 10
	segmentDocs  = 8192
	segmentBytes = 2 << 20
	// smallDocs is the size up to which a segment is always merged into a new one.
	smallDocs = 128
	// spareSegments is how many an index may have beyond those that it can fill.
	spareSegments = 8
)

// Refresh makes the index hold exactly these sources, and calls load for those
// whose version it lacks. It goes by descending key, so dated files come newest
// first. The index keeps sources and load, to rebuild what it later finds damaged.
//
// The index can be searched whatever Refresh returns. A source that fails to
// load is left out and named in the error. When ctx ends, Refresh saves its
// progress, which takes some tens of milliseconds, and returns ctx's error too.
func (ix *Index) Refresh(ctx context.Context, sources []Source, load Loader) error {
	ix.sources, ix.load = sources, load
	first := update{ix: ix, into: ix.folder}
	err := first.run(ctx)
	if !first.saveFailed {
		return err
	}
	inMemory := update{ix: ix}
	return inMemory.run(ctx)
}

// update is one attempt to bring an index up to date.
type update struct {
	ix      *Index
	into    folder
	builder *draft // nil until there is something to write
	// saveFailed is set when a segment could not be saved, as on a full disk.
	saveFailed bool
}

func (u *update) run(ctx context.Context) error {
	ix := u.ix
	ix.shards = ix.folder.attach(ix.shards)
	stale := ix.match(ix.sources)
	ix.discard((*shard).dead)
	var errs []error
	for _, w := range stale {
		err := ctx.Err()
		if err == nil {
			err = u.index(ctx, w)
		}
		errs = append(errs, err)
		cancelled := err != nil && errors.Is(err, ctx.Err())
		if u.saveFailed || cancelled {
			break
		}
	}
	return errors.Join(append(errs, u.finish(ctx))...)
}

// index adds the missing parts of a source. It adds one even if ctx ended
// during the load, so that a source too slow for any deadline still gets done.
func (u *update) index(ctx context.Context, w wanted) error {
	docs, err := u.ix.load(w.Source)
	if err != nil {
		return fmt.Errorf("%s: %w", w.Key, err)
	}
	parts := split(docs)
	if len(w.have) > 0 && w.of != len(parts) {
		u.ix.forget(w.Key) // it changed after its version was taken
		w.have = nil
	}
	added := false
	for i, docs := range parts {
		if slices.Contains(w.have, i) {
			continue
		}
		if added && ctx.Err() != nil {
			return ctx.Err()
		}
		added = true
		if u.builder == nil {
			u.builder = u.into.draft()
		}
		u.builder.Add(segment.Part{Key: w.Key, Version: w.Version, Number: i, Of: len(parts)}, docs)
		if u.builder.Docs() >= segmentDocs || u.builder.Size() >= segmentBytes {
			if err := u.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

// forget marks every part of a source as no longer current.
func (ix *Index) forget(key string) {
	for _, s := range ix.shards {
		for i, p := range s.Parts {
			s.live[i] = s.live[i] && p.Key != key
		}
	}
}

// split cuts docs into parts. No documents make one empty part, which records
// that the source was read.
func split(docs []Doc) [][]Doc {
	var parts [][]Doc
	start, size := 0, 0
	for i := range docs {
		if i-start >= partDocs || size >= partBytes {
			parts = append(parts, docs[start:i])
			start, size = i, 0
		}
		size += docs[i].Size()
	}
	return append(parts, docs[start:])
}

func (u *update) flush() error {
	s, err := u.builder.publish()
	u.builder = nil
	if err != nil {
		u.saveFailed = true
		return err
	}
	s.live = slices.Repeat([]bool{true}, len(s.Parts))
	u.ix.shards = append(u.ix.shards, s)
	return nil
}

// finish writes what is left, together with the live parts of segments that are
// small beside it or mostly dead. Sizes then double from one segment to the
// next, so they stay few and a document is rewritten only a few times.
func (u *update) finish(ctx context.Context) error {
	if u.builder == nil {
		return nil
	}
	slices.SortStableFunc(u.ix.shards, func(a, b *shard) int { return a.liveDocs() - b.liveDocs() })
	// Deadlines cut segments short, and leave no time to merge them.
	crowded := len(u.ix.shards) > spareSegments+u.ix.Len()/segmentDocs
	var merged []*shard
	for _, s := range u.ix.shards {
		if ctx.Err() == nil && u.worthMerging(s, crowded) && u.absorb(s) {
			merged = append(merged, s)
		}
	}
	if err := u.flush(); err != nil {
		return err
	}
	u.ix.discard(func(s *shard) bool { return slices.Contains(merged, s) })
	return nil
}

// worthMerging reports whether s fits into the segment being written, and is
// small, mostly dead or one of too many.
func (u *update) worthMerging(s *shard, crowded bool) bool {
	live, pending := s.liveDocs(), u.builder.Docs()
	if live+pending > segmentDocs || s.Size()/max(s.Docs, 1)*live+u.builder.Size() > segmentBytes {
		return false
	}
	return crowded || live <= max(pending, smallDocs) || live < s.Docs/2
}

// absorb adds all the live parts of s, or none. Damage is left for a search to mend.
func (u *update) absorb(s *shard) bool {
	docs := make([][]Doc, len(s.Parts))
	for i, p := range s.Parts {
		if s.live[i] {
			var err error
			docs[i], err = s.Read(p.First, p.Docs)
			if err != nil {
				return false
			}
		}
	}
	for i, p := range s.Parts {
		if s.live[i] {
			u.builder.Add(p, docs[i])
		}
	}
	return true
}
