package recall

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/store"
)

func TestAPromptSeesEveryChangeToALog(t *testing.T) {
	const head, old, prompt = "# Sessions\n\n## Session: 17:00\n\n### Topics\n\n", "sessions/2026/2026-03-02.md", "what about the kestrel migration?"
	const before, after = "Began the kestrel migration", "Ended the kestrel migration"
	for name, c := range map[string]struct {
		change func(t *testing.T, root, listing string)
		want   []string
	}{
		"none": {func(*testing.T, string, string) {}, []string{before}},
		"an edit in place": {func(t *testing.T, root, _ string) {
			write(t, filepath.Join(root, old), head+"- "+after+"\n")
		}, []string{after}},
		"a new log in a folder below": {func(t *testing.T, root, _ string) {
			write(t, filepath.Join(root, "sessions/2026/2026-03-03.md"), head+"- "+after+"\n")
		}, []string{after, before}},
		"a deleted log": {func(t *testing.T, root, _ string) { must(t, os.Remove(filepath.Join(root, old))) }, nil},
		"a listing that is cut short": {func(t *testing.T, _, listing string) {
			info, err := os.Stat(listing)
			must(t, err)
			must(t, os.Truncate(listing, info.Size()-3))
		}, []string{before}},
	} {
		t.Run(name, func(t *testing.T) {
			ws := project(t, "app", map[string]string{store.SettingsFile: "", old: head + "- " + before + "\n"})
			ask := func() (texts []string, guessed bool) {
				ws.Refresh()
				x, err := OpenFor(t.Context(), ws, prompt)
				must(t, err)
				defer x.Close()
				guessed = x.members[0].guess != nil
				found, err := x.Relevant(t.Context(), prompt, MaxReminders)
				must(t, err)
				for _, r := range found.Results {
					texts = append(texts, r.Text)
				}
				return texts, guessed
			}
			for wait, guessed := store.Unsettled, false; !guessed; wait *= 2 { // some file systems count in seconds
				if wait > 10*time.Second {
					t.Fatal("no listing of the logs is kept")
				}
				time.Sleep(wait)
				ask()
				_, guessed = ask()
			}
			c.change(t, ws.Root, ws.Cache().File(listingFile))
			if got, _ := ask(); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
