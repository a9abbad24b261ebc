package embed

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/daybook/daybook/internal/embed/minilm"
)

// Table is named vectors in a form that is quick to read and compare with, and
// that moves a cosine by less than 0.005. Several rows can have one name.
// It is a CRC-32 of the rows, and then each as:
//
//	 10 bytes  name
//	  4 bytes  what one step of the vector is worth, as a float32
//	384 bytes  the vector as int8
type Table []byte

const (
	// NameSize is the length of every name in a Table.
	NameSize = 10
	stepsAt  = NameSize + 4
	rowSize  = stepsAt + minilm.Dim
)

// NewTable returns the table of some vectors, each with the name at its index.
func NewTable(names []string, vectors []Vector) Table {
	t := make(Table, crc32.Size+len(vectors)*rowSize)
	for i := range vectors {
		row, peak := t[crc32.Size+i*rowSize:], float32(0)
		for _, x := range &vectors[i] {
			peak = max(peak, x, -x)
		}
		step := peak / math.MaxInt8
		copy(row[:NameSize], names[i])
		binary.LittleEndian.PutUint32(row[NameSize:], math.Float32bits(step))
		for j, x := range &vectors[i] {
			row[stepsAt+j] = byte(int8(math.Round(float64(x / step))))
		}
	}
	binary.LittleEndian.PutUint32(t, crc32.ChecksumIEEE(t[crc32.Size:]))
	return t
}

// Sound reports whether bytes that were read from a file are a whole table.
func (t Table) Sound() bool {
	return len(t)%rowSize == crc32.Size && binary.LittleEndian.Uint32(t) == crc32.ChecksumIEEE(t[crc32.Size:])
}

// Closeness returns, by name, the highest cosine between one of its rows and one of the
// queries. The table must be sound.
func (t Table) Closeness(queries []Vector) map[[NameSize]byte]float32 {
	closeness := make(map[[NameSize]byte]float32, len(t)/rowSize)
	var v Vector
	for row := range slices.Chunk(t[crc32.Size:], rowSize) {
		for j, steps := range (*[minilm.Dim]byte)(row[stepsAt:]) {
			v[j] = float32(int8(steps))
		}
		name, step := [NameSize]byte(row), math.Float32frombits(binary.LittleEndian.Uint32(row[NameSize:]))
		best := closeness[name]
		for i := range queries {
			best = max(best, step*v.Cosine(&queries[i]))
		}
		closeness[name] = best
	}
	return closeness
}
