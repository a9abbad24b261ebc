package git_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

func TestRangeWhereCommitsAreDatedBeforeTheirParents(t *testing.T) {
	r := gittest.New(t)
	r.At(hour(100)).Commit("first", "a", "1")
	shared := r.At(hour(101)).Commit("shared", "a", "2")
	for i := range 12 {
		r.At(hour(i)).Commit(fmt.Sprint("theirs ", i), "b", fmt.Sprint(i))
	}
	theirs, missing := r.Head(), strings.Repeat("1", len(shared))
	r.Git("checkout", "-q", "-b", "mine", shared)
	mine := r.At(hour(102)).Commit("mine", "c", "1")
	eachSource(t, r, func(t *testing.T, h *git.History) {
		equal(t, "ahead", subjects(must(h.Range(t.Context(), mine, theirs))), "mine")
		equal(t, "beside a missing commit", subjects(must(h.Range(t.Context(), mine, missing, theirs))), "mine")
		equal(t, "behind", subjects(must(h.Range(t.Context(), shared, theirs))), "")
		equal(t, "theirs", len(must(h.Range(t.Context(), theirs, mine))), 12)
		equal(t, "all", subjects(must(h.Range(t.Context(), mine))), "mine shared first")
	})
}
