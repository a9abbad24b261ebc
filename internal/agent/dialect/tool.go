package dialect

import (
	"cmp"
	"path"
	"strings"
)

// Tool is what a call of one of the agent's tools is about.
type Tool struct {
	// File is read or edited. It may be relative to the event's Dir.
	File string
	// Command is a line for a shell.
	Command string
	// Plan is the text of a plan that is being written or put to the user.
	Plan string
}

// Matcher returns the pattern of the tools for which a hook is to run, or "" for all.
func (h Hook) Matcher() string {
	switch h {
	case PreToolUse:
		return "Read|Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell|ExitPlanMode"
	case ToolFailure: // the other tools fail for reasons of their own, such as a text that is not found
		return "Bash|PowerShell|mcp__.*"
	}
	return ""
}

// toolInput is the union of those tools' inputs.
type toolInput struct {
	File     string `json:"file_path"`
	Notebook string `json:"notebook_path"`
	Command  string `json:"command"`
	Content  string `json:"content"`
	New      string `json:"new_string"`
	Plan     string `json:"plan"`
}

func (in toolInput) tool() Tool {
	t := Tool{File: cmp.Or(in.File, in.Notebook), Command: in.Command, Plan: in.Plan}
	// A plan is written to a file first. What a hook says of the finished one comes after its approval.
	if file := strings.ReplaceAll(in.File, `\`, "/"); path.Base(path.Dir(file)) == "plans" && path.Ext(file) == ".md" {
		t.Plan = in.Content + in.New
	}
	return t
}
