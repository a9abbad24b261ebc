package config

import (
	"path/filepath"
	"slices"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/templates"
)

const (
	bashRule = "Bash(daybook *)"
	mcpRule  = "mcp__daybook"
)

// part is one thing that daybook adds to one file. Adding or removing it twice
// is the same as once.
type part interface {
	add(*planner, *file) error
	remove(*planner, *file) error
}

// placed is a part and the file that it goes in.
type placed struct {
	location
	part
}

func (it placed) shared() bool { return it.root != "" && filepath.Ext(it.path) == ".md" }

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
