package index

import "context"

// Each calls yield once with every document, closed ones too, in no particular
// order, until it returns false.
func (ix *Index) Each(ctx context.Context, yield func(Doc) bool) error {
	type partID struct {
		key    string
		number int
	}
	seen := map[partID]bool{}
	return withRepair(ctx, []*Index{ix}, func() error {
		for _, s := range ix.shards {
			for i, p := range s.Parts {
				id := partID{p.Key, p.Number}
				if !s.live[i] || seen[id] {
					continue
				}
				if err := ctx.Err(); err != nil {
					return err
				}
				docs, err := s.Read(p.First, p.Docs)
				if err != nil {
					return s.failed(err)
				}
				seen[id] = true
				for _, d := range docs {
					if !yield(d) {
						return nil
					}
				}
			}
		}
		return nil
	})
}
