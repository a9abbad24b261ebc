package index

import (
	"context"

	"github.com/daybook/daybook/internal/index/segment"
)

// Lookup returns the documents, closed ones too, that have one of the keys.
func (ix *Index) Lookup(ctx context.Context, keys ...string) (found []Doc, err error) {
	err = withRepair(ctx, []*Index{ix}, func() error {
		found = nil
		for _, sh := range ix.shards {
			for _, key := range keys {
				docs, err := sh.keyed(key, ix.Lines)
				if err != nil {
					return sh.failed(err)
				}
				found = append(found, docs...)
			}
		}
		return nil
	})
	return found, err
}

// maxKeyed bounds the documents that one shard gives for one key.
const maxKeyed = 32

func (s *shard) keyed(key string, lines map[string]int) ([]Doc, error) {
	postings, err := s.postingsOf(segment.KeyPrefix+key, new([]byte))
	var found []Doc
	for i := 0; i < postings.Len() && err == nil && len(found) < maxKeyed; i++ {
		doc := postings.At(i).Doc()
		if part := s.partOf(doc); s.live[part] {
			var docs []Doc
			docs, err = s.read(&s.Parts[part], doc, 1, lines)
			found = append(found, docs...)
		}
	}
	return found, err
}
