package minilm

import (
	"math"
	"slices"
	"sync"

	"github.com/daybook/daybook/internal/embed/matmul"
)

// batch is some tokenized texts and the place for their vectors.
type batch struct {
	texts [][]int32
	out   []Vector
	// cores is how many it may use. Where there are several batches, each has one.
	cores int
}

// workspace holds one worker's activations.
//
// Each matrix has a row per feature and a column per token, with the texts of a
// batch side by side and no padding between them. That makes every weight matrix
// a left operand in the layout of the file.
type workspace struct {
	tokens, cores                           int
	state, query, key, value, mixed, update matmul.Dense
	inner, attention                        matmul.Dense
	laneA, laneB                            []float32 // a number per token
	memory                                  []float32
}

// run adds up the final states of each text's tokens in its vector. That is the
// mean but for a factor, which normalisation removes.
func (s *workspace) run(w *weights, b batch) {
	s.cores = max(b.cores, 1)
	s.resize(b.texts)
	s.lookUp(w, b.texts)
	s.layerNorm(w.inputNorm)
	for i := range w.layers {
		s.encode(&w.layers[i], b.texts)
	}
	start := 0
	for t, ids := range b.texts {
		for f := range Dim {
			for _, x := range s.state.From(f, start).Line(0, len(ids)) {
				b.out[t][f] += x
			}
		}
		start += len(ids)
	}
}

func (s *workspace) resize(texts [][]int32) {
	s.tokens = 0
	for _, ids := range texts {
		s.tokens += len(ids)
	}
	// A row has one tile to spare, since the last text's tiles can reach past its
	// tokens. The count is then made odd, which spreads a column over all the sets
	// of the processor's cache.
	tiles := matmul.RoundUp(s.tokens, matmul.TileCols)/matmul.TileCols + 1
	stride := (tiles | 1) * matmul.TileCols
	size := (6*Dim + innerDim + maxTokens + 2) * stride
	s.memory = slices.Grow(s.memory[:0], size)[:size]
	clear(s.memory)
	free := s.memory
	take := func(rows int) matmul.Dense {
		d := matmul.Dense{Data: free[:rows*stride], Row: stride}
		free = free[rows*stride:]
		return d
	}
	s.state, s.query, s.key, s.value = take(Dim), take(Dim), take(Dim), take(Dim)
	s.mixed, s.update, s.inner, s.attention = take(Dim), take(Dim), take(innerDim), take(maxTokens)
	s.laneA, s.laneB = take(1).Data, take(1).Data
}

func (s *workspace) lookUp(w *weights, texts [][]int32) {
	column := 0
	for _, ids := range texts {
		for at, id := range ids {
			token, position := w.token[int(id)*Dim:][:Dim], w.position[at*Dim:][:Dim]
			for f := range Dim {
				s.state.Data[f*s.state.Row+column] = token[f] + w.segment[f] + position[f]
			}
			column++
		}
	}
}

func (s *workspace) encode(l *layer, texts [][]int32) {
	// The key's bias is left out: it shifts all of a query's scores alike, which
	// softmax undoes.
	s.multiply(s.key, l.key, s.state)
	s.linear(s.query, l.query, s.state)
	s.linear(s.value, l.value, s.state)
	start := 0
	for _, ids := range texts {
		s.attend(start, len(ids))
		start += len(ids)
	}
	s.addToState(l.merge, s.mixed)
	s.layerNorm(l.mergeNorm)

	s.multiply(s.inner, l.expand, s.state)
	for f, bias := range l.expand.bias {
		gelu(s.inner.Line(f, s.tokens), bias)
	}
	s.addToState(l.shrink, s.inner)
	s.layerNorm(l.shrinkNorm)
}

// attend runs self-attention for the text in n columns from start. Its tiles
// spill into the columns to the right, so texts must go from left to right.
func (s *workspace) attend(start, n int) {
	for f := 0; f < Dim; f += headDim {
		matmul.Mul(s.attention, s.key.From(f, start).Transposed(), s.query.From(f, start), n, headDim, n)
		softmaxColumns(s.attention, 1/float32(math.Sqrt(headDim)), s.laneA[:n], s.laneB[:n])
		matmul.Mul(s.mixed.From(f, start), s.value.From(f, start).Strided(), s.attention, headDim, n, n)
	}
}

// multiply applies a's weight without its bias.
func (s *workspace) multiply(out matmul.Dense, a affine, in matmul.Dense) {
	rows := len(a.bias)
	cols := len(a.weight) / rows
	share := matmul.RoundUp((rows+s.cores-1)/s.cores, matmul.TileRows)
	from := func(row int) {
		matmul.Mul(out.From(row, 0), matmul.Strided{Data: a.weight[row*cols:], Row: cols, Col: 1}, in, min(share, rows-row), cols, s.tokens)
	}
	var others sync.WaitGroup
	for row := share; row < rows; row += share {
		others.Go(func() { from(row) })
	}
	from(0)
	others.Wait()
}

func (s *workspace) linear(out matmul.Dense, a affine, in matmul.Dense) {
	s.multiply(out, a, in)
	for f, bias := range a.bias {
		line := out.Line(f, s.tokens)
		for t := range line {
			line[t] += bias
		}
	}
}

// addToState is a linear map with a residual connection.
func (s *workspace) addToState(a affine, in matmul.Dense) {
	s.multiply(s.update, a, in)
	for f, bias := range a.bias {
		state := s.state.Line(f, s.tokens)
		for t, x := range s.update.Line(f, len(state)) {
			state[t] += x + bias
		}
	}
}

func (s *workspace) layerNorm(a affine) {
	normalizeColumns(s.state, a, s.laneA[:s.tokens], s.laneB[:s.tokens])
}
