package index

import (
	"cmp"

	"github.com/daybook/daybook/internal/index/segment"
	"github.com/daybook/daybook/internal/text/terms"
)

// filter decides which documents a query allows.
type filter struct {
	since segment.Day
	// day is the day on which a document must still hold: AsOf if past is set, else Today.
	day       segment.Day
	past, all bool
	// required holds groups of terms. A document needs one term of each group.
	required [][]string
}

func newFilter(q Query) filter {
	f := filter{
		since: segment.ParseDay(q.Since), day: segment.ParseDay(cmp.Or(q.AsOf, q.Today)),
		past: q.AsOf != "", all: q.All,
	}
	var kinds []string
	for _, kind := range q.Kinds {
		kinds = append(kinds, segment.KindPrefix+kind)
	}
	if kinds != nil {
		f.required = append(f.required, kinds)
	}
	for _, tag := range q.Tags {
		f.required = append(f.required, []string{terms.Tag(tag)})
	}
	return f
}

// allows applies the filters on dates and status.
func (f *filter) allows(r segment.Row) bool {
	if r.Date() < f.since || f.past && r.Date() > f.day {
		return false
	}
	return f.all || !f.retired(r)
}

// retired reports whether a document was closed or expired on the filter's
// day. One closed on an unknown day counts as closed throughout.
func (f *filter) retired(r segment.Row) bool {
	if r.Until() == 0 {
		return r.Closed()
	}
	return r.Until() <= f.day || r.Closed() && !f.past
}

// require counts, for each document of a shard, the required groups that it meets.
func (f *filter) require(sh *shard, tallies []tally, buf *[]byte) error {
	for group, names := range f.required {
		for _, name := range names {
			l, err := sh.Find(name)
			if err != nil {
				return err
			}
			postings, err := sh.Postings(l, buf)
			if err != nil {
				return err
			}
			for i := range postings.Len() {
				if t := &tallies[postings.At(i).Doc()]; int(t.met) == group {
					t.met++
				}
			}
		}
	}
	return nil
}
