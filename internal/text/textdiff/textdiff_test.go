package textdiff

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/internal/text/markdown/formtest"
)

func longest(a, b []int) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		above := slices.Clone(row)
		for j, y := range b {
			row[j+1] = max(row[j], above[j+1])
			if x == y {
				row[j+1] = above[j] + 1
			}
		}
	}
	return row[len(b)]
}

func TestCommon(t *testing.T) {
	formtest.Check(t, func(t *rapid.T) {
		distinct, list := rapid.Bool().Draw(t, "distinct"), rapid.SliceOf(rapid.IntRange(0, 9))
		if distinct {
			list = rapid.SliceOfDistinct(rapid.IntRange(0, 20), rapid.ID)
		}
		a, b := list.Draw(t, "a"), list.Draw(t, "b")
		pairs, last := Common(a, b), [2]int{-1, -1}
		for _, p := range pairs {
			if a[p[0]] != b[p[1]] || p[0] <= last[0] || p[1] <= last[1] {
				t.Fatalf("%v is no common run", pairs)
			}
			last = p
		}
		if distinct && len(pairs) != longest(a, b) {
			t.Fatalf("%v is not the longest", pairs)
		}
	})
}

func TestWords(t *testing.T) {
	want := []Piece{{Same, "rotate"}, {Removed, "the old"}, {Added, "all"}, {Same, "keys"}}
	if got := Words("rotate the old keys", "rotate  all keys"); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestUnified(t *testing.T) {
	got := Unified("a.md", []byte("1\n2\n3\n4\n5\n6\n7\n8\n"), []byte("one\n2\n3\n4\n5\n6\n7\n8\n9\n"))
	if want := "--- a/a.md\n+++ b/a.md\n@@ -1,3 +1,3 @@\n-1\n+one\n 2\n 3\n@@ -7,2 +7,3 @@\n 7\n 8\n+9\n"; got != want {
		t.Errorf("got\n%s", got)
	}
	if got, want := Unified("a.md", nil, []byte("1\n")), "--- /dev/null\n+++ b/a.md\n@@ -0,0 +1,1 @@\n+1\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}
