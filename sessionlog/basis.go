package sessionlog

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
)

// Basis is what the writer of a block saw of the entries that the block changes.
// It is the base of a three-way merge, when the block meets changes that its
// writer did not know of.
type Basis struct {
	// After lists the ids of the blocks, not folded at the time, that had last
	// changed those entries.
	After []string
	// Entries is empty if all that the block names was new to its writer.
	Entries []Seen
}

// Seen is one entry as a block's writer saw it.
type Seen struct {
	// Entry has the id, kind, status, days and marks. Of the fields that hold
	// words, it has only those that are not in Sums.
	Entry Entry
	// Identity is the id that the entry's words give it, where Entry.ID is another
	// because a second entry had the same words.
	Identity string
	// Sums has a checksum in place of each field whose words are left out.
	Sums map[Field]string
	// Distinct is set if no other entry could be mistaken for this one reworded.
	Distinct bool
}

// Field names one of the parts of an entry that hold words.
type Field string

// The fields that hold words.
const (
	TextField       Field = "text"
	WhyField        Field = "why"
	RejectedField   Field = "rejected"
	NextField       Field = "next"
	DetailField     Field = "detail"
	TagsField       Field = "tags"
	SupersedesField Field = "supersedes"
)

// Fields returns all the fields that hold words.
func Fields() []Field {
	return []Field{TextField, WhyField, RejectedField, NextField, DetailField, TagsField, SupersedesField}
}

// Of returns the field's value in e. A list has one item on each line.
func (f Field) Of(e *Entry) string {
	switch f {
	case TextField:
		return e.Text
	case WhyField:
		return e.Why
	case RejectedField:
		return e.Rejected
	case NextField:
		return e.Next
	case DetailField:
		return e.Detail
	case TagsField:
		return strings.Join(e.Tags, "\n")
	case SupersedesField:
		return strings.Join(e.Supersedes, "\n")
	}
	return ""
}

// Set gives the field of e a value in the form that Of returns.
func (f Field) Set(e *Entry, value string) {
	switch f {
	case TextField:
		e.Text = value
	case WhyField:
		e.Why = value
	case RejectedField:
		e.Rejected = value
	case NextField:
		e.Next = value
	case DetailField:
		e.Detail = value
	case TagsField:
		e.Tags = splitList(value, "\n")
	case SupersedesField:
		e.Supersedes = splitList(value, "\n")
	}
}

func splitList(list, separator string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, separator)
}

// A basis is written as the saw attribute of a block's closing comment. Entries
// are parted by ";" and their parts by ",". A part is a flag, name:value or name#checksum:
//
//	saw=thread:b3254bae64,created:2026-12-25,text#9f2c1a,next#77ab01
const sawNothing = "nothing"

// The separators are escaped in words as they are in a URL.
var escapes = [...][2]string{{"%", "%25"}, {",", "%2C"}, {";", "%3B"}}

func escape(words string) string {
	for _, e := range escapes {
		words = strings.ReplaceAll(words, e[0], e[1])
	}
	return words
}

func unescape(words string) string {
	for _, e := range slices.Backward(escapes[:]) {
		words = strings.ReplaceAll(words, e[1], e[0])
	}
	return words
}

// part ties a name in the saw attribute to the place where its value is kept.
type part[T any] struct {
	name  string
	value *T
}

// codes returns the parts that hold a day, an id or a mark.
func (s *Seen) codes() [10]part[string] {
	e := &s.Entry
	return [...]part[string]{
		{"identity", &s.Identity}, {"created", &e.Date}, {"updated", &e.Updated}, {"confirmed", &e.Confirmed}, {"reopened", &e.Reopened},
		{"ended", &e.ClosedOn}, {"reclosed", &e.Reclosed}, {"due", &e.Due}, {"expires", &e.Expires}, {"conflict", &e.Conflict},
	}
}

func (s *Seen) flags() [5]part[bool] {
	e := &s.Entry
	return [...]part[bool]{{"closed", &e.Closed}, {"superseded", &e.Superseded}, {"pinned", &e.Pinned}, {"exact", &e.Exact}, {"distinct", &s.Distinct}}
}

// isCode reports whether a value can be a day, an id or a mark. Those are written
// to state files unescaped, so nothing else is taken for one.
func isCode(value string) bool {
	return value != "" && !strings.Contains(value, "--") && strings.Trim(value, "-0123456789abcdefghijklmnopqrstuvwxyz") == ""
}

// attributes returns the values of saw and after, which are empty without a basis.
func (b *Basis) attributes() (saw, after string) {
	if b == nil {
		return "", ""
	}
	entries := make([]string, len(b.Entries))
	for i := range b.Entries {
		entries[i] = b.Entries[i].write()
	}
	if len(entries) == 0 {
		entries = []string{sawNothing}
	}
	return strings.Join(entries, ";"), strings.Join(b.After, ",")
}

func (s *Seen) write() string {
	parts := []string{string(s.Entry.Kind) + ":" + s.Entry.ID}
	for _, id := range s.Entry.Was {
		if isCode(id) {
			parts = append(parts, "was:"+id)
		}
	}
	for _, p := range s.codes() {
		if isCode(*p.value) {
			parts = append(parts, p.name+":"+*p.value)
		}
	}
	for _, p := range s.flags() {
		if *p.value {
			parts = append(parts, p.name)
		}
	}
	for _, f := range Fields() {
		if sum := s.Sums[f]; sum != "" {
			parts = append(parts, string(f)+"#"+sum)
		} else if words := f.Of(&s.Entry); words != "" {
			parts = append(parts, string(f)+":"+escape(words))
		}
	}
	return strings.Join(parts, ",")
}

// readBasis returns nil if there is no saw attribute, or it is damaged.
func readBasis(saw, after string) *Basis {
	b := &Basis{After: splitList(after, ",")}
	if saw == sawNothing {
		return b
	}
	for text := range strings.SplitSeq(saw, ";") {
		first, rest, _ := strings.Cut(text, ",")
		kind, id, _ := strings.Cut(first, ":")
		if !isCode(id) || !slices.Contains(entry.Writable(), entry.Kind(kind)) {
			return nil
		}
		s := Seen{Entry: Entry{ID: id, Kind: entry.Kind(kind)}, Sums: map[Field]string{}}
		for p := range strings.SplitSeq(rest, ",") {
			s.readPart(p)
		}
		b.Entries = append(b.Entries, s)
	}
	return b
}

// readPart passes over a part that it does not know, which a later version may have added.
func (s *Seen) readPart(text string) {
	name, value, _ := strings.Cut(text, ":")
	if field, sum, ok := strings.Cut(name, "#"); ok && isCode(sum) {
		s.Sums[Field(field)] = sum
		return
	}
	if name == "was" && isCode(value) {
		s.Entry.Was = append(s.Entry.Was, value)
	}
	for _, p := range s.codes() {
		if p.name == name && isCode(value) {
			*p.value = value
		}
	}
	for _, p := range s.flags() {
		if p.name == name {
			*p.value = true
		}
	}
	Field(name).Set(&s.Entry, unescape(value))
}
