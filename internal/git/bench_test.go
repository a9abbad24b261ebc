package git_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

// BenchmarkSessionStart reports the history reads of the session-start hook,
// just after a new commit, as a multiple of `git --version`.
func BenchmarkSessionStart(b *testing.B) {
	for _, commits := range []int{300, 100_000} {
		b.Run(fmt.Sprint(commits, " commits"), func(b *testing.B) {
			r := gittest.New(b)
			importCommits(b, r, commits)
			r.Git("repack", "-adq")
			for i := range 5 {
				r.Git("switch", "-qc", fmt.Sprint("side", i), "main")
				r.Commit("handoff", "sessions/today.md", fmt.Sprint(i))
			}
			r.Git("switch", "-q", "main")
			start := time.Now()
			sessionStart(b, r, "")
			cold := time.Since(start)
			var reading, yardstick time.Duration
			for i := 0; b.Loop(); i++ {
				previous := r.Head()
				r.Commit("new", "code", fmt.Sprint(i))
				start := time.Now()
				sessionStart(b, r, previous)
				reading += time.Since(start)
				start = time.Now()
				r.Git("--version")
				yardstick += time.Since(start)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(cold.Milliseconds()), "cold-ms")
			b.ReportMetric(float64(reading)/float64(yardstick), "x-git-version")
		})
	}
}

func sessionStart(b *testing.B, r *gittest.Repo, previous string) {
	ctx, repo := b.Context(), open(r)
	h := repo.History()
	defer h.Close()
	must(h.LastChanges(ctx, must(repo.Head(ctx)).Commit, []string{"state/old.md", "noise/1/1", "code"}, r.Path(".git/daybook/last")))
	must(h.Commits(ctx, git.Query{After: previous, Limit: 20, Files: true}))
	for _, branch := range must(h.Branches(ctx, time.Time{}, 10)) {
		for _, file := range must(must(h.Tree(ctx, branch.Commit)).List(ctx, "sessions")) {
			must(h.Blob(ctx, file.ID, 1<<20))
		}
	}
}
