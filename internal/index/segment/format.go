// Package segment writes and reads the immutable files that an index is made of.
//
// A file is a run of frames, each a length, a checksum and a payload. A reader
// fetches and checks only the frames that it needs, so the cost of a search
// follows its terms and not the size of the file. In order:
//
//	documents   groupSize to a frame
//	postings    a frame for each term
//	dictionary  blockSize sorted terms to a frame
//	keys        the start of each dictionary frame's first term, and its offset
//	groups      the offset of each frame of documents
//	rows        what ranking and filters need of each document
//	contents    the parts, and where keys, groups and rows are
//	footer      where contents is
package segment

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"sort"
	"time"
)

// Suffix ends the name of a segment file. Its number is the version of this
// format and of the terms package's output.
const Suffix = ".seg3"

// ErrDamaged means that a file is truncated, garbled or cannot be read.
var ErrDamaged = errors.New("the search index is damaged")

// MaxDocs is how many documents a segment can number.
const MaxDocs = math.MaxUint16

const (
	groupSize   = 8
	blockSize   = 64
	keyLen      = 12
	keySize     = keyLen + 4
	rowSize     = 8
	postingSize = 4
	frameHead   = 8
	footerSize  = frameHead + 8
)

// Prefixes keep other keys of the dictionary apart from stems.
const (
	// KindPrefix starts the term that lists the documents of one kind.
	KindPrefix = "\x01"
	// WordPrefix starts a word as it was written. It has no postings, and is
	// there to correct spelling.
	WordPrefix = "\x02"
	// KeyPrefix starts the term that lists the documents with one of Doc.Keys.
	KeyPrefix = "\x03"
)

// Part is a run of documents from one version of one source. A large source has
// several, so that it can be indexed a piece at a time.
type Part struct {
	Key, Version string
	// Number counts from 0 to Of-1.
	Number, Of int
	// First and Docs give the part's documents; Length is the sum of their lengths.
	First, Docs, Length int
}

// Day is a date as a count of days from 1970, plus one. Zero is unknown.
type Day uint16

// ParseDay reads an ISO day. One outside the range becomes the nearest inside it.
func ParseDay(iso string) Day {
	if iso == "" {
		return 0
	}
	t, err := time.Parse(time.DateOnly, iso)
	if err != nil {
		return 0
	}
	return Day(min(max(t.Unix()/86400+1, 1), math.MaxUint16))
}

// Row is what ranking and filters know of a document without reading it.
// From the lowest bit: 16 bits each of Date, Until and Block, 15 of Length, and Closed.
type Row uint64

// Date is the document's date.
func (r Row) Date() Day { return Day(r) }

// Until is the day on which the document was closed or expires.
func (r Row) Until() Day { return Day(r >> 16) }

// Block is 0 for a separate fact, else 1 more than the number of the first
// document of its block.
func (r Row) Block() int { return int(uint16(r >> 32)) }

// Length is the number of terms in the document.
func (r Row) Length() int { return int(r >> 48 & maxLength) }

// Closed reports whether the document is marked as closed.
func (r Row) Closed() bool { return r>>63 != 0 }

const maxLength = 1<<15 - 1

func newRow(d *Doc, block, length int) Row {
	r := Row(ParseDay(d.Date)) | Row(ParseDay(d.Until))<<16 | Row(block)<<32 | Row(min(length, maxLength))<<48
	if d.Closed {
		r |= 1 << 63
	}
	return r
}

// Rows holds a Row for each document of a segment.
type Rows []byte

// At returns the row of one document.
func (r Rows) At(doc int) Row { return Row(binary.LittleEndian.Uint64(r[doc*rowSize:])) }

// Field is a set of the places in a document where a term can be.
type Field uint8

// The fields. Tags count as Text.
const (
	Text Field = 1 << iota
	Detail
	// Label is the short start of Text that a colon sets off, as in "Billing: …".
	Label
)

// Posting says that a term is in a document. From the lowest bit: 16 bits of
// Doc, 8 of Position, 3 of Fields and 5 of Count.
type Posting uint32

const maxCount = 1<<5 - 1

// Far is the Position of a term that is too deep in its document to record.
const Far = math.MaxUint8

// Doc is the document's number in the segment.
func (p Posting) Doc() int { return int(uint16(p)) }

// Position is the number of terms before the first occurrence.
func (p Posting) Position() int { return int(uint8(p >> 16)) }

// Fields says where the term occurs.
func (p Posting) Fields() Field { return Field(p >> 24 & 7) }

// Count is how often the term occurs.
func (p Posting) Count() int { return int(p >> 27) }

// Postings holds one term's postings, in the order of the documents.
type Postings []byte

// Len is the number of postings.
func (p Postings) Len() int { return len(p) / postingSize }

// At returns one posting.
func (p Postings) At(i int) Posting { return Posting(binary.LittleEndian.Uint32(p[i*postingSize:])) }

// Within returns the postings of the documents from first on, and before end.
func (p Postings) Within(first, end int) Postings {
	at := func(doc int) int { return sort.Search(p.Len(), func(i int) bool { return p.At(i).Doc() >= doc }) }
	from := at(first)
	return p[from*postingSize : max(at(end), from)*postingSize]
}

// extent is where one or more whole frames are.
type extent struct{ offset, size int }

// checksum covers a frame's offset too, so that a frame in the wrong place fails.
func checksum(offset int, payload []byte) uint32 {
	return crc32.Update(uint32(offset), crc32.IEEETable, payload)
}
