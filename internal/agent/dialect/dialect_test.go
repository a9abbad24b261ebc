package dialect

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		agent Agent
		input string
		want  Event
	}{
		{"", `{"session_id":"s","cwd":"/p","transcript_path":"/t","source":"compact"}`,
			Event{Hook: SessionStart, Agent: Claude, Session: "s", Dir: "/p", Transcript: "/t", Source: Compact}},
		{Claude, `{"source":{"kind":"auto"},"compact_summary":"c"}`, Event{Hook: PostCompact, Agent: Claude, Summary: "c"}},
		{Codex, `{"transcript_path":null,"last_assistant_message":"r","stop_hook_active":true}`,
			Event{Hook: Stop, Agent: Codex, LastReply: "r", Continued: true}},
		{Gemini, `{"transcript_path":"/t","prompt_response":"r"}`, Event{Hook: Stop, Agent: Gemini, LastReply: "r"}},
		{Gemini, `{"prompt":"<hook_context>notes</hook_context>\n\nhi"}`, Event{Hook: PromptSubmit, Agent: Gemini, Prompt: "hi"}},
		{Cursor, `{"conversation_id":"c","text":"r"}`, Event{Hook: Stop, Agent: Cursor, Session: "c", LastReply: "r"}},
		{Claude, "\uFEFF" + `{"conversation_id":"c","cursor_version":"3","workspace_roots":["/p"],"transcript_path":"/t"}`,
			Event{Hook: SessionStart, Agent: Cursor, Borrowed: true, Session: "c", Dir: "/p", Source: Startup}},
	} {
		if got, err := Decode(c.agent, c.want.Hook, strings.NewReader(c.input)); got != c.want || err != nil {
			t.Errorf("%s: got %+v, %v", c.input, got, err)
		}
	}
}

func TestBadInput(t *testing.T) {
	for _, input := range []string{"", "{", "[]", `{"session_id":"a/../b"}`, `{"session_id":".."}`, "{}" + strings.Repeat(" ", MaxInput)} {
		if _, err := Decode(Claude, Stop, strings.NewReader(input)); err == nil {
			t.Errorf("accepted %.30q", input)
		}
	}
	if _, err := Decode(Claude, "later", strings.NewReader("{}")); err == nil {
		t.Error("accepted an unknown hook")
	}
	if _, err := ParseAgent("ed"); err == nil {
		t.Error("accepted an unknown agent")
	}
}

func TestEncode(t *testing.T) {
	context := func(name string) string {
		return `"hookSpecificOutput":{"hookEventName":"` + name + `","additionalContext":"c"}}`
	}
	const message = `{"systemMessage":"m",`
	for event, want := range map[Event]string{
		{Agent: Claude, Hook: SessionStart}:          message + context("SessionStart"),
		{Agent: Claude, Hook: Stop}:                  message + `"decision":"block","reason":"b",` + context("Stop"),
		{Agent: Claude, Hook: Stop, Continued: true}: `{"systemMessage":"m"}`,
		{Agent: Claude, Hook: PreCompact}:            "i",
		{Agent: Claude, Hook: PostCompact}:           "",
		{Agent: Claude, Hook: SessionEnd}:            "",
		{Agent: Codex, Hook: Stop}:                   message + `"decision":"block","reason":"b"}`,
		{Agent: Codex, Hook: PreCompact}:             "",
		{Agent: Gemini, Hook: PromptSubmit}:          message + context("BeforeAgent"),
		{Agent: Gemini, Hook: Stop}:                  message + `"decision":"deny","reason":"b"}`,
		{Agent: Cursor, Hook: SessionStart}:          `{"additional_context":"c"}`,
		{Agent: Cursor, Hook: PromptSubmit}:          "",
		{Agent: Cursor, Hook: Stop}:                  "",
		{Agent: Cursor, Hook: Stop, name: "stop"}:    `{"followup_message":"b"}`,
	} {
		if got := strings.TrimSpace(string(event.Encode(Reply{"c", "m", "b", "i"}))); got != want {
			t.Errorf("%s %s: got %s", event.Agent, event.Hook, got)
		}
		if got := event.Encode(Reply{}); got != nil {
			t.Errorf("%s %s: said %s about nothing", event.Agent, event.Hook, got)
		}
	}
}

func TestClipCountsUTF16(t *testing.T) {
	full := strings.Repeat("😀", maxContext/2)
	if clip(full) != full || clip(full+"a") != full || clip("kept\n"+full) != "kept" {
		t.Error("cut in the wrong place")
	}
}
