package embed

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/embed/wordpiece"
	"github.com/daybook/daybook/internal/text/fault"
)

func modelDir(tb testing.TB) string {
	tb.Helper()
	dir := os.Getenv("DAYBOOK_TEST_MODEL")
	if dir == "" {
		tb.Skip("needs the model: set DAYBOOK_TEST_MODEL to a folder with " + vocabName + " and " + weightsName)
	}
	return dir
}

func realModel(tb testing.TB) *Model {
	tb.Helper()
	model, err := Load(modelDir(tb))
	must(tb, err)
	tb.Cleanup(func() { must(tb, model.Close()) })
	return model
}

func readJSONLines[T any](tb testing.TB, path string) []T {
	tb.Helper()
	text, err := os.ReadFile(path)
	must(tb, err)
	var rows []T
	for line := range strings.Lines(string(text)) {
		var row T
		must(tb, json.Unmarshal([]byte(line), &row))
		rows = append(rows, row)
	}
	return rows
}

// reference is what sentence-transformers makes of a text.
type reference struct {
	Text   string
	IDs    []int32
	Vector Vector
}

func references(t *testing.T) (rows []reference, texts []string) {
	rows = readJSONLines[reference](t, "testdata/reference/vectors.jsonl")
	if len(rows) != 50 {
		t.Fatalf("%d reference sentences, want 50", len(rows))
	}
	for _, row := range rows {
		texts = append(texts, row.Text)
	}
	return rows, texts
}

func TestTokensMatchTheReference(t *testing.T) {
	vocab, err := os.ReadFile(filepath.Join(modelDir(t), vocabName))
	must(t, err)
	tokenizer, err := wordpiece.New(string(vocab))
	must(t, err)
	rows, _ := references(t)
	for _, row := range rows {
		if got := tokenizer.Encode(row.Text, 256); !slices.Equal(got, row.IDs) {
			t.Errorf("%q: got %v, want %v", row.Text, got, row.IDs)
		}
	}
}

func TestVectorsMatchTheReference(t *testing.T) {
	rows, texts := references(t)
	vectors, err := realModel(t).Embed(t.Context(), texts)
	must(t, err)
	lowest := float32(1)
	for i, row := range rows {
		cosine := vectors[i].Cosine(&row.Vector)
		lowest = min(lowest, cosine)
		if !(cosine >= 0.999) {
			t.Errorf("%q: cosine %v", row.Text, cosine)
		}
	}
	t.Logf("lowest cosine: %.7f", lowest)
}

// The cache reuses a vector whatever batch it was computed in.
func TestVectorDoesNotDependOnItsBatch(t *testing.T) {
	model := realModel(t)
	_, texts := references(t)
	together, err := model.Embed(t.Context(), texts)
	must(t, err)
	for i, text := range texts {
		alone, err := model.Embed(t.Context(), []string{text})
		must(t, err)
		if alone[0] != together[i] {
			t.Errorf("%q has another vector alone", text)
		}
	}
}

func TestEmbedStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := realModel(t).Embed(ctx, numbered("note", 1000)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLoadSaysHowToGetAModel(t *testing.T) {
	_, err := Load(t.TempDir())
	if hint, _ := fault.Explain(err); !errors.Is(err, ErrNoModel) || !strings.Contains(hint, "model pull") {
		t.Errorf("got %v with hint %q", err, hint)
	}
}

func TestLoadRefusesDamageAndPullRepairsIt(t *testing.T) {
	from, dir := Source{Folder: modelDir(t)}, t.TempDir()
	for name, damage := range map[string]func(*os.File) error{
		"empty":       func(f *os.File) error { return f.Truncate(0) },
		"cut short":   func(f *os.File) error { return f.Truncate(50 << 20) },
		"bad header":  func(f *os.File) error { _, err := f.WriteAt([]byte("garbage!"), 0); return err },
		"bad weights": func(f *os.File) error { _, err := f.WriteAt([]byte("x"), 80<<20); return err },
	} {
		_, err := Pull(t.Context(), dir, from, nil)
		must(t, err)
		model, err := Load(dir)
		must(t, err)
		must(t, model.Close())

		f, err := os.OpenFile(filepath.Join(dir, weightsName), os.O_WRONLY, 0)
		must(t, err)
		must(t, errors.Join(damage(f), f.Close()))
		_, err = Load(dir)
		if hint, _ := fault.Explain(err); !strings.Contains(hint, "repairs") || Status(dir).State != Damaged {
			t.Errorf("%s: got %v with hint %q, and status %+v", name, err, hint, Status(dir))
		}
	}
}
