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

// shared reports whether the part belongs in a commit: skills and instructions do.
// Settings do not, since a teammate without daybook should not inherit hooks that
// call it.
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
	return append(parts, l.markdownParts(templates.PortableSkills())...)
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
	// An allow rule lets the model call a skill unasked, as when the user says
	// "wrap up". It allows any skill of that name, so it is left out where the
	// name is taken by another skill, and in the user's settings, which cover
	// projects whose skills are not known.
	for _, s := range templates.Skills() {
		if !opts.User && l.skillState(s) != foreign {
			parts = append(parts, placed{l.hooks, allow("Skill(" + s.Name + ")")})
		}
	}
	if opts.MCP {
		parts = append(parts, placed{l.mcp, server{alwaysLoad: true}}, placed{l.hooks, allow(mcpRule)})
	}
	if opts.MCP && !opts.User {
		parts = append(parts, placed{l.hooks, listItem{[]string{"enabledMcpjsonServers"}, "daybook", "MCP server"}})
	}
	// Skills are never installed for the user, where each would hide
	// every project's own skill of that name.
	if opts.Skills && !opts.User {
		parts = append(parts, l.markdownParts(templates.Skills())...)
	}
	return parts
}

// markdownParts lists the skills, and the block of instructions if the layout has
// a place for it.
func (l layout) markdownParts(skills []templates.Skill) []placed {
	var parts []placed
	for _, s := range skills {
		it := placed{l.skill(s.Name), skill(s)}
		if l.hasCommand(s.Name) && l.skillState(s) == foreign {
			it.part = noteOnly("Kept your own /" + s.Name + "; run `daybook " + s.Name + "` in its place.")
		}
		parts = append(parts, it)
	}
	if l.instructions.path != "" {
		parts = append(parts, placed{l.instructions, instructions()})
	}
	return parts
}
