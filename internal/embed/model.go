package embed

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/daybook/daybook/internal/embed/minilm"
	"github.com/daybook/daybook/internal/text/fault"
)

// modelCRC guards each load, so that a damaged model never fills a cache with
// wrong vectors. It is many times cheaper than the SHA-256 that guards a pull.
const modelCRC = 0x9aadfc3d

// ErrNoModel is the error of Load, with a hint on how to get the model.
var ErrNoModel = errors.New("recall by meaning needs a model, and none is installed")

// Vector is the meaning of a text. It has unit length.
type Vector = minilm.Vector

// Embedder turns texts into vectors, one for each. Model is the real one.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([]Vector, error)
}

// Model is a loaded model. Embed uses every core and reads the first 256 tokens
// of a text. It is safe for concurrent use until Close.
type Model = minilm.Model

const repair = "daybook model pull repairs it"

// Load maps the model in dir into memory, and checks all of it.
func Load(dir string) (*Model, error) {
	m, err := Map(dir)
	if err == nil && m.Checksum() != modelCRC {
		_ = m.Close()
		return nil, fault.New(repair, "the model in %s does not match its checksum", dir)
	}
	return m, err
}

// Map is Load without the check, which takes longer than a prompt does. It is for vectors that are not kept.
func Map(dir string) (*Model, error) {
	m, err := minilm.Load(filepath.Join(dir, weightsName), filepath.Join(dir, vocabName))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fault.New("daybook model pull downloads it (91 MB)", "%w", ErrNoModel)
	case err != nil:
		return nil, fault.New(repair, "load the model: %w", err)
	}
	return m, nil
}
