//go:build client && unix

package clienttest

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

const (
	frame  = "This briefing is from daybook"
	thread = "Refresh flow is untested on mobile"
)

func TestClientGetsBriefingAndRecall(t *testing.T) {
	w := newWorld(t)
	w.sh("daybook update 'Tidied the readme'") // which takes the old log out of the briefing
	_, r := w.ask(turn{dir: "src", prompt: "hello"})
	w.expect(r.text(), frame, thread)
	if strings.Contains(r.text(), "twelve partitions") {
		t.Error("the old log was given unasked")
	}

	session, r := w.ask(turn{prompt: "How many partitions does the Kafka orders topic have?"})
	w.expect(r.text(), frame, thread, "twelve partitions")

	// Once the thread is closed, only the briefing given after the compaction has it.
	_, r = w.ask(turn{resume: session, prompt: "/compact", script: []reply{say(summary)}})
	w.expect(r.text(), "## Daybook dead ends")
	w.sh("daybook close 'refresh flow'")
	_, r = w.ask(turn{resume: session, prompt: "go on"})
	w.expect(r.text(), "Worked on tokens.", thread)
	if strings.Contains(r.text(), "twelve partitions") {
		t.Error("the conversation was not compacted")
	}
	w.expect(w.sh("daybook list proposal"), "Signing tokens in the browser")
}

const handoff = ` <<'EOF'
### Summary
Moved the user's token checks into ` + "`gateway.go`" + `.
### Next Actions
- Add expiry tests
EOF`

func TestClientRunsTheSkills(t *testing.T) {
	w := newWorld(t)
	session, r := w.ask(turn{prompt: "/start"})
	_, skill, _ := strings.Cut(r.text(), "The briefing, from `daybook start`")
	skill, _, _ = strings.Cut(skill, "If no briefing")
	w.expect(skill, "daybook · shop · main", thread)

	_, r = w.ask(turn{resume: session, prompt: "/today"})
	_, skill, _ = strings.Cut(r.text(), "The report, from `daybook today`")
	skill, _, _ = strings.Cut(skill, "If no report")
	w.expect(skill, thread)

	_, r = w.ask(turn{resume: session, prompt: "/update", script: []reply{bash("daybook update <<'EOF'\n- Read the gateway\nEOF")}})
	w.expect(r.text(), "Write a short handoff")
	w.expect(r.result(), "saved to sessions/")

	_, r = w.ask(turn{resume: session, prompt: "/end", script: []reply{bash("daybook end --dry-run" + handoff), say("Save this and push?")}})
	w.expect(r.text(), "Write the handoff for this session")
	w.expect(r.result(), "the draft is kept")

	// A skill allows its commands only for its own turn, so this one needs the allow rule.
	_, r = w.ask(turn{resume: session, prompt: "yes", script: []reply{bash("daybook end" + handoff)}})
	w.expect(r.result(), "✓ push")
	w.expect(w.sh("git -C ../remote.git log -1 --format=%B main"), "daybook: Moved the user's token checks", "Daybook-Session: "+session)
}

func TestClientCallsTools(t *testing.T) {
	w := newWorld(t)
	w.sh("daybook install --mcp")
	session, r := w.ask(turn{prompt: "look it up", script: []reply{
		{tool: "mcp__daybook__update", input: map[string]string{"handoff": "Counted the partitions"}},
		{tool: "mcp__daybook__recall", input: map[string]string{"query": "Kafka orders topic"}},
	}})
	w.expect(r.result(), "twelve partitions", "sessions/2020-01-06.md:5")
	w.expect(w.sh("cat sessions/*.md"), "Counted the partitions", "session="+session)
}

// The session runs on a terminal, since one run from a script is never flagged.
// It is killed in the middle of its first turn, so no Stop or SessionEnd fires.
func TestClientKilledIsFlagged(t *testing.T) {
	w := newWorld(t)
	stalled := make(chan struct{})
	w.api.play(reply{tool: "Write", input: map[string]string{"file_path": w.root + "/src/clock.txt", "content": "skew\n"}}, reply{stalled: stalled})
	cmd := w.command(t.Context(), w.client, "Allow for clock skew in the refresh", "--permission-mode", "acceptEdits")
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: 120})
	if err != nil {
		t.Fatal(err)
	}
	screen := make(chan []byte, 1)
	go func() {
		seen, _ := io.ReadAll(terminal) // it fails when the client is gone
		screen <- seen
	}()
	kill := func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = terminal.Close()
	}
	defer kill()
	select {
	case <-stalled:
	case <-time.After(2 * time.Minute):
		kill()
		t.Fatalf("the client never came back with the edit:\n%q", <-screen)
	}
	w.awaitTranscript(`"tool_result"`)

	_, r := w.ask(turn{prompt: "hello"})
	w.expect(r.text(), "also live: session", "src/clock.txt")
	if strings.Contains(r.text(), "NOT SAVED") {
		t.Error("a live session was flagged")
	}
	kill()
	_, r = w.ask(turn{prompt: "hello"})
	w.expect(r.text(), "NOT SAVED", "1 file edited", "src/clock.txt")
	_, command, _ := strings.Cut(r.text(), "1 file edited): ")
	command, _, _ = strings.Cut(command, "\n")
	w.expect(w.sh(command), "Asked: Allow for clock skew in the refresh", "Edited: src/clock.txt")
}

// awaitTranscript waits for a row, since the client writes its transcript in batches.
func (w *world) awaitTranscript(text string) {
	for range 300 {
		files, _ := filepath.Glob(w.config + "/projects/*/*.jsonl")
		for _, file := range files {
			if rows, _ := os.ReadFile(file); bytes.Contains(rows, []byte(text)) {
				return
			}
		}
		time.Sleep(100 * time.Millisecond)
	}
	w.Fatalf("no transcript has %s", text)
}
