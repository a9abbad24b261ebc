package index

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/index/segment"
	"github.com/daybook/daybook/internal/text/terms"
)

// These bound the work that a long query causes.
const (
	// edgeBytes is how much is read at each end of it. People put their own
	// words before or after what they paste.
	edgeBytes = 1024
	// maxLookups is how many distinct terms are looked up, and maxTerms how many
	// of the rarest are then searched. Each has a bit in a uint32.
	maxLookups = 96
	maxTerms   = 32
)

// term is one distinct stem of a query.
type term struct {
	stem, word string
	// position counts the stems before its first occurrence.
	position int
	// everyday is set for a word that says little of the subject, or is part of a date.
	everyday bool
	// extra is set for a second reading of other terms: a tag or a whole identifier.
	extra     bool
	corrected bool

	lists []segment.List // by shard
	docs  int
	idf   float32
	// piece is set for all but the first term of one typed word: a path, an identifier, or a run of a script without spaces.
	piece bool
	// worth is what it adds to the evidence for a document.
	worth float32
}

// excerpt returns text, or its two ends if it is long.
func excerpt(text string) string {
	if len(text) <= 2*edgeBytes {
		return text
	}
	return text[:edgeBytes] + "\n" + text[len(text)-edgeBytes:]
}

// parse returns the terms of text. dateless is text without the date it names.
func parse(text, dateless string) []term {
	var found []term
	add := func(t term) {
		if t.stem != "" && !slices.ContainsFunc(found, func(f term) bool { return f.stem == t.stem }) {
			found = append(found, t)
		}
	}
	position, dated := 0, false
	addWord := func(word []byte, form terms.Form) {
		if form == terms.Character {
			return
		}
		t := term{word: string(word), position: position, extra: form == terms.Joined}
		t.stem = terms.Stem(t.word)
		t.everyday = dated || terms.Everyday(t.stem)
		add(t)
		if t.stem != "" && !t.extra {
			position++
		}
	}
	for field := range strings.FieldsSeq(dateless) {
		first := len(found)
		terms.Split(field, addWord)
		for i := first + 1; i < len(found); i++ {
			found[i].piece = true
		}
	}
	if dateless != text {
		// The words that this adds are those of the date.
		dated = true
		terms.Split(text, addWord)
	}
	for field := range strings.FieldsSeq(text) {
		field = strings.TrimRightFunc(field, unicode.IsPunct)
		if strings.HasPrefix(field, "#") {
			add(term{stem: terms.Tag(field), word: terms.Tag(field), extra: true})
		}
	}
	if len(found) > maxLookups {
		found = slices.Delete(found, maxLookups/2, len(found)-maxLookups/2)
	}
	return found
}

// lookUp finds a term in every shard, and weighs it by its rarity in them all.
func (s *search) lookUp(t *term) error {
	t.lists, t.docs = make([]segment.List, len(s.shards)), 0
	for i, sh := range s.shards {
		l, err := sh.Find(t.stem)
		if err != nil {
			return sh.failed(err)
		}
		n, err := sh.count(l, &s.buf)
		if err != nil {
			return err
		}
		t.lists[i], t.docs = l, t.docs+n
	}
	t.idf = idf(t.docs, s.docs)
	return nil
}

// idf is BM25's weight for a term that n of all documents hold.
func idf(n, all int) float32 {
	return float32(math.Log(1 + (float64(max(all-n, 0))+0.5)/(float64(n)+0.5)))
}

// rarest returns the terms worth searching, in their order in the query.
func rarest(all []term) []term {
	all = slices.DeleteFunc(all, func(t term) bool { return t.docs == 0 })
	for len(all) > maxTerms {
		least := 0
		for i := range all {
			if all[i].weight() < all[least].weight() {
				least = i
			}
		}
		all = slices.Delete(all, least, least+1)
	}
	return all
}
