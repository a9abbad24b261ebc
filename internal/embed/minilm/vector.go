package minilm

import (
	"math"
)

// Vector is the meaning of a text. It has unit length.
type Vector [Dim]float32

// Cosine returns the similarity of two vectors, from -1 to 1.
func (v *Vector) Cosine(w *Vector) float32 {
	var s0, s1, s2, s3 float32
	for i := 0; i <= Dim-4; i += 4 {
		s0 += v[i] * w[i]
		s1 += v[i+1] * w[i+1]
		s2 += v[i+2] * w[i+2]
		s3 += v[i+3] * w[i+3]
	}
	return s0 + s1 + s2 + s3
}

// Normalize scales v to unit length. It reports false if v has no direction:
// it is zero or holds something that is not a number.
func (v *Vector) Normalize() bool {
	length := math.Sqrt(float64(v.Cosine(v)))
	if !(length > 0) || math.IsInf(length, 0) {
		return false
	}
	scale := float32(1 / length)
	for i := range v {
		v[i] *= scale
	}
	return true
}
