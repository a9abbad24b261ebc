// Package transcript finds and reads Claude Code's records of its sessions.
//
// The format is the client's own and may change, so the reader takes only the
// rows that it knows and passes over the rest. Nothing here writes a file.
package transcript

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"
)

// maxName is the length at which the client cuts a folder's name.
const maxName = 200

// Project says where a project and the client's files are.
type Project struct {
	Home string
	// Root is the main checkout, and Worktrees are its linked ones.
	Root      string
	Worktrees []string
	Getenv    func(string) string
}

// ConfigDir returns the folder of the client's settings and transcripts.
func ConfigDir(home string, getenv func(string) string) string {
	if dir := getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return dir
	}
	return filepath.Join(home, ".claude")
}

// Encode returns the name of the folder under projects/ for a directory.
// Different directories can share one: /a/b-c and /a/b/c do.
func Encode(dir string) string {
	var name []byte
	var hash int32
	for _, unit := range utf16.Encode([]rune(resolved(dir))) {
		hash = hash*31 + int32(unit)
		if letter := unit | 0x20; (letter < 'a' || letter > 'z') && (unit < '0' || unit > '9') {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	if len(name) <= maxName {
		return string(name)
	}
	return string(name[:maxName]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}

// AutoMemory returns the folder of the client's MEMORY.md for the project, and
// whether the client uses it.
//
// The committed .claude/settings.json comes with a clone, so a folder that it
// names counts only if it lies inside the repository.
func (p Project) AutoMemory() (dir string, enabled bool) {
	name := p.fixedName()
	if name == "" {
		name = Encode(p.Root)
	}
	dir, enabled = filepath.Join(p.projects(), name, "memory"), true
	committed := filepath.Join(p.Root, ".claude", "settings.json")
	for _, file := range []string{ // weakest first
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

func (p Project) projects() string {
	return filepath.Join(ConfigDir(p.Home, p.Getenv), "projects")
}

// fixedName returns the folder name that the environment imposes, if any.
func (p Project) fixedName() string {
	name := p.Getenv("CLAUDE_CODE_PROJECT_DIR_NAME")
	if p.Getenv("CLAUDE_CONFIG_DIR") == "" || !filepath.IsLocal(name) {
		return ""
	}
	return name
}

// resolved follows the symlinks in as much of path as exists.
func resolved(path string) string {
	path = filepath.Clean(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}

func within(root, path string) bool {
	rel, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(rel)
}
