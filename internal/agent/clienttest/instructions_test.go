//go:build client && unix

package clienttest

import (
	"strings"
	"testing"
)

const (
	houseRule = "Name every queue after a river"
	blockLine = "This project keeps its memory with daybook"
)

// expectBoth starts a session in each folder. The model must get the text of
// AGENTS.md and daybook's block, once each.
func (w *world) expectBoth(dirs ...string) {
	w.Helper()
	for _, dir := range dirs {
		_, r := w.ask(turn{dir: dir, prompt: "hello"})
		for _, text := range []string{houseRule, blockLine} {
			if n := strings.Count(r.text(), text); n != 1 {
				w.Errorf("started in %s, the model got %q %d times", dir, text, n)
			}
		}
	}
}

func TestClientKeepsAgentsFile(t *testing.T) {
	for name, dirs := range map[string][]string{
		"AGENTS.md": {".", "src"}, ".claude/AGENTS.md": {".", "src"}, "src/AGENTS.md": {"src"},
	} {
		t.Run(name, func(t *testing.T) {
			newWorldWith(t, map[string]string{name: houseRule + "\n"}).expectBoth(dirs...)
		})
	}
}

func TestClientGetsAgentsFileBack(t *testing.T) {
	w := newWorld(t)
	w.write(w.root+"/AGENTS.md", houseRule+"\n")
	if _, r := w.ask(turn{prompt: "hello"}); strings.Contains(r.text(), houseRule) {
		t.Fatal("this client loads AGENTS.md beside CLAUDE.md, so doctor has no fault to report")
	}
	_, fix, found := strings.Cut(w.sh("daybook doctor --offline; test $? = 3"), "fix: run ")
	if !found {
		t.Fatal("doctor gave no command")
	}
	fix, _, _ = strings.Cut(fix, "\n")
	w.sh(fix)
	w.expectBoth(".", "src")
}

func TestClientSharesTheBlockWithCodex(t *testing.T) {
	w := newWorldWith(t, map[string]string{"AGENTS.md": houseRule + "\n"})
	w.sh("daybook install --agent codex")
	w.expectBoth(".", "src")
	w.sh("daybook uninstall --agent codex")
	w.expectBoth(".")
}
