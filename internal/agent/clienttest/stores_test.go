//go:build client && unix

package clienttest

import (
	"fmt"
	"testing"
)

func TestClientWorksInAPrivateProject(t *testing.T) {
	w := newWorldWith(t, map[string]string{"AGENTS.md": houseRule + "\n"}, "--store", "private")
	w.sh("git worktree add -q -b inner .claude/worktrees/inner && echo /.claude/worktrees >>.git/info/exclude && git worktree add -q -b outer ../outer")
	places := []string{".", "src", ".claude/worktrees/inner", "../outer"}
	w.expectBoth(places...)
	for i, dir := range places {
		note := fmt.Sprint("Saved from place ", i)
		_, r := w.ask(turn{dir: dir, prompt: "/end", script: []reply{bash("daybook end <<'EOF'\n### Notes\n- " + note + "\nEOF")}})
		w.expect(r.text(), thread, "Write the handoff for this session")
		w.expect(r.result(), "✓ commit")
		w.expect(w.sh("daybook list note"), note)
	}
	if trace := w.sh("git status --porcelain; git -C ../outer status --porcelain; git -C ../remote.git log --all --format=%s"); trace != "Start the app\n" {
		t.Errorf("the project shows:\n%s", trace)
	}
}

func TestClientGetsWhatAFetchBrings(t *testing.T) {
	const news = "The staging keys have arrived"
	w := newWorld(t)
	w.sh("daybook sync && git clone -q ../remote.git ../other && cd ../other && daybook add note '" + news + "' && daybook sync")
	w.sh("echo 'auto_sync = true' >$HOME/.daybook/.daybook.toml")
	w.write(w.root+"/../wait.sh", "until git grep -q 'keys have' origin/main; do sleep 0.2; done; sleep 2\n")
	w.write(w.config+"/settings.json", `{"permissions":{"allow":["Bash(sh ../wait.sh)"]}}`)
	_, r := w.ask(turn{prompt: "hello", script: []reply{bash("sh ../wait.sh")}})
	w.expect(r.text(), news)
}
