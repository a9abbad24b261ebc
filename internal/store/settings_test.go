package store

import (
	"cmp"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestSettingsAsEditorsSaveThem(t *testing.T) {
	const text = "format = 1\r\ndir = 'docs\\memory'\r\n[stale]\r\nweekly = 9"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, raw := range map[string][]byte{"CRLF": []byte(text), "BOM": []byte("\ufeff" + text), "UTF-16": wide} {
		s, warnings, err := ParseSettings(raw, SettingsFile, Defaults())
		layout, layoutErr := NewLayout(s)
		read := s.Stale.Weekly == 9 && s.Stale.Current == 3 && layout.Path(Current) == "docs/memory/state/current.md"
		if cmp.Or(err, layoutErr) != nil || len(warnings) > 0 || !read {
			t.Errorf("%s: got %+v, %v, %v, %v", name, s, warnings, err, layoutErr)
		}
	}
}

func TestPathsStayInside(t *testing.T) {
	for _, bad := range []string{"..", "../x", "/etc", `C:\x`, `\\host\share`, "~/x", "a/../../x", ".git", "a/.GIT/b", ".git./x", "a\nb"} {
		if _, err := NewLayout(Settings{Dir: bad}); err == nil {
			t.Errorf("dir = %q was allowed", bad)
		}
		if _, err := NewLayout(Settings{Paths: map[string]string{"notes": bad + "/notes.md"}}); err == nil {
			t.Errorf("a path under %q was allowed", bad)
		}
	}
	if l, err := NewLayout(Settings{Dir: "docs", Paths: map[string]string{"decisions": "../DECISIONS.md"}}); err != nil || l.Path(Decisions) != "DECISIONS.md" {
		t.Errorf("got %v, %v", l, err)
	}
	if _, err := NewLayout(Settings{Paths: map[string]string{"notes": "state/current.md"}}); err == nil || !strings.Contains(err.Error(), "the same file") {
		t.Errorf("got %v", err)
	}
}

func TestOwnership(t *testing.T) {
	l, _ := NewLayout(Defaults())
	for file, want := range map[string]bool{
		"state/current.md": true, "NEXT_SESSION.md": true, "sessions/2026-12-25.md": true, "sessions/2026-12-25-1405-0a1b2c3d4e.md": true,
		"sessions/2026-03-19-meetup-notes.md": false, "sessions/old/2026-12-25.md": false, "state/machine.go": false, "TODO.md": false, "inbox/idea.md": false,
	} {
		if l.Owns(file) != want {
			t.Errorf("Owns(%q) is not %v", file, want)
		}
	}
}
