package embed

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTableGivesTheClosestRowOfEachName(t *testing.T) {
	random, vectors := rand.New(rand.NewPCG(1, 2)), make([]Vector, 4)
	for i := range vectors {
		for j := range vectors[i] {
			vectors[i][j] = float32(random.NormFloat64()) + 0.5
		}
		vectors[i].Normalize()
	}
	const one, other = "0123456789", "abcdefabcd"
	table := NewTable([]string{one, one, other}, vectors[:3])
	closeness := table.Closeness([]Vector{vectors[1], vectors[3]})
	for name, want := range map[string]float32{one: 1, other: max(vectors[2].Cosine(&vectors[1]), vectors[2].Cosine(&vectors[3]))} {
		if got := closeness[[NameSize]byte([]byte(name))]; math.Abs(float64(got-want)) > 0.005 {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	if !table.Sound() || !NewTable(nil, nil).Sound() || table[:len(table)-1].Sound() || Table(nil).Sound() {
		t.Error("a whole table is not told from a cut one")
	}
	table[100]++
	if table.Sound() {
		t.Error("a garbled table passes")
	}
}
