package index

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// store stands for a set of files, and records which of them were loaded.
type store struct {
	docs     map[string][]Doc
	versions map[string]int
	loaded   []string
}

func newStore() *store { return &store{docs: map[string][]Doc{}, versions: map[string]int{}} }

func (s *store) put(key string, docs ...Doc) {
	s.docs[key] = docs
	s.versions[key]++
}

func (s *store) refresh(ctx context.Context, ix *Index) error {
	var sources []Source
	for key := range s.docs {
		sources = append(sources, Source{Key: key, Version: strconv.Itoa(s.versions[key])})
	}
	s.loaded = nil
	return ix.Refresh(ctx, sources, func(src Source) ([]Doc, error) {
		s.loaded = append(s.loaded, src.Key)
		return s.docs[src.Key], nil
	})
}

// open does what a new process does.
func (s *store) open(t testing.TB, dir string) *Index {
	t.Helper()
	ix := Open(dir)
	t.Cleanup(ix.Close)
	if err := s.refresh(t.Context(), ix); err != nil {
		t.Fatal(err)
	}
	return ix
}

func numbered(word string, n int) []Doc {
	docs := make([]Doc, n)
	for i := range docs {
		docs[i] = Doc{ID: word + strconv.Itoa(i), Text: fmt.Sprintf("%s ticket %d", word, i)}
	}
	return docs
}

func find(t testing.TB, ix *Index, q Query) Result {
	t.Helper()
	r, err := ix.Search(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func ids(r Result) (ids []string) {
	for _, h := range r.Hits {
		ids = append(ids, h.ID)
	}
	return ids
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func files(dir string) []string {
	names, _ := filepath.Glob(filepath.Join(dir, "*"))
	return names
}

func TestRefreshLoadsOnlyWhatChanged(t *testing.T) {
	dir, s := t.TempDir(), newStore()
	s.put("a", numbered("apple", 1)...)
	s.put("b", numbered("birch", 1)...)
	s.put("empty")
	s.open(t, dir)
	equal(t, s.loaded, []string{"empty", "b", "a"})
	s.open(t, dir)
	equal(t, s.loaded, nil)

	s.put("a", numbered("cedar", 1)...)
	delete(s.docs, "b")
	ix := s.open(t, dir)
	equal(t, s.loaded, []string{"a"})
	equal(t, ids(find(t, ix, Query{Text: "apple birch cedar"})), []string{"cedar0"})
}

func TestHistoryDoesNotChangeResults(t *testing.T) {
	word := rapid.SampledFrom([]string{"cache", "token", "queue", "retry", "schema"})
	doc := rapid.Custom(func(t *rapid.T) Doc {
		return Doc{Text: word.Draw(t, "first") + " " + word.Draw(t, "second"), Block: rapid.IntRange(0, 2).Draw(t, "block")}
	})
	rapid.Check(t, func(rt *rapid.T) {
		s, ix := newStore(), Open("")
		s.put("bulk", numbered("cache", 2*smallDocs)...)
		for range rapid.IntRange(1, 8).Draw(rt, "steps") {
			key := word.Draw(rt, "key")
			s.put(key, rapid.SliceOfN(doc, 0, 5).Draw(rt, "docs")...)
			if rapid.Bool().Draw(rt, "delete") {
				delete(s.docs, word.Draw(rt, "deleted"))
			}
			if err := s.refresh(t.Context(), ix); err != nil {
				rt.Fatal(err)
			}
		}
		q := Query{Text: "token cache queue"}
		if got, want := find(t, ix, q), find(t, s.open(t, ""), q); !reflect.DeepEqual(got, want) {
			rt.Fatalf("incremental: %+v\nfresh: %+v", got, want)
		}
	})
}

func TestSegmentsStayFew(t *testing.T) {
	dir, s := t.TempDir(), newStore()
	for day := range 100 {
		s.put(strconv.Itoa(day), numbered("log", 20)...)
		s.put("state", numbered("state", 5)...)
		s.open(t, dir).Close()
	}
	if n := len(files(dir)); n > 6 {
		t.Errorf("%d files", n)
	}
	equal(t, s.open(t, dir).Len(), 2005)
	equal(t, s.loaded, nil)
}

func TestDeadlineKeepsProgressWithinOneSource(t *testing.T) {
	dir, docs := t.TempDir(), numbered("entry", 3*partDocs)
	for call := 1; call <= 3; call++ {
		ctx, cancel := context.WithCancel(t.Context())
		ix := Open(dir)
		err := ix.Refresh(ctx, []Source{{Key: "big", Version: "1"}}, func(Source) ([]Doc, error) {
			cancel()
			return docs, nil
		})
		equal(t, errors.Is(err, context.Canceled), call < 3)
		equal(t, ix.Len(), call*partDocs)
		r, err := ix.Search(ctx, Query{Text: "entry 7", Limit: 1})
		equal(t, err, nil)
		equal(t, ids(r), []string{"entry7"})
		ix.Close()
		cancel()
	}
}

func TestFailedSourceIsReportedEachTime(t *testing.T) {
	dir, unreadable := t.TempDir(), errors.New("unreadable")
	for range 2 {
		ix := Open(dir)
		err := ix.Refresh(t.Context(), []Source{{Key: "good", Version: "1"}, {Key: "spoilt", Version: "1"}}, func(s Source) ([]Doc, error) {
			if s.Key == "spoilt" {
				return nil, unreadable
			}
			return numbered("good", 1), nil
		})
		equal(t, errors.Is(err, unreadable), true)
		equal(t, ix.Len(), 1)
		ix.Close()
	}
}

func TestDamageIsMended(t *testing.T) {
	s, q := newStore(), Query{Text: "aple ticket 3"}
	s.put("a", numbered("apple", 20)...)
	want := find(t, s.open(t, ""), q)
	dir := t.TempDir()
	s.open(t, dir).Close()
	name := files(dir)[0]
	whole, _ := os.ReadFile(name)
	for at := 0; at < len(whole); at += 23 {
		garbled := slices.Clone(whole)
		garbled[at] ^= 0x10
		for _, data := range [][]byte{garbled, whole[:at]} {
			if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o700), os.WriteFile(name, data, 0o600)); err != nil {
				t.Fatal(err)
			}
			ix := s.open(t, dir)
			equal(t, find(t, ix, q), want)
			equal(t, len(files(dir)), 1)
			ix.Close()
		}
	}
}

func TestEachSurvivesTruncationUnderIt(t *testing.T) {
	dir, s := t.TempDir(), newStore()
	s.put("a", numbered("apple", partDocs+5)...)
	ix, seen := s.open(t, dir), map[string]int{}
	err := ix.Each(t.Context(), func(d Doc) bool {
		if len(seen) == 0 {
			equal(t, os.Truncate(files(dir)[0], 10), nil)
		}
		seen[d.ID]++
		return true
	})
	equal(t, err, nil)
	equal(t, len(seen), partDocs+5)
	equal(t, slices.Max(slices.Collect(maps.Values(seen))), 1)
}

func TestUnwritableFolderFallsBackToMemory(t *testing.T) {
	file, s := filepath.Join(t.TempDir(), "file"), newStore()
	equal(t, os.WriteFile(file, nil, 0o600), nil)
	s.put("a", numbered("apple", 1)...)
	equal(t, ids(find(t, s.open(t, filepath.Join(file, "index")), Query{Text: "apple"})), []string{"apple0"})
}

func TestFailedSaveFallsBackToMemory(t *testing.T) {
	dir := t.TempDir()
	ix := Open(dir)
	defer ix.Close()
	err := ix.Refresh(t.Context(), []Source{{Key: "b", Version: "1"}, {Key: "c", Version: "1"}}, func(s Source) ([]Doc, error) {
		for _, name := range files(dir) {
			if final, ok := strings.CutSuffix(name, ".tmp"); ok {
				equal(t, os.Mkdir(final, 0o700), nil) // in the way of the rename
			}
		}
		return numbered(s.Key, 1), nil
	})
	equal(t, err, nil)
	equal(t, ids(find(t, ix, Query{Text: "ticket"})), []string{"c0", "b0"})
}

func TestOnlyOwnAbandonedFilesAreSwept(t *testing.T) {
	dir, old := t.TempDir(), time.Now().Add(-2*abandoned)
	for _, name := range []string{"vectors", "words-old.tmp", "words-writing.tmp"} {
		equal(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600), nil)
		if name != "words-writing.tmp" {
			equal(t, os.Chtimes(filepath.Join(dir, name), old, old), nil)
		}
	}
	newStore().open(t, dir)
	equal(t, files(dir), []string{filepath.Join(dir, "vectors"), filepath.Join(dir, "words-writing.tmp")})
}

func TestWritersWhoDisagreeEachSeeTheirOwnSources(t *testing.T) {
	dir := t.TempDir()
	var wg sync.WaitGroup
	for writer := range 8 {
		wg.Go(func() {
			s := newStore()
			s.put("shared", numbered("shared", 200)...)
			for round := range 15 {
				id := fmt.Sprintf("w%dr%d", writer, round)
				s.put("state", Doc{ID: id, Text: "private"})
				s.versions["state"] = writer*100 + round
				ix := Open(dir)
				equal(t, s.refresh(t.Context(), ix), nil)
				r, err := ix.Search(t.Context(), Query{Text: "private"})
				equal(t, err, nil)
				equal(t, ids(r), []string{id})
				equal(t, ix.Len(), 201)
				ix.Close()
			}
		})
	}
	wg.Wait()
	newStore().open(t, dir)
	equal(t, len(files(dir)), 0)
}

func benchStore(docs int) *store {
	s := newStore()
	for i := range docs {
		key := strconv.Itoa(i / 30)
		d := notes()[i%len(notes())]
		d.Text, d.Block = d.Text+" "+strconv.Itoa(i%5000), 1+i/10
		s.docs[key] = append(s.docs[key], d)
	}
	return s
}

func BenchmarkBuild(b *testing.B) {
	s := benchStore(10_000)
	for b.Loop() {
		s.open(b, b.TempDir()).Close()
	}
}

func BenchmarkSearch(b *testing.B) {
	ix := benchStore(100_000).open(b, b.TempDir())
	for b.Loop() {
		find(b, ix, Query{Text: "why do we validate refresh tokens in the gateway and keep orders in a database"})
	}
}
