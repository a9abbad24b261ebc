package embed

import (
	"context"
	"fmt"
	"slices"
)

// chunkTexts is how many texts are embedded between saves, and so the most work
// that an interruption loses.
const chunkTexts = 64

// Cache keeps vectors on disk, keyed by text. It is disposable: whatever is
// missing or garbled is computed again. Any number of processes may share one.
type Cache struct {
	// Dir is a folder for the cache, made on first use.
	Dir string
	// Progress counts the texts that have to be embedded.
	Progress Progress
	// Warn, if not nil, is told, at most once in each call, that vectors could not be saved.
	// The call still succeeds, but the next one will be as slow.
	Warn func(error)
}

// Vectors returns a vector for each text, and embeds only those that the cache
// lacks. It saves as it goes, so a call after a cancelled or killed one resumes.
// The result is the same to the bit whether or not a vector was cached.
func (c Cache) Vectors(ctx context.Context, model Embedder, texts []string) ([]Vector, error) {
	req := newRequest(texts)
	log := vectorLog{dir: c.Dir}
	found := log.read(req)
	capacity := found.capacity(len(req.first))
	if found.garbled > 0 || found.sound > capacity {
		c.warn(log.compact(ctx, req, capacity*3/4))
	}
	missing := req.missing()
	done, total := int64(0), int64(len(missing))
	if total > 0 {
		c.Progress.report(0, total)
	}
	saving := true
	for chunk := range slices.Chunk(missing, chunkTexts) {
		records, err := req.embed(ctx, model, chunk)
		if err != nil {
			return nil, err
		}
		if saving {
			err := log.append(ctx, records)
			c.warn(err)
			saving = err == nil
		}
		done += int64(len(chunk))
		c.Progress.report(done, total)
	}
	return req.result(), nil
}

// warn reports the first failure to save. It then clears Warn, which affects
// only the copy of the Cache that Vectors has.
func (c *Cache) warn(err error) {
	if err != nil && c.Warn != nil {
		c.Warn(fmt.Errorf("save vectors: %w", err))
		c.Warn = nil
	}
}

// request is the texts of one call. Equal texts are worked on at the index of
// the first of them.
type request struct {
	texts   []string
	keys    []key
	first   map[key]int
	vectors []Vector
	have    []bool
}

func newRequest(texts []string) *request {
	n := len(texts)
	r := &request{texts, make([]key, n), make(map[key]int, n), make([]Vector, n), make([]bool, n)}
	for i, text := range slices.Backward(texts) {
		r.keys[i] = keyOf(text)
		r.first[r.keys[i]] = i
	}
	return r
}

// offer takes the record's vector if it is wanted.
func (r *request) offer(rec *record) {
	if i, ok := r.first[rec.key()]; ok && !r.have[i] {
		rec.decode(&r.vectors[i])
		r.have[i] = true
	}
}

func (r *request) missing() []int {
	var indexes []int
	for i, k := range r.keys {
		if !r.have[i] && r.first[k] == i {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// embed fills in the vectors at indexes and returns their records.
func (r *request) embed(ctx context.Context, model Embedder, indexes []int) ([]byte, error) {
	texts := make([]string, len(indexes))
	for n, i := range indexes {
		texts[n] = r.texts[i]
	}
	vectors, err := model.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	records := make([]byte, 0, len(indexes)*recordSize)
	for n, i := range indexes {
		rec := newRecord(r.keys[i], len(r.first), &vectors[n])
		r.offer(rec)
		records = append(records, rec[:]...)
	}
	return records, nil
}

func (r *request) result() []Vector {
	for i, k := range r.keys {
		if !r.have[i] {
			r.vectors[i] = r.vectors[r.first[k]]
		}
	}
	return r.vectors
}
