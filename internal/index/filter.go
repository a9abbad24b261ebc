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

// span returns the run of a shard's parts outside which no document meets the first required group.
// A search among decisions thus leaves the logs alone.
func (f *filter) span(sh *shard, buf *[]byte) (from, to int, err error) {
	if len(f.required) == 0 {
		return 0, len(sh.Parts), nil
	}
	first, last := sh.Docs, -1
	for _, name := range f.required[0] {
		postings, err := sh.postingsOf(name, buf)
		if err != nil {
			return 0, 0, err
		}
		if n := postings.Len(); n > 0 {
			first, last = min(first, postings.At(0).Doc()), max(last, postings.At(n-1).Doc())
		}
	}
	if last < first {
		return 0, 0, nil
	}
	return sh.partOf(first), sh.partOf(last) + 1, nil
}

// require counts, for each document of a shard, the required groups that it meets.
func (f *filter) require(sh *shard, tallies []tally, buf *[]byte) error {
	for group, names := range f.required {
		for _, name := range names {
			postings, err := sh.postingsOf(name, buf)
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
