package wordpiece

import (
	"hash/maphash"
	"math/bits"
	"strings"
)

// vocabulary finds a token's id. Every prompt pays for making one, and a map of
// 30,000 strings takes five times as long as this table.
type vocabulary struct {
	text string
	// starts holds where each token's line starts, and last the end of the text.
	starts []int32
	// slots holds an id plus 1 at or after the hash of its token, and elsewhere 0.
	slots []int32
	seed  maphash.Seed
}

func newVocabulary(text string) vocabulary {
	lines := strings.Count(text, "\n") + 1
	v := vocabulary{text, make([]int32, 1, lines+1), make([]int32, 2<<bits.Len(uint(lines))), maphash.MakeSeed()}
	for line := range strings.Lines(text) {
		id := v.size()
		v.starts = append(v.starts, v.starts[id]+int32(len(line)))
		v.slots[v.slot(v.token(id))] = id + 1
	}
	return v
}

func (v *vocabulary) size() int32 { return int32(len(v.starts) - 1) }

func (v *vocabulary) token(id int32) string {
	return strings.TrimSuffix(strings.TrimSuffix(v.text[v.starts[id]:v.starts[id+1]], "\n"), "\r")
}

// slot returns where a token is, or else the free slot where it belongs.
func (v *vocabulary) slot(token string) int {
	mask := len(v.slots) - 1
	at := int(maphash.String(v.seed, token)) & mask
	for v.slots[at] != 0 && v.token(v.slots[at]-1) != token {
		at = (at + 1) & mask
	}
	return at
}

// id returns -1 for a token that it lacks.
func (v *vocabulary) id(token string) int32 { return v.slots[v.slot(token)] - 1 }
