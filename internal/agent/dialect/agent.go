// Package dialect translates between daybook's hooks and the agents that call
// them. Each agent's input becomes one Event, and one Reply becomes whatever
// that agent accepts for that event.
package dialect

import (
	"cmp"
	"slices"

	"github.com/daybook/daybook/internal/text/fault"
)

// Agent is a coding agent, as --agent names it.
type Agent string

// The agents.
const (
	Claude Agent = "claude"
	Codex  Agent = "codex"
	Gemini Agent = "gemini"
	Cursor Agent = "cursor"
)

// Agents lists every agent.
func Agents() []Agent { return []Agent{Claude, Codex, Gemini, Cursor} }

// ParseAgent reads the value of --agent. Empty means Claude.
func ParseAgent(name string) (Agent, error) {
	agent := cmp.Or(Agent(name), Claude)
	if !slices.Contains(Agents(), agent) {
		return "", fault.Misuse("use claude, codex, gemini or cursor", "unknown agent %q", name)
	}
	return agent, nil
}

// Hook is the EVENT of `daybook hook EVENT`.
type Hook string

// The hooks.
const (
	SessionStart Hook = "session-start"
	// CatchUp runs beside SessionStart, and the agent does not wait for it.
	CatchUp      Hook = "catch-up"
	PromptSubmit Hook = "user-prompt-submit"
	// PreToolUse runs before a tool, but what it says arrives with the tool's result.
	PreToolUse    Hook = "pre-tool-use"
	ToolFailure   Hook = "post-tool-use-failure"
	SubagentStart Hook = "subagent-start"
	Stop          Hook = "stop"
	PreCompact    Hook = "pre-compact"
	PostCompact   Hook = "post-compact"
	SessionEnd    Hook = "session-end"
)

// Hooks lists every hook, in the order of a session.
func Hooks() []Hook {
	return []Hook{SessionStart, CatchUp, PromptSubmit, PreToolUse, ToolFailure, SubagentStart, Stop, PreCompact, PostCompact, SessionEnd}
}

// EventName returns the agent's name for the event that calls hook, or "" if it
// has none of use. Only Claude Code lets a hook steer or read a compaction.
func (a Agent) EventName(hook Hook) string {
	var names map[Hook]string
	switch a {
	case Claude:
		names = map[Hook]string{
			SessionStart: "SessionStart", PromptSubmit: "UserPromptSubmit", Stop: "Stop", SessionEnd: "SessionEnd",
			PreCompact: "PreCompact", PostCompact: "PostCompact", CatchUp: "SessionStart",
			PreToolUse: "PreToolUse", ToolFailure: "PostToolUseFailure", SubagentStart: "SubagentStart",
		}
	case Codex:
		names = map[Hook]string{SessionStart: "SessionStart", PromptSubmit: "UserPromptSubmit", Stop: "Stop", SessionEnd: "SessionEnd"}
	case Gemini:
		names = map[Hook]string{SessionStart: "SessionStart", PromptSubmit: "BeforeAgent", Stop: "AfterAgent", SessionEnd: "SessionEnd"}
	case Cursor: // its event named "stop" does not carry the reply
		names = map[Hook]string{SessionStart: "sessionStart", PromptSubmit: "beforeSubmitPrompt", Stop: "afterAgentResponse", SessionEnd: "sessionEnd"}
	}
	return names[hook]
}
