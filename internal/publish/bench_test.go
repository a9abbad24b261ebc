package publish_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

// BenchmarkSync reports a Sync to a local remote as a multiple of `git --version`.
func BenchmarkSync(b *testing.B) {
	for _, name := range []string{"remote unchanged", "remote ahead"} {
		b.Run(name, func(b *testing.B) {
			w := gittest.NewWorld(b)
			remote := w.Bare("remote.git")
			mine := w.Clone(remote, "mine")
			mine.Commit("start", memory, "base\n")
			mine.Git("push", "-q")
			peer := w.Clone(remote, "peer")
			var syncing, yardstick time.Duration
			for i := 0; b.Loop(); i++ {
				if name == "remote ahead" {
					peer.Git("pull", "-q")
					peer.Commit("theirs", memory, peer.Read(memory)+fmt.Sprintln("theirs", i))
					peer.Git("push", "-q")
				}
				mine.Write(memory, mine.Read(memory)+fmt.Sprintln(i))
				mine.Write(fmt.Sprintf("state/%d.md", i), "new\n")
				start := time.Now()
				if got := publish.Sync(b.Context(), optionsFor(mine)); !got.Pushed {
					b.Fatalf("%+v", got)
				}
				syncing += time.Since(start)
				start = time.Now()
				for range 10 {
					mine.Git("--version")
				}
				yardstick += time.Since(start) / 10
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(syncing)/float64(yardstick), "x-git-version")
		})
	}
}
