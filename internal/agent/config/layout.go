package config

import (
	"cmp"
	"path/filepath"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/agent/transcript"
)

// layout is where an agent looks for each thing that daybook installs.
//
// instructions is empty in the user's own layout, where it would also be loaded in
// projects that do not use daybook. It is empty for Claude Code too, for which
// placeBlock chooses among several files.
type layout struct{ hooks, mcp, skills, instructions location }

func (at Places) layout(agent dialect.Agent, user bool) layout {
	if user {
		return at.userLayout(agent)
	}
	in := func(name ...string) location { return inRepo(at.Root, name...) }
	skills := in(".agents", "skills")
	switch agent {
	case dialect.Codex:
		return layout{in(".codex", "hooks.json"), in(".codex", "config.toml"), skills, in("AGENTS.md")}
	case dialect.Gemini:
		return layout{in(".gemini", "settings.json"), in(".gemini", "settings.json"), skills, in("GEMINI.md")}
	case dialect.Cursor:
		return layout{in(".cursor", "hooks.json"), in(".cursor", "mcp.json"), skills, in("AGENTS.md")}
	}
	return layout{hooks: at.localSettings(), mcp: in(".mcp.json"), skills: in(".claude", "skills")}
}

func (at Places) userLayout(agent dialect.Agent) layout {
	skills := personal(at.Home, ".agents", "skills")
	switch agent {
	case dialect.Codex:
		dir := cmp.Or(at.Getenv("CODEX_HOME"), filepath.Join(at.Home, ".codex"))
		return layout{hooks: personal(dir, "hooks.json"), mcp: personal(dir, "config.toml"), skills: skills}
	case dialect.Gemini:
		settings := personal(cmp.Or(at.Getenv("GEMINI_CLI_HOME"), at.Home), ".gemini", "settings.json")
		return layout{hooks: settings, mcp: settings, skills: skills}
	case dialect.Cursor:
		return layout{hooks: personal(at.Home, ".cursor", "hooks.json"), mcp: personal(at.Home, ".cursor", "mcp.json"), skills: skills}
	}
	dir := transcript.ConfigDir(at.Home, at.Getenv)
	return layout{
		hooks:  personal(dir, "settings.json"),
		mcp:    personal(cmp.Or(at.Getenv("CLAUDE_CONFIG_DIR"), at.Home), ".claude.json"),
		skills: personal(dir, "skills"),
	}
}

// localSettings is the one project file that Claude Code also loads in
// sub-folders and linked worktrees.
func (at Places) localSettings() location {
	return inRepo(cmp.Or(at.Main, at.Root), ".claude", "settings.local.json")
}

func (l layout) skill(name string) location {
	return location{filepath.Join(l.skills.path, name, "SKILL.md"), l.skills.root}
}
