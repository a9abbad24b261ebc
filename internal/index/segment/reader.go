package segment

import (
	"encoding/binary"
	"io"
	"slices"
	"sort"
)

// Reader reads one segment. Whatever the bytes, a method returns either values
// that are in range or ErrDamaged. It is not safe for concurrent use.
type Reader struct {
	// Parts lists the segment's parts, in the order of their documents.
	Parts []Part
	// Docs is the number of documents.
	Docs int

	file               io.ReaderAt
	size               int
	keys, groups, rows table
	scratch            []byte
}

// table is a frame that may be kept once it has been read.
type table struct {
	extent
	payload []byte
}

// Open reads the list of parts, and leaves the rest until it is needed.
func Open(file io.ReaderAt, size int64) (*Reader, error) {
	r := &Reader{file: file, size: int(size)}
	footer, err := r.frame(extent{r.size - footerSize, footerSize}, &r.scratch)
	if err != nil {
		return nil, err
	}
	contents, err := r.frame(extent{fixed(footer), fixed(footer[4:])}, &r.scratch)
	if err != nil {
		return nil, err
	}
	d, whole := decoder{rest: contents}, string(contents)
	r.keys.extent, r.groups.extent, r.rows.extent = d.extent(), d.extent(), d.extent()
	n := d.int()
	r.Parts = make([]Part, 0, min(n, len(contents)))
	for ; n > 0 && !d.bad; n-- {
		p := Part{
			Key: d.within(whole), Version: d.within(whole),
			Number: d.int(), Of: d.int(), First: r.Docs, Docs: d.int(), Length: d.int(),
		}
		r.Docs += p.Docs
		if p.Number >= p.Of || p.Docs > MaxDocs || r.Docs > MaxDocs {
			d.fail()
		}
		r.Parts = append(r.Parts, p)
	}
	groups := (r.Docs + groupSize - 1) / groupSize
	if d.bad || r.rows.size != frameHead+r.Docs*rowSize || r.groups.size != frameHead+(groups+1)*4 {
		return nil, ErrDamaged
	}
	return r, nil
}

// Size is the number of bytes in the segment.
func (r *Reader) Size() int { return r.size }

// frame reads a frame into buf, which it grows, and returns the payload.
func (r *Reader) frame(at extent, buf *[]byte) ([]byte, error) {
	if at.offset < 0 || at.size < frameHead || at.size > r.size-at.offset {
		return nil, ErrDamaged
	}
	*buf = slices.Grow((*buf)[:0], at.size)
	b := (*buf)[:at.size]
	if n, _ := r.file.ReadAt(b, int64(at.offset)); n < len(b) {
		return nil, ErrDamaged
	}
	payload := b[frameHead:]
	if fixed(b) != len(payload) || binary.LittleEndian.Uint32(b[4:]) != checksum(at.offset, payload) {
		return nil, ErrDamaged
	}
	return payload, nil
}

func (r *Reader) load(t *table) (payload []byte, err error) {
	if t.payload == nil {
		t.payload, err = r.frame(t.extent, new([]byte))
	}
	return t.payload, err
}

// Rows reads the rows into buf, which it grows.
func (r *Reader) Rows(buf *[]byte) (Rows, error) {
	payload, err := r.frame(r.rows.extent, buf)
	if err != nil {
		return nil, err
	}
	rows := Rows(payload)
	for doc := range r.Docs {
		if rows.At(doc).Block() > doc+1 {
			return nil, ErrDamaged
		}
	}
	return rows, nil
}

// List locates a term's postings. The zero value is empty.
type List struct{ at extent }

// Len is the number of documents that hold the term.
func (l List) Len() int { return max(l.at.size-frameHead, 0) / postingSize }

// Postings reads a list into buf, which it grows.
func (r *Reader) Postings(l List, buf *[]byte) (Postings, error) {
	if l.Len() == 0 {
		return nil, nil
	}
	payload, err := r.frame(l.at, buf)
	if err != nil {
		return nil, err
	}
	postings := Postings(payload)
	for i := range postings.Len() {
		if postings.At(i).Doc() >= r.Docs {
			return nil, ErrDamaged
		}
	}
	return postings, nil
}

// Find looks up a term.
func (r *Reader) Find(term string) (found List, err error) {
	err = r.Scan(term, func(t []byte, l List) bool {
		if len(t) == len(term) {
			found = l
		}
		return false
	})
	return found, err
}

// Scan calls yield with each term that has the prefix, in order, until it
// returns false. yield must not keep the term or use r.
func (r *Reader) Scan(prefix string, yield func(term []byte, l List) bool) error {
	keys, err := r.load(&r.keys)
	if err != nil {
		return err
	}
	blocks, short := len(keys)/keySize-1, prefix[:min(len(prefix), keyLen)]
	after := sort.Search(blocks, func(i int) bool { return string(keys[i*keySize:][:keyLen]) >= short })
	for i := max(after-1, 0); i < blocks; i++ {
		start, end := fixed(keys[i*keySize+keyLen:]), fixed(keys[(i+1)*keySize+keyLen:])
		block, err := r.frame(extent{start, end - start}, &r.scratch)
		if err != nil {
			return err
		}
		for d := (decoder{rest: block}); len(d.rest) > 0; {
			term, l := d.bytes(), List{d.extent()}
			head := term[:min(len(term), len(prefix))]
			if d.bad {
				return ErrDamaged
			}
			if string(head) > prefix || string(head) == prefix && !yield(term, l) {
				return nil
			}
		}
	}
	return nil
}

// Read returns n documents from first on. They must be within Docs.
func (r *Reader) Read(first, n int) ([]Doc, error) {
	groups, err := r.load(&r.groups)
	if err != nil {
		return nil, err
	}
	docs := make([]Doc, 0, n)
	for g := first / groupSize; len(docs) < n; g++ {
		start, end := fixed(groups[g*4:]), fixed(groups[g*4+4:])
		payload, err := r.frame(extent{start, end - start}, &r.scratch)
		if err != nil {
			return nil, err
		}
		d := decoder{rest: payload}
		for i := g * groupSize; i < min((g+1)*groupSize, first+n); i++ {
			record := d.bytes()
			if i >= first {
				inner := decoder{rest: record}
				docs = append(docs, inner.doc())
				if inner.bad {
					return nil, ErrDamaged
				}
			}
		}
	}
	return docs, nil
}
