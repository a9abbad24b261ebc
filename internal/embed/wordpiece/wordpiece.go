// Package wordpiece is the tokenizer of uncased BERT models. It follows the
// Hugging Face tokenizers library, which the model's reference vectors come from.
//
// The Go ports of that library take ten times as long to load, which every query
// would pay, and they differ from it on accents or invisible characters.
package wordpiece

import (
	"fmt"
	"unicode/utf8"
)

// A longer word becomes the unknown token.
const maxWordRunes = 100

// Tokenizer turns text into token ids. It is safe for concurrent use.
type Tokenizer struct {
	vocab               vocabulary
	first, last, absent int32
}

// New reads the text of a vocab.txt: one token a line, in the order of their ids.
func New(vocab string) (*Tokenizer, error) {
	t := &Tokenizer{vocab: newVocabulary(vocab)}
	for _, name := range specialTokens {
		if t.vocab.id(name) < 0 {
			return nil, fmt.Errorf("the vocabulary has no %s token", name)
		}
	}
	t.first, t.last, t.absent = t.vocab.id("[CLS]"), t.vocab.id("[SEP]"), t.vocab.id("[UNK]")
	return t, nil
}

// Size is the number of tokens. Every id is below it.
func (t *Tokenizer) Size() int { return int(t.vocab.size()) }

// Encode returns the ids of text between [CLS] and [SEP], at most limit (2 or
// more) in all. Text past the limit is not read.
func (t *Tokenizer) Encode(text string, limit int) []int32 {
	ids := []int32{t.first}
	for word := range words(text) {
		ids = t.appendPieces(ids, word)
		if len(ids) >= limit-1 {
			ids = ids[:limit-1]
			break
		}
	}
	return append(ids, t.last)
}

// appendPieces covers word with the longest known pieces from left to right.
// A word that cannot be covered entirely is one unknown token.
func (t *Tokenizer) appendPieces(ids []int32, word []byte) []int32 {
	if utf8.RuneCount(word) > maxWordRunes {
		return append(ids, t.absent)
	}
	before, prefix := len(ids), ""
	for len(word) > 0 {
		id, n := t.longestPiece(prefix, word)
		if n == 0 {
			return append(ids[:before], t.absent)
		}
		ids = append(ids, id)
		word, prefix = word[n:], "##" // the mark of a piece that continues a word
	}
	return ids
}

func (t *Tokenizer) longestPiece(prefix string, word []byte) (id int32, n int) {
	piece := prefix + string(word)
	for n = len(word); n > 0; n-- {
		if id := t.vocab.id(piece[:len(prefix)+n]); id >= 0 {
			return id, n
		}
	}
	return 0, 0
}
