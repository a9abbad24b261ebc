// Package minilm runs sentence-transformers/all-MiniLM-L6-v2 in the process:
// a six-layer BERT encoder, mean pooling and normalisation to unit length.
package minilm

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"runtime"
	"sync"

	"github.com/edsrzf/mmap-go"

	"github.com/daybook/daybook/internal/embed/wordpiece"
)

// batchTokens is how many tokens a worker gathers before it runs the model:
// enough to fill its tiles, few enough to stay in the processor's cache.
const batchTokens = 96

// maxCores is how many share the work of a lone batch, such as a prompt.
const maxCores = 4

// Model is a loaded model. It is safe for concurrent use until Close.
type Model struct {
	file      mmap.MMap
	weights   *weights
	tokenizer *wordpiece.Tokenizer
	vocabSum  uint32
	spaces    sync.Pool
}

// Load maps model.safetensors into memory and reads vocab.txt. It checks the
// shapes of the tensors but not their values, which it does not touch.
func Load(weightsPath, vocabPath string) (*Model, error) {
	vocab, err := os.ReadFile(vocabPath)
	if err != nil {
		return nil, err
	}
	m := &Model{vocabSum: crc32.ChecksumIEEE(vocab)}
	m.tokenizer, err = wordpiece.New(string(vocab))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", vocabPath, err)
	}
	f, err := os.Open(weightsPath)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // the mapping outlives the descriptor
	m.file, err = mmap.Map(f, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("map %s: %w", weightsPath, err)
	}
	m.weights, err = readWeights(m.file, m.tokenizer.Size())
	if err != nil {
		_ = m.Close()
		return nil, fmt.Errorf("%s: %w", weightsPath, err)
	}
	return m, nil
}

// Checksum returns the CRC-32 of the vocabulary followed by the weights.
func (m *Model) Checksum() uint32 { return crc32.Update(m.vocabSum, crc32.IEEETable, m.file) }

// Close releases the weights. No Embed may be running.
func (m *Model) Close() error {
	if m.file == nil {
		return nil
	}
	m.weights = nil
	return m.file.Unmap()
}

// Embed returns a vector for each text, using every core. Only the first 256
// tokens of a text count, about 190 English words. A text's vector does not
// depend on the texts that come with it.
func (m *Model) Embed(ctx context.Context, texts []string) ([]Vector, error) {
	if m.weights == nil {
		return nil, errors.New("the model is closed")
	}
	vectors := make([]Vector, len(texts))
	batches := make(chan batch)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(texts)) {
		workers.Go(func() { m.work(batches) })
	}
	next, tokens := batch{out: vectors}, 0
	for i := 0; i < len(texts) && ctx.Err() == nil; i++ {
		ids := m.tokenizer.Encode(texts[i], maxTokens)
		next.texts = append(next.texts, ids)
		tokens += len(ids)
		if tokens >= batchTokens || i == len(texts)-1 {
			if len(next.texts) == len(texts) {
				next.cores = min(runtime.GOMAXPROCS(0), maxCores)
			}
			batches <- next
			next, tokens = batch{out: vectors[i+1:]}, 0
		}
	}
	close(batches)
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for i := range vectors {
		if !vectors[i].Normalize() {
			return nil, errors.New("the model's weights are damaged")
		}
	}
	return vectors, nil
}

func (m *Model) work(batches <-chan batch) {
	space, ok := m.spaces.Get().(*workspace)
	if !ok {
		space = &workspace{}
	}
	defer m.spaces.Put(space)
	for b := range batches {
		space.run(m.weights, b)
	}
}
