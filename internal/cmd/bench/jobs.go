package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// job is one command to time.
type job struct {
	name string
	// program is daybook unless it is set.
	program string
	args    []string
	// prepare runs before each round, untimed, and returns the standard input.
	prepare func(p *project, round int) string
	// want must be in the output, so that a failure is not timed as a success.
	want string
	// slow jobs get a third of the rounds.
	slow bool
	// inProject is set if it only works on memory that is in the project.
	inProject bool
}

func hookInput(p *project, event, more string) string {
	return fmt.Sprintf(`{"session_id":"bench-%d","cwd":%q,"hook_event_name":%q,%s}`, time.Now().UnixNano(), p.dir, event, more)
}

func sessionStart(p *project, _ int) string {
	return hookInput(p, "SessionStart", `"source":"startup"`)
}

// handoff is for the next day, since nobody ends a hundred sessions on one.
func handoff(p *project, _ int) string {
	nextDay(p)
	return fmt.Sprintf("### Summary\n%s\n### Decisions\n- %s\n  - Why: %s\n### Open Threads\n- %s\n### Next Actions\n- %s\n",
		p.sentence(), p.sentence(), p.sentence(), p.sentence(), p.sentence())
}

func afterCommit() job {
	return job{name: "session-start hook, after a commit", args: []string{"hook", "session-start"}, want: "PRIORITIES", prepare: func(p *project, round int) string {
		if round == 0 {
			p.run("", "daybook", "start", "--offline") // which walks history once, as no hook has time to
		}
		p.write("src/main.txt", p.sentence())
		p.run("", "git", "add", "src/main.txt")
		p.run("", "git", "commit", "-qm", "Change the code")
		return sessionStart(p, round)
	}}
}

// withModel has a personal store of its own, so that the other jobs go by words.
func withModel(folder string) []job {
	prepare := func(p *project, round int) string {
		if round == 0 {
			p.env = append(p.env, "DAYBOOK_HOME="+filepath.Join(p.dir, "..", "with-model"))
			p.run("", "daybook", "model", "pull", "--from", folder)
			p.run("", "daybook", "hook", "embed")
		}
		return prompt(p, round)
	}
	return []job{
		{name: "prompt hook, with the model", args: []string{"hook", "user-prompt-submit"}, want: planted, prepare: prepare},
		{name: "recall --semantic", args: []string{"recall", "--semantic", question}, want: planted, prepare: prepare},
	}
}

func prompt(p *project, _ int) string {
	return hookInput(p, "UserPromptSubmit", `"prompt":"`+question+`"`)
}

func readFile(p *project, _ int) string {
	return hookInput(p, "PreToolUse", `"tool_name":"Read","tool_input":{"file_path":"gateway/token.go"}`)
}

// pause stands for the time that a person takes between two steps.
func pause() { time.Sleep(100 * time.Millisecond) }

func end(p *project) {
	p.run(handoff(p, 0), "daybook", "end")
	pause()
}

func teammateEnds(p *project) {
	other := p.teammate()
	bring(other)
	end(other)
	p.env, p.err = other.env, errors.Join(p.err, other.err)
}

func pull(p *project) {
	teammateEnds(p)
	bring(p)
	pause()
}

func bring(p *project) {
	if p.outside {
		p.run("", "daybook", "sync")
	} else {
		p.run("", "git", "pull", "-q", "--ff-only")
	}
}

// caughtUp is the first prompt after a pull in Claude Code, which runs a second hook beside the start.
func caughtUp() job {
	return job{name: "first prompt hook after a pull and the catch-up hook", args: []string{"hook", "user-prompt-submit"}, want: planted, slow: true,
		prepare: func(p *project, round int) string {
			pull(p)
			p.run(sessionStart(p, round), "daybook", "hook", "catch-up")
			pause()
			return prompt(p, round)
		}}
}

func nextDay(p *project) {
	const clock = "../clock" // so that later jobs, and the teammate, go on from there
	last, _ := os.ReadFile(filepath.Join(p.dir, clock))
	now, err := time.Parse(time.RFC3339, string(last))
	if err != nil {
		now = time.Now()
	}
	next := now.AddDate(0, 0, 1).Format(time.RFC3339)
	p.write(clock, next)
	p.env = append(p.env, "DAYBOOK_NOW="+next)
}

func night(p *project) {
	end(p)
	nextDay(p)
}

// morning returns the first briefing and the first prompt after something has happened.
func morning(when string, happen func(*project)) []job {
	return []job{
		{name: "first session-start hook " + when, args: []string{"hook", "session-start"}, want: "PRIORITIES", slow: true, prepare: func(p *project, round int) string {
			happen(p)
			return sessionStart(p, round)
		}},
		{name: "first prompt hook " + when, args: []string{"hook", "user-prompt-submit"}, want: planted, slow: true, prepare: func(p *project, round int) string {
			happen(p)
			p.run(sessionStart(p, round), "daybook", "hook", "session-start")
			pause()
			return prompt(p, round)
		}},
	}
}

func firstTool(when string, happen func(*project)) job {
	return job{name: "first tool hook " + when, args: []string{"hook", "pre-tool-use"}, want: planted, slow: true, prepare: func(p *project, round int) string {
		happen(p)
		return readFile(p, round)
	}}
}

// plainGit commits, fetches and pushes a change like that of an end.
func plainGit() job {
	const script = "git add sessions state NEXT_SESSION.md && git commit -qm Save && git fetch -q && git push -q && echo pushed"
	return job{name: "plain git, for the change of an end", program: "sh", args: []string{"-c", script}, want: "pushed", inProject: true, prepare: func(p *project, round int) string {
		p.run(handoff(p, round), "daybook", "update")
		return ""
	}}
}

// heavyJobs are those that take the most memory.
func heavyJobs() []job {
	return []job{
		{name: "end, on a remote that is ahead", args: []string{"end"}, want: "✓ push", slow: true, prepare: func(p *project, round int) string {
			teammateEnds(p)
			return handoff(p, round)
		}},
		{name: "dream --apply", args: []string{"dream", "--apply", "--json"}, want: `"applied": true`, slow: true, inProject: true, prepare: func(p *project, _ int) string {
			p.run("", "git", "reset", "-q", "--hard")
			_ = os.Remove(filepath.Join(p.dir, ".git", "daybook", "settled.json")) // or it would propose less each time
			return ""
		}},
	}
}

func jobs() []job {
	return slices.Concat([]job{
		{name: "nothing (--version)", args: []string{"--version"}, want: "daybook"},
		{name: "cold index", args: []string{"recall", question}, want: planted, slow: true, inProject: true, prepare: func(p *project, _ int) string {
			_ = os.RemoveAll(filepath.Join(p.dir, ".git", "daybook", "cache"))
			return ""
		}},
		{name: "prompt hook", args: []string{"hook", "user-prompt-submit"}, want: planted, prepare: prompt},
		{name: "tool hook, silent", args: []string{"hook", "pre-tool-use"}, prepare: func(p *project, _ int) string {
			return hookInput(p, "PreToolUse", `"tool_name":"Bash","tool_input":{"command":"go test ./src/..."}`)
		}},
		{name: "tool hook, with an entry", args: []string{"hook", "pre-tool-use"}, want: planted, prepare: readFile},
		{name: "recall", args: []string{"recall", question}, want: planted},
		{name: "session-start hook", args: []string{"hook", "session-start"}, want: "PRIORITIES", prepare: sessionStart},
		{name: "start --offline", args: []string{"start", "--offline"}, want: "PRIORITIES"},
		{name: "today", args: []string{"today"}, want: "since"},
		{name: "dream --dry-run", args: []string{"dream", "--dry-run", "--json"}, want: "proposals", slow: true},
		{name: "end", args: []string{"end"}, want: "✓ push", prepare: handoff},
		plainGit(),
		caughtUp(),
		firstTool("after an end", end),
		firstTool("after a pull", pull),
	}, morning("after an end", end), morning("after a pull", pull), morning("on the day after an end", night), morning("on a later day", nextDay))
}
