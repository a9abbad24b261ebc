package segment

import (
	"encoding/binary"
	"math"
)

// Doc is one thing that a search can find.
type Doc struct {
	ID, Kind string
	// Text and Detail are searched. A match in Text weighs more.
	Text, Detail string
	// Cue holds more words by which it is found. They weigh as much as those of Text.
	Cue          string
	File, Origin string
	Line         int
	// Date and Until are ISO days, or empty. Until is the first day on which the
	// document no longer holds.
	Date, Until string
	Closed      bool
	Tags        []string
	// Block is shared by consecutive documents of a source that were written
	// together, and lend each other context. It is 0 for a separate fact.
	Block int
	// Keys are exact names by which it can be looked up. They are not searched.
	Keys []string
	// Extra is stored and returned, and never read.
	Extra []byte
}

// Size is about how many bytes the document takes in a segment.
func (d *Doc) Size() int { return len(d.Text) + len(d.Detail) + len(d.File) + len(d.Extra) }

// encoder appends the values that decoder reads.
type encoder []byte

func (e *encoder) ints(values ...int) {
	for _, v := range values {
		*e = binary.AppendUvarint(*e, uint64(v))
	}
}

func (e *encoder) strings(values ...string) {
	for _, s := range values {
		e.ints(len(s))
		*e = append(*e, s...)
	}
}

func (e *encoder) fixed(v int) { *e = binary.LittleEndian.AppendUint32(*e, uint32(v)) }

func (e *encoder) doc(d *Doc) {
	closed := 0
	if d.Closed {
		closed = 1
	}
	e.strings(d.ID, d.Kind, d.Text, d.Detail, d.Cue, d.File, d.Origin, d.Date, d.Until, string(d.Extra))
	e.ints(d.Line, d.Block, closed, len(d.Tags))
	e.strings(d.Tags...)
	e.ints(len(d.Keys))
	e.strings(d.Keys...)
}

// decoder reads values from a payload. After a fault it sets bad and returns zeros.
type decoder struct {
	rest []byte
	bad  bool
}

func (d *decoder) fail() { d.rest, d.bad = nil, true }

func (d *decoder) signed() int {
	v, n := binary.Uvarint(d.rest)
	if n <= 0 {
		d.fail()
		return 0
	}
	d.rest = d.rest[n:]
	return int(v)
}

// int reads a count or an offset, which is never negative and safe to add to another.
func (d *decoder) int() int {
	v := d.signed()
	if v < 0 || v > math.MaxInt32 {
		d.fail()
		return 0
	}
	return v
}

func (d *decoder) bytes() []byte {
	n := d.int()
	if n > len(d.rest) {
		d.fail()
		return nil
	}
	b := d.rest[:n]
	d.rest = d.rest[n:]
	return b
}

func (d *decoder) string() string { return string(d.bytes()) }

// within reads a string without a copy. whole is the payload, as a string.
func (d *decoder) within(whole string) string {
	n := len(d.bytes())
	end := len(whole) - len(d.rest)
	return whole[end-n : end]
}

func (d *decoder) extent() extent { return extent{d.int(), d.int()} }

func (d *decoder) doc() Doc {
	doc := Doc{
		ID: d.string(), Kind: d.string(), Text: d.string(), Detail: d.string(), Cue: d.string(), File: d.string(),
		Origin: d.string(), Date: d.string(), Until: d.string(), Extra: append([]byte(nil), d.bytes()...),
		Line: d.signed(), Block: d.signed(), Closed: d.int() != 0,
	}
	for n := d.int(); n > 0 && !d.bad; n-- {
		doc.Tags = append(doc.Tags, d.string())
	}
	for n := d.int(); n > 0 && !d.bad; n-- {
		doc.Keys = append(doc.Keys, d.string())
	}
	return doc
}

func fixed(b []byte) int { return int(binary.LittleEndian.Uint32(b) & math.MaxInt32) }
