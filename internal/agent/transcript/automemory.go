package transcript

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// AutoMemory returns the folder of the client's MEMORY.md for the project, and
// whether the client uses it.
//
// The committed .claude/settings.json comes with a clone, so a folder that it
// names counts only if it lies inside the repository.
func (p Project) AutoMemory() (dir string, enabled bool) {
	name := cmp.Or(p.fixedName(), Encode(p.Root))
	dir, enabled = filepath.Join(p.projects(), name, "memory"), true
	committed := filepath.Join(p.Root, ".claude", "settings.json")
	for _, file := range []string{ // a later file overrides an earlier
		filepath.Join(ConfigDir(p.Home, p.Getenv), "settings.json"),
		committed,
		filepath.Join(p.Root, ".claude", "settings.local.json"),
	} {
		settings := readSettings(file)
		if on := settings.Get("autoMemoryEnabled"); on.IsBool() {
			enabled = on.Bool()
		}
		custom := settings.Get("autoMemoryDirectory").Str
		if rest, ok := strings.CutPrefix(custom, "~/"); ok {
			custom = filepath.Join(p.Home, rest)
		}
		if filepath.IsAbs(custom) && (file != committed || within(resolved(p.Root), resolved(custom))) {
			dir = filepath.Clean(custom)
		}
	}
	switch strings.ToLower(p.Getenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY")) {
	case "1", "true", "yes", "on":
		enabled = false
	}
	return dir, enabled
}

// readSettings treats a missing or broken file as empty.
func readSettings(file string) gjson.Result {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxRow {
		return gjson.Result{}
	}
	data, err := os.ReadFile(file)
	text := strings.TrimPrefix(string(data), "\uFEFF")
	if err != nil || !gjson.Valid(text) {
		return gjson.Result{}
	}
	return gjson.Parse(text)
}

func within(root, path string) bool {
	rel, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(rel)
}
