package hook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/usecase/brief"
)

// TestShareOfPrompts needs DAYBOOK_TEST_LOCOMO, a folder of stores, each with a
// sessions folder and a questions.jsonl of "query" and "gold" ("file:line").
// Every prompt comes in a session of its own.
func TestShareOfPrompts(t *testing.T) {
	data := os.Getenv("DAYBOOK_TEST_LOCOMO")
	if data == "" {
		t.Skip("DAYBOOK_TEST_LOCOMO is not set")
	}
	stores, _ := filepath.Glob(filepath.Join(data, "*", "questions.jsonl"))
	var questions, answered, evidenced, chats, interrupted, tokens int
	for _, file := range stores {
		env := project(t, "")
		if err := os.CopyFS(filepath.Join(env.Dir, "sessions"), os.DirFS(filepath.Join(filepath.Dir(file), "sessions"))); err != nil {
			t.Fatal(err)
		}
		for _, line := range linesOf(t, file) {
			questions++
			got := promptGets(t, env, fmt.Sprint("q", questions), gjson.Get(line, "query").Str)
			tokens += brief.Tokens(got)
			if got != "" {
				answered++
			}
			if slices.ContainsFunc(gjson.Get(line, "gold").Array(), func(gold gjson.Result) bool { return strings.Contains(got, gold.Str+")") }) {
				evidenced++
			}
		}
		for _, line := range linesOf(t, "testdata/chat.txt") {
			chats++
			if promptGets(t, env, fmt.Sprint("c", chats), line) != "" {
				interrupted++
				t.Logf("%q got something", line)
			}
		}
	}
	t.Logf("of %d questions, %d got something (%d tokens on average) and %d got evidence; of %d chat prompts, %d got something",
		questions, answered, tokens/max(answered, 1), evidenced, chats, interrupted)
	if questions == 0 || 100*answered < 75*questions || 100*interrupted > 5*chats {
		t.Error("at least 75% of questions should get something, and at most 5% of chat prompts")
	}
}

func linesOf(t *testing.T, file string) []string {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func promptGets(t *testing.T, env store.Env, session, prompt string) string {
	input, _ := json.Marshal(map[string]string{"session_id": session, "prompt": prompt})
	out := run(t, env, "user-prompt-submit", strings.NewReader(string(input)))
	run(t, env, "session-end", strings.NewReader(string(input)))
	return gjson.Get(out, "hookSpecificOutput.additionalContext").Str
}
