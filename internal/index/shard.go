package index

import (
	"os"
	"slices"
	"sort"

	"github.com/daybook/daybook/internal/index/segment"
)

// shard is an open segment, and which of its parts are current.
type shard struct {
	*segment.Reader
	name    string
	file    *os.File // nil for a segment in memory
	live    []bool   // by part
	damaged bool
}

func (s *shard) close() {
	if s.file != nil {
		_ = s.file.Close() // it was only read
	}
}

// failed marks the shard for rebuilding if a read of it gave an error.
func (s *shard) failed(err error) error {
	s.damaged = s.damaged || err != nil
	return err
}

// read returns some documents of a part, with the lines that they have now.
func (s *shard) read(p *segment.Part, first, n int, lines map[string]int) ([]Doc, error) {
	docs, err := s.Read(first, n)
	for i := range docs {
		docs[i].Line += lines[p.Key]
	}
	return docs, err
}

func (s *shard) postingsOf(term string, buf *[]byte) (segment.Postings, error) {
	l, err := s.Find(term)
	if err != nil {
		return nil, err
	}
	return s.Postings(l, buf)
}

// partOf returns the number of the part that holds a document.
func (s *shard) partOf(doc int) int {
	return sort.Search(len(s.Parts), func(i int) bool { return doc < s.Parts[i].First+s.Parts[i].Docs })
}

func (s *shard) dead() bool { return !slices.Contains(s.live, true) }

func (s *shard) liveDocs() int {
	n := 0
	for i := range s.Parts {
		if s.live[i] {
			n += s.Parts[i].Docs
		}
	}
	return n
}

// count returns how many current documents are in a list. Leaving out the
// others makes scores the same however the index came to be.
func (s *shard) count(l segment.List, buf *[]byte) (int, error) {
	if !slices.Contains(s.live, false) {
		return l.Len(), nil
	}
	postings, err := s.Postings(l, buf)
	n, part := 0, 0
	for i := range postings.Len() {
		for doc := postings.At(i).Doc(); doc >= s.Parts[part].First+s.Parts[part].Docs; {
			part++
		}
		if s.live[part] {
			n++
		}
	}
	return n, s.failed(err)
}
