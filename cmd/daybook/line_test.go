package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/daybook/daybook/internal/text/fault"
)

func TestFlagsAreSetApartFromArguments(t *testing.T) {
	for typed, want := range map[string]string{
		"add|note|text|--why|reason":    `add ["--why" "reason"] ["note" "text"]`,
		"-C|dir|--pin|add|note|--json":  `add ["-C" "dir" "--pin" "--json"] ["note"]`,
		"add|--why=a b|note":            `add ["--why=a b"] ["note"]`,
		"add|--why|--help|note":         `add ["--why" "--help"] ["note"]`,
		"add|- a bullet|-5|-|---":       `add [] ["- a bullet" "-5" "-" "---"]`,
		"add|--force is dangerous":      `add [] ["--force is dangerous"]`,
		"add|help|version":              `add [] ["help" "version"]`,
		"add|--pin|--|--json|--help|--": `add ["--pin"] ["--json" "--help" "--"]`,
	} {
		line, err := parseLine(commands(), strings.Split(typed, "|"))
		if err != nil || line.help || line.version {
			t.Errorf("%s: got %+v, %v", typed, line, err)
			continue
		}
		if got := fmt.Sprintf("%s %q %q", line.command.name, line.flags, line.args); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestHelpVersionAndMistakes(t *testing.T) {
	for _, c := range []struct {
		typed, begins string
		code          int
	}{
		{"", "daybook gives a coding agent", 0},
		{"--json help", "daybook gives a coding agent", 0},
		{"help add", "usage: daybook add KIND TEXT...", 0},
		{"add note -h", "usage: daybook add KIND TEXT...", 0},
		{"version", "daybook " + version(), 0},
		{"--help --version", "daybook " + version(), 0},
		{"--json", "daybook: --json needs a command\nhint: daybook help lists the commands", fault.Usage},
		{"help lst", "daybook: \"lst\" is not a command\nhint: did you mean daybook list?", fault.Usage},
		{"xy", "daybook: \"xy\" is not a command\nhint: daybook help lists the commands", fault.Usage},
		{"list --version", "daybook: list has no flag --version\nhint: did you mean --session?", fault.Usage},
		{"list --nothing=1", "daybook: list has no flag --nothing\nhint: daybook help list lists the flags", fault.Usage},
		{"--nothing list", "daybook: flag provided but not defined: -nothing\nhint: daybook help list lists the flags", fault.Usage},
		{"list --tag", "daybook: --tag needs a value", fault.Usage},
		{"merge-driver a b", "daybook: merge-driver needs THEIRS", fault.Usage},
		{"list note more", "daybook: list does not take the argument \"more\"", fault.Usage},
	} {
		var out strings.Builder
		code := run(t.Context(), process{dir: t.TempDir(), out: &out, err: &out}, strings.Fields(c.typed))
		if code != c.code || !strings.HasPrefix(out.String(), c.begins) {
			t.Errorf("daybook %s: exit %d: %s", c.typed, code, &out)
		}
	}
}
