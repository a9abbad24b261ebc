package config

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/agent/transcript"
	"github.com/daybook/daybook/templates"
)

const (
	bashRule = "Bash(daybook *)"
	mcpRule  = "mcp__daybook"
)

// layout is where an agent looks for things. The user's scope has no
// instructions, since they would speak of projects that keep no memory. Nor has
// Claude Code a fixed place for them: guides.settle chooses one.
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

// parts lists what opts asks for.
func (at Places) parts(opts Options) []placed {
	l := at.layout(opts.Agent, opts.User)
	var parts []placed
	if opts.Agent == dialect.Cursor {
		parts = append(parts, placed{l.hooks, cursorVersion{}})
	}
	for _, h := range hooksFor(opts.Agent, opts.BlockingStop) {
		parts = append(parts, placed{l.hooks, h})
	}
	switch opts.Agent {
	case dialect.Claude:
		return append(parts, at.claudeParts(l, opts)...)
	case dialect.Codex:
		parts = append(parts, placed{l.mcp, codexServer{}})
	default:
		parts = append(parts, placed{l.mcp, server{}})
	}
	return append(parts, l.texts(templates.PortableSkills())...)
}

// everyPart lists all that Install can add for an agent.
func (at Places) everyPart(agent dialect.Agent, user bool) []placed {
	parts := at.parts(Options{Agent: agent, User: user, Skills: true, MCP: true})
	if agent == dialect.Claude && !user {
		parts = append(parts, placed{at.claudeFile(), instructions()}, placed{at.ruleFile(), instructions()})
	}
	return parts
}

// hasSkills reports whether init has given the project any of Claude Code's skills.
func (at Places) hasSkills() bool {
	l := at.layout(dialect.Claude, false)
	return slices.ContainsFunc(templates.Skills(), func(s templates.Skill) bool { return l.skillState(s) == present })
}

func (at Places) claudeParts(l layout, opts Options) []placed {
	parts := []placed{{l.hooks, allow(bashRule)}}
	// A rule for a skill lets the model call it, as on "wrap up". It goes by name
	// alone, so it is given neither to a stranger's skill nor for every project.
	for _, s := range templates.Skills() {
		if !opts.User && l.skillState(s) != foreign {
			parts = append(parts, placed{l.hooks, allow("Skill(" + s.Name + ")")})
		}
	}
	if opts.MCP {
		parts = append(parts, placed{l.mcp, server{claude: true}}, placed{l.hooks, allow(mcpRule)})
	}
	if opts.MCP && !opts.User {
		parts = append(parts, placed{l.hooks, listed{[]string{"enabledMcpjsonServers"}, "daybook", "MCP server"}})
	}
	// A personal skill would displace every project's own skill of that name.
	if opts.Skills && !opts.User {
		parts = append(parts, l.texts(templates.Skills())...)
	}
	return parts
}

func (l layout) texts(skills []templates.Skill) []placed {
	var parts []placed
	for _, s := range skills {
		it := placed{l.skill(s.Name), skill(s)}
		if l.hasCommand(s.Name) && l.skillState(s) == foreign {
			it.part = remark("Kept your own /" + s.Name + "; run `daybook " + s.Name + "` in its place.")
		}
		parts = append(parts, it)
	}
	if l.instructions.path != "" {
		parts = append(parts, placed{l.instructions, instructions()})
	}
	return parts
}
