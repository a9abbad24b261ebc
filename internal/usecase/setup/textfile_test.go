package setup

import (
	"bytes"
	"testing"

	"github.com/daybook/daybook/internal/store"
)

func TestRemoveUndoesAdd(t *testing.T) {
	lines := []string{"/a merge=daybook", "/b merge=daybook"}
	for _, text := range []string{"", "*.png binary\n", "*.png binary", "\ufeff# mine\r\n* text=auto\r\n", "```\n<<<<<<< x\n- y\n"} {
		f := parseTextFile([]byte(text))
		f.add(lines)
		added := f.bytes()
		f = parseTextFile(added)
		f.add(lines)
		if !bytes.Equal(f.bytes(), added) {
			t.Errorf("%q: a second add gave %q", text, f.bytes())
		}
		if !f.remove(lines) || string(f.bytes()) != text {
			t.Errorf("%q became %q, and then %q", text, added, f.bytes())
		}
	}
}

func TestChoicesGoAboveTheTables(t *testing.T) {
	f := parseTextFile([]byte("# Ours\r\n\"workflow\" = 'pull-request'\r\n\r\n[paths]\r\ndir = 'x'\r\n"))
	choices{dir: "docs", workflow: store.Direct}.writeTo(f)
	if got, want := string(f.bytes()), "# Ours\r\nformat = 1\r\ndir = \"docs\"\r\n\r\n[paths]\r\ndir = 'x'\r\n"; got != want {
		t.Errorf("got %q", got)
	}
}
