package recall

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace"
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

func TestAHandoffThatArrivesWhileTheLogsAreListed(t *testing.T) {
	const note = "The heron cluster is for staging"
	notes := "# Notes\n\n- " + note + "\n"
	for n := range 2000 {
		notes += fmt.Sprintf("- Note alpha%d beta%[1]d\n", n)
	}
	ws := project(t, "app", map[string]string{store.SettingsFile: "", "state/notes.md": notes, "sessions/2026-03-02.md": "# Sessions\n"})
	time.Sleep(2 * store.Unsettled)
	listLate := func(ws *workspace.Workspace) ([]index.Source, error) {
		time.Sleep(2 * store.Unsettled)
		write(t, filepath.Join(ws.Root, "sessions/2026-12-24-1000-408af3af26.md"),
			"## Change: 10:00\n\n### Changes\n\n- Close note: "+note+"\n\n<!-- daybook id=408af3af26 time=2026-12-24T10:00:00Z -->\n")
		time.Sleep(2 * store.Unsettled)
		return listLogs(ws)
	}
	open(ws, nil, indexName, func(m *member) error { return refresh(t.Context(), *m, listLate) }).Close()

	ws.Refresh()
	found, err := Recall(t.Context(), ws, Request{Query: "heron cluster", Limit: 5})
	must(t, err)
	if len(found.Results) != 0 || found.Closed != 1 {
		t.Errorf("got %d open and %d closed, want the note closed", len(found.Results), found.Closed)
	}
}
