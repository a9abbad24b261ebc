package recall

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/text/terms"
	"github.com/daybook/daybook/internal/text/wording"
)

const (
	// maxStems is how many of a query's words are looked for in transcripts.
	maxStems = 10
	// perSet is the least number of passages kept for one set of those words.
	perSet = 40
	// maxPassage is how many bytes a result shows at most.
	maxPassage = 400
)

// turn is something that was said, and where.
type turn struct {
	text, file, day, section string
	line                     int
}

// sieve keeps, from any amount of text, a bounded number of passages for each
// combination of a query's words. So a rare word's passages are kept however
// often a common one occurs.
type sieve struct {
	query index.Query
	stems []string
	// needles are what a text must hold to have a stem, which is the bit in bits.
	needles []string
	bits    []uint
	// required holds the needles of which a passage needs one.
	required []string
	// room counts the passages that each set of stems can still take.
	room []int
	seen map[string]bool
	docs []index.Doc
}

func newSieve(q index.Query, limit int) *sieve {
	s := &sieve{query: q, seen: map[string]bool{}}
	// Everyday words help to choose among passages, and find one only if there are no others.
	s.add(q.Text, false)
	if len(s.stems) == 0 {
		s.add(q.Text, true)
	}
	s.required = slices.Clone(s.needles)
	required := 1<<len(s.stems) - 1
	s.add(q.Text, true)
	s.room = make([]int, 1<<len(s.stems))
	for set := range s.room {
		if set&required != 0 {
			s.room[set] = max(perSet, min(limit, 1000))
		}
	}
	return s
}

// add takes the everyday words of a query, or else the others.
func (s *sieve) add(query string, everyday bool) {
	for typed := range strings.FieldsSeq(query) {
		accented := strings.ContainsFunc(typed, func(r rune) bool { return r >= utf8.RuneSelf })
		terms.Split(typed, func(word []byte, form terms.Form) {
			stem := terms.Stem(string(word))
			wanted := form == terms.Plain && stem != "" && terms.Everyday(stem) == everyday
			if !wanted || slices.Contains(s.stems, stem) || len(s.stems) == maxStems {
				return
			}
			s.stems = append(s.stems, stem)
			s.want(root(string(word), stem))
			if accented {
				s.want(wording.Words(typed))
			}
		})
	}
}

func (s *sieve) want(needle string) {
	s.needles, s.bits = append(s.needles, needle), append(s.bits, 1<<(len(s.stems)-1))
}

// root returns the start that a word shares with its stem, or the word if that is too little.
func root(word, stem string) string {
	n := 0
	for n < len(word) && n < len(stem) && word[n] == stem[n] {
		n++
	}
	if n < 3 {
		return word
	}
	return word[:n]
}

// might reports whether text could hold a passage for which there is room.
func (s *sieve) might(text string) bool {
	lower, set := strings.ToLower(text), uint(0)
	for i, needle := range s.needles {
		if strings.Contains(lower, needle) {
			set |= s.bits[i]
		}
	}
	return set != 0 && s.room[set] > 0
}

func (s *sieve) offer(t turn) {
	if t.day < s.query.Since || s.query.AsOf != "" && t.day > s.query.AsOf {
		return
	}
	wanted := false
	for passage := range passages(t.text) {
		wanted = s.might(passage) && s.setOf(passage) != 0
		if wanted {
			break
		}
	}
	if !wanted {
		return
	}
	// A secret or a private span can cross passages, so the turn is redacted whole.
	clean, _ := secret.Redact(t.text)
	for passage := range passages(clean) {
		if s.might(passage) {
			s.keep(t, passage)
		}
	}
}

// setOf returns the stems that a passage has, or 0 if it is of no use.
func (s *sieve) setOf(passage string) (set uint) {
	if s.seen[passage] {
		return 0
	}
	for _, stem := range terms.Of(passage) {
		if i := slices.Index(s.stems, stem); i >= 0 {
			set |= 1 << i
		}
	}
	if s.room[set] <= 0 {
		return 0
	}
	return set
}

func (s *sieve) keep(t turn, passage string) {
	set := s.setOf(passage)
	if set == 0 {
		return
	}
	passage = strings.Clone(passage) // it would hold on to its whole turn
	s.room[set]--
	s.seen[passage] = true
	e := entry.Entry{Kind: Transcript, Text: bare(passage), Line: t.line, Date: t.day}
	s.docs = append(s.docs, sectionDoc(memory.Entry{Entry: e, File: t.file}, t.section))
}

// passages yields the lines of text, with long ones cut after a sentence or a word.
func passages(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			for line = strings.TrimSpace(line); line != ""; {
				n := passageLen(line)
				if !yield(line[:n]) {
					return
				}
				line = strings.TrimLeft(line[n:], " ")
			}
		}
	}
}

func passageLen(line string) int {
	if len(line) <= maxPassage {
		return len(line)
	}
	for _, gap := range []string{". ", " "} {
		if at := strings.LastIndex(line[:maxPassage], gap); at > maxPassage/4 {
			return at + len(gap) - 1
		}
	}
	n := maxPassage
	for n > maxPassage-utf8.UTFMax && !utf8.RuneStart(line[n]) {
		n--
	}
	return n
}
