package segment

import (
	"bufio"
	"encoding/binary"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/text/terms"
)

// Builder writes documents to a segment as they come, so that
// it holds their terms but not their text.
type Builder struct {
	out    *bufio.Writer
	size   int // bytes written to out
	head   [frameHead]byte
	group  encoder // documents not yet in file
	groups encoder
	record encoder
	rows   Rows
	parts  []Part
	lists  map[string]*list
	// words maps a word as written to its stem's list, or to nil for a stop
	// word, so that each is stemmed once.
	words map[string]*list
}

type list struct{ postings []Posting }

// NewBuilder returns a builder that writes to w. Finish reports any failure.
func NewBuilder(w io.Writer) *Builder {
	return &Builder{out: bufio.NewWriterSize(w, 64<<10), lists: map[string]*list{}, words: map[string]*list{}}
}

// Docs is the number of documents added.
func (b *Builder) Docs() int { return len(b.rows) / rowSize }

// Size is the number of bytes that the documents take.
func (b *Builder) Size() int { return b.size + len(b.group) }

// Add appends a part, and sets its First, Docs and Length. The caller keeps the
// total within MaxDocs.
func (b *Builder) Add(p Part, docs []Doc) {
	p.First, p.Docs, p.Length = b.Docs(), len(docs), 0
	block := 0
	for i := range docs {
		d := &docs[i]
		if d.Block == 0 {
			block = 0
		} else if i == 0 || d.Block != docs[i-1].Block {
			block = b.Docs() + 1
		}
		row := newRow(d, block, b.index(d))
		p.Length += row.Length()
		b.rows = binary.LittleEndian.AppendUint64(b.rows, uint64(row))
		b.store(d)
	}
	b.parts = append(b.parts, p)
}

// index posts the terms of the next document and returns its length.
func (b *Builder) index(d *Doc) int {
	doc, length, field := b.Docs(), 0, Text|Label
	post := func(word []byte, form terms.Form) {
		if l := b.stemmed(word); l != nil {
			l.post(doc, length, field)
			if form == terms.Plain {
				length++
			}
		}
	}
	label := labelOf(d.Text)
	terms.Split(label, post)
	field = Text
	terms.Split(d.Text[len(label):], post)
	terms.Split(d.Cue, post)
	for _, tag := range d.Tags {
		terms.Split(tag, post)
		b.list(terms.Tag(tag)).post(doc, Far, Text)
	}
	field = Detail
	terms.Split(d.Detail, post)
	b.list(KindPrefix+d.Kind).post(doc, Far, Text)
	for _, key := range d.Keys {
		b.list(KeyPrefix+key).post(doc, Far, Text)
	}
	return length
}

// labelOf returns the words before a colon, if they are at most three.
func labelOf(text string) string {
	const longest = 48
	label, _, found := strings.Cut(text[:min(len(text), longest)], ": ")
	if !found || strings.Count(label, " ") > 2 {
		return ""
	}
	return label
}

func (b *Builder) stemmed(word []byte) *list {
	l, ok := b.words[string(word)]
	if !ok {
		written := string(word)
		if stem := terms.Stem(written); stem != "" {
			l = b.list(stem)
		}
		b.words[written] = l
	}
	return l
}

func (b *Builder) list(term string) *list {
	l := b.lists[term]
	if l == nil {
		l = new(list)
		b.lists[term] = l
	}
	return l
}

func (l *list) post(doc, position int, field Field) {
	if n := len(l.postings); n == 0 || l.postings[n-1].Doc() != doc {
		l.postings = append(l.postings, Posting(doc|min(position, Far)<<16))
	}
	p := &l.postings[len(l.postings)-1]
	*p |= Posting(field) << 24
	if p.Count() < maxCount {
		*p += 1 << 27
	}
}

// store appends a document after its length, by which a reader can skip it.
func (b *Builder) store(d *Doc) {
	b.record = b.record[:0]
	b.record.doc(d)
	b.group.ints(len(b.record))
	b.group = append(b.group, b.record...)
	if b.Docs()%groupSize == 0 {
		b.endGroup()
	}
}

func (b *Builder) endGroup() {
	b.groups.fixed(b.frame(b.group).offset)
	b.group = b.group[:0]
}

func (b *Builder) frame(payload []byte) extent {
	at := extent{b.size, frameHead + len(payload)}
	binary.LittleEndian.PutUint32(b.head[:], uint32(len(payload)))
	binary.LittleEndian.PutUint32(b.head[4:], checksum(at.offset, payload))
	// A bufio.Writer keeps its first error for Flush.
	_, _ = b.out.Write(b.head[:])
	_, _ = b.out.Write(payload)
	b.size += at.size
	return at
}

// Finish writes the rest of the segment.
func (b *Builder) Finish() error {
	if len(b.group) > 0 {
		b.endGroup()
	}
	b.groups.fixed(b.size)
	var contents, footer encoder
	for _, table := range [][]byte{b.dictionary(), b.groups, b.rows} {
		at := b.frame(table)
		contents.ints(at.offset, at.size)
	}
	contents.ints(len(b.parts))
	for _, p := range b.parts {
		contents.strings(p.Key, p.Version)
		contents.ints(p.Number, p.Of, p.Docs, p.Length)
	}
	at := b.frame(contents)
	footer.fixed(at.offset)
	footer.fixed(at.size)
	b.frame(footer)
	return b.out.Flush()
}

// dictionary writes the postings and the terms, and returns the keys to them.
func (b *Builder) dictionary() encoder {
	sorted := slices.AppendSeq(make([]string, 0, len(b.lists)+len(b.words)), maps.Keys(b.lists))
	for word, l := range b.words {
		if l != nil && Spellable(word) {
			sorted = append(sorted, WordPrefix+word)
		}
	}
	slices.Sort(sorted)
	var payload, keys encoder
	lists := make([]extent, len(sorted))
	for i, term := range sorted {
		if l := b.lists[term]; l != nil {
			payload = payload[:0]
			for _, p := range l.postings {
				payload = binary.LittleEndian.AppendUint32(payload, uint32(p))
			}
			lists[i] = b.frame(payload)
		}
	}
	for first := 0; first < len(sorted); first += blockSize {
		payload = payload[:0]
		for i := first; i < min(first+blockSize, len(sorted)); i++ {
			payload.strings(sorted[i])
			payload.ints(lists[i].offset, lists[i].size)
		}
		keys.key(sorted[first], b.frame(payload).offset)
	}
	keys.key("", b.size)
	return keys
}

func (e *encoder) key(term string, offset int) {
	var key [keyLen]byte
	copy(key[:], term)
	*e = append(*e, key[:]...)
	e.fixed(offset)
}

// Spellable reports whether a word takes part in spelling correction. Numbers,
// hashes and very short words do not: their neighbours mean something else.
func Spellable(word string) bool {
	return len(word) >= 4 && !terms.Paired(word) && !strings.ContainsFunc(word, unicode.IsDigit)
}
