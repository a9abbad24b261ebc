package embed

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// note is a bullet of the paraphrase store.
type note struct {
	text, place string // place is file:line, as in questions.jsonl
	block       int
}

func projectNotes(tb testing.TB) (notes []note, texts []string) {
	tb.Helper()
	logs, err := filepath.Glob("testdata/paraphrase/sessions/*.md")
	must(tb, err)
	block := 0
	for _, log := range logs {
		content, err := os.ReadFile(log)
		must(tb, err)
		for i, line := range strings.Split(string(content), "\n") {
			if text, ok := strings.CutPrefix(strings.TrimSpace(line), "- "); ok {
				notes = append(notes, note{text, fmt.Sprintf("sessions/%s:%d", filepath.Base(log), i+1), block})
				texts = append(texts, text)
			} else if strings.HasPrefix(line, "## ") {
				block++
			}
		}
	}
	return notes, texts
}

// testdata/reference/reference.py --bench times the same texts in Python.
func BenchmarkEmbedShortEntries(b *testing.B) {
	model := realModel(b)
	_, texts := projectNotes(b)
	for b.Loop() {
		_, err := model.Embed(b.Context(), texts)
		must(b, err)
	}
	b.ReportMetric(float64(b.N*len(texts))/b.Elapsed().Seconds(), "entries/s")
}

// BenchmarkWarmQuery is all that meaning adds to a recall over 10,000 entries:
// it loads the model, reads the cache, embeds the query, compares and fuses.
func BenchmarkWarmQuery(b *testing.B) {
	dir, cache := modelDir(b), Cache{Dir: b.TempDir()}
	_, samples := projectNotes(b)
	texts := numbered("entry", 10_000)
	for i := range texts {
		texts[i] += ": " + samples[i%len(samples)]
	}
	// What the cached vectors hold has no bearing on the time.
	_, err := cache.Vectors(b.Context(), &hashModel{}, texts)
	must(b, err)
	for b.Loop() {
		model, err := Load(dir)
		must(b, err)
		cosines, err := cache.Similarities(b.Context(), model, "How do users pay?", texts)
		must(b, err)
		candidates := make([]Candidate, len(texts))
		for i, cosine := range cosines {
			candidates[i] = Candidate{Words: float64(i % 7), Cosine: cosine, Block: 1 + i/10}
		}
		Fuse(candidates, false)
		must(b, model.Close())
	}
}

func BenchmarkOverlaps(b *testing.B) {
	vectors := directions(10_000)
	for b.Loop() {
		_, err := Overlaps(b.Context(), vectors, NearDuplicate)
		must(b, err)
	}
}
