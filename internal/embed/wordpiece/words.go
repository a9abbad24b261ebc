package wordpiece

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The reference reads these as themselves wherever they stand in a text.
var specialTokens = [...]string{"[CLS]", "[SEP]", "[UNK]", "[PAD]", "[MASK]"}

// words yields the words of text in lower case and without accents. Each
// punctuation mark and each ideograph is a word of its own. A yielded slice is
// valid until the next one.
func words(text string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		s := splitter{yield: yield}
		for rest := text; rest != "" && !s.stopped; {
			rest = rest[s.read(rest):]
		}
		s.endWord()
	}
}

type splitter struct {
	yield   func([]byte) bool
	word    []byte
	stopped bool
}

// read consumes a special token or one character, and returns its length.
func (s *splitter) read(text string) int {
	if text[0] == '[' {
		for _, token := range specialTokens {
			if strings.HasPrefix(text, token) {
				s.endWord()
				s.word = append(s.word, token...)
				s.endWord()
				return len(token)
			}
		}
	}
	r, n := utf8.DecodeRuneInString(text)
	switch {
	case isInvisible(r):
	case unicode.IsSpace(r):
		s.endWord()
	case r < utf8.RuneSelf:
		s.add(r)
	default:
		for _, part := range norm.NFD.String(text[:n]) {
			if !unicode.Is(unicode.Mn, part) {
				s.add(part)
			}
		}
	}
	return n
}

func (s *splitter) add(r rune) {
	alone := isPunctuation(r) || isIdeograph(r)
	if alone {
		s.endWord()
	}
	s.word = utf8.AppendRune(s.word, unicode.ToLower(r))
	if alone {
		s.endWord()
	}
}

func (s *splitter) endWord() {
	if len(s.word) > 0 && !s.stopped {
		s.stopped = !s.yield(s.word)
	}
	s.word = s.word[:0]
}

// isInvisible reports whether r is dropped without ending a word, as invalid UTF-8 is.
func isInvisible(r rune) bool {
	whiteSpace := r == '\t' || r == '\n' || r == '\r'
	printableASCII := ' ' <= r && r <= '~'
	if whiteSpace || printableASCII {
		return false
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

// isPunctuation also counts ASCII symbols such as $ and +, as BERT does.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// ideographs is BERT's own list of CJK blocks, which is narrower than unicode.Han.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func isIdeograph(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(ideographs, r) }
