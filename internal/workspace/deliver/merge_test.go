package deliver

import (
	"strings"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
)

// tree is a commit's files.
type tree map[string]string

func (t tree) List(string) ([]string, error) { return nil, nil }

func (t tree) Read(path string) ([]byte, error) {
	if text, ok := t[path]; ok {
		return []byte(text), nil
	}
	return nil, nil
}

func TestOnlyMarkdownIsMerged(t *testing.T) {
	layout, err := store.NewLayout(store.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	merge := func(path string) (publish.Files, error) {
		const head = "# Notes\n\n- Both\n"
		return mergeTrees(layout, entry.Options{}, tree{path: head}, tree{path: head + "- Ours\n"}, tree{path: head + "- Theirs\n"}, []string{path})
	}
	files, err := merge("state/notes.md")
	if text := string(files["state/notes.md"]); err != nil || !strings.Contains(text, "- Ours") || !strings.Contains(text, "- Theirs") {
		t.Errorf("%q, %v", text, err)
	}
	if _, err := merge(store.SettingsFile); err == nil {
		t.Error("two changes to the settings were merged")
	}
}
