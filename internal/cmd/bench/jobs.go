package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// job is one command to time.
type job struct {
	name string
	args []string
	// prepare runs before each round, untimed, and returns the standard input.
	prepare func(p *project, round int) string
	// want must be in the output, so that a failure is not timed as a success.
	want string
	// slow jobs get a fifth of the rounds.
	slow bool
}

func hookInput(p *project, event, more string) string {
	return fmt.Sprintf(`{"session_id":"bench-%d","cwd":%q,"hook_event_name":%q,%s}`, time.Now().UnixNano(), p.dir, event, more)
}

func sessionStart(p *project, _ int) string {
	return hookInput(p, "SessionStart", `"source":"startup"`)
}

func handoff(p *project, _ int) string {
	return fmt.Sprintf("### Summary\n%s\n### Decisions\n- %s\n  - Why: %s\n### Open Threads\n- %s\n### Next Actions\n- %s\n",
		p.sentence(), p.sentence(), p.sentence(), p.sentence(), p.sentence())
}

func afterCommit() job {
	return job{name: "session-start hook, after a commit", args: []string{"hook", "session-start"}, want: "PRIORITIES", prepare: func(p *project, round int) string {
		p.write("src/main.txt", p.sentence())
		p.run("", "git", "add", "src/main.txt")
		p.run("", "git", "commit", "-qm", "Change the code")
		return sessionStart(p, round)
	}}
}

// withModel has a personal store of its own, so that the other jobs go by words.
func withModel(folder string) job {
	return job{name: "prompt hook, with the model", args: []string{"hook", "user-prompt-submit"}, want: planted, prepare: func(p *project, round int) string {
		if round == 0 {
			p.env = append(p.env, "DAYBOOK_HOME="+filepath.Join(p.dir, "..", "with-model"))
			p.run("", "daybook", "model", "pull", "--from", folder)
			p.run("", "daybook", "hook", "embed")
		}
		return hookInput(p, "UserPromptSubmit", `"prompt":"`+question+`"`)
	}}
}

func jobs() []job {
	return []job{
		{name: "nothing (--version)", args: []string{"--version"}, want: "daybook"},
		{name: "cold index", args: []string{"recall", question}, want: planted, slow: true, prepare: func(p *project, _ int) string {
			_ = os.RemoveAll(filepath.Join(p.dir, ".git", "daybook", "cache"))
			return ""
		}},
		{name: "prompt hook", args: []string{"hook", "user-prompt-submit"}, want: planted, prepare: func(p *project, _ int) string {
			return hookInput(p, "UserPromptSubmit", `"prompt":"`+question+`"`)
		}},
		{name: "tool hook, silent", args: []string{"hook", "pre-tool-use"}, prepare: func(p *project, _ int) string {
			return hookInput(p, "PreToolUse", `"tool_name":"Bash","tool_input":{"command":"go test ./src/..."}`)
		}},
		{name: "tool hook, with an entry", args: []string{"hook", "pre-tool-use"}, want: planted, prepare: func(p *project, _ int) string {
			return hookInput(p, "PreToolUse", `"tool_name":"Read","tool_input":{"file_path":"gateway/token.go"}`)
		}},
		{name: "recall", args: []string{"recall", question}, want: planted},
		{name: "session-start hook", args: []string{"hook", "session-start"}, want: "PRIORITIES", prepare: sessionStart},
		{name: "start --offline", args: []string{"start", "--offline"}, want: "PRIORITIES"},
		{name: "today", args: []string{"today"}, want: "since"},
		{name: "end", args: []string{"end"}, want: "✓ push", prepare: handoff},
		{name: "session-start hook, after an end", args: []string{"hook", "session-start"}, want: "PRIORITIES", slow: true, prepare: func(p *project, round int) string {
			p.run(handoff(p, round), "daybook", "end")
			return sessionStart(p, round)
		}},
	}
}
