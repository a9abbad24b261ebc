package config

import (
	"cmp"
	"errors"
	"slices"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/jsonedit"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/templates"
)

// Places says where things are, in absolute paths.
type Places struct {
	Home string
	// Root is this checkout. Main is the main one, if Root is a linked worktree.
	// Both may be empty outside a project.
	Root, Main string
	// AgentsFiles lists the AGENTS.md files in Root's sub-folders, from Root.
	AgentsFiles []string
	// Untracked is set where nothing that git tracks may change, so the block goes in a file of its own.
	Untracked bool
	// Getenv finds the agents' own folders: CLAUDE_CONFIG_DIR and its like.
	Getenv func(string) string
}

// Options says what to install or uninstall.
type Options struct {
	// Agent is the one to set up. Empty means Claude Code to Install, and every
	// agent to Uninstall.
	Agent dialect.Agent
	// User chooses the user's settings, for every project, over this project's.
	User bool

	// The rest tells Install more about Claude Code. Other agents always get
	// skills, instructions and the MCP server.

	// Skills adds the skills and the block of instructions, as init does.
	Skills bool
	// MCP registers `daybook mcp`.
	MCP bool
	// BlockingStop makes the stop hook synchronous, as stop_recall = "block" needs.
	BlockingStop bool
}

// affectsClaudeInstructions reports whether the agent keeps its instructions in a
// project file that Claude Code can load too: CLAUDE.md or AGENTS.md.
func (opts Options) affectsClaudeInstructions() bool {
	return !opts.User && opts.Agent != dialect.Gemini
}

// Install plans the set-up of one agent. It adds to files and overwrites
// nothing, and it refuses a settings file that it cannot parse.
func Install(at Places, opts Options, receipt Receipt) (Plan, error) {
	opts.Agent = cmp.Or(opts.Agent, dialect.Claude)
	if _, err := dialect.ParseAgent(string(opts.Agent)); err != nil {
		return Plan{}, err
	}
	p := &planner{receipt: receipt}
	var local []string
	for _, it := range at.parts(opts) {
		f, err := p.open(it.location)
		if err != nil {
			return Plan{}, err
		}
		if at.pluginProvides(it.part, opts.User) {
			p.note("The daybook plugin runs the hooks, so none were added.")
			continue
		}
		if err := it.add(p, f); err != nil {
			return Plan{}, explainSyntax(f, err)
		}
		f.Shared = it.shared()
		if at.staysOutOfGit(it, f) && !slices.Contains(local, f.Path) {
			local = append(local, f.Path)
		}
	}
	if opts.affectsClaudeInstructions() {
		if err := at.claudeInstructions(p).placeBlock(opts.Agent == dialect.Claude && opts.Skills); err != nil {
			return Plan{}, err
		}
	}
	if opts.Agent == dialect.Claude && !opts.Skills && !opts.User && slices.ContainsFunc(templates.Skills(), at.layout(dialect.Claude, false).hasOlder) {
		p.note("The skills were " + olderSkills + ".")
	}
	if opts.Agent == dialect.Codex {
		p.note("Codex runs a hook only once you have trusted it in /hooks.")
	}
	plan := p.plan()
	plan.Local = local
	return plan, nil
}

// pluginProvides reports whether the part is one of Claude Code's hooks, and the
// daybook plugin, which brings its own, is enabled.
func (at Places) pluginProvides(it part, user bool) bool {
	h, isHook := it.(hook)
	return isHook && h.agent == dialect.Claude && at.plugin(user) != ""
}

// staysOutOfGit reports whether a part's file is a settings file in the project
// that git should ignore: one that daybook creates, or Claude Code's local one.
func (at Places) staysOutOfGit(it placed, f *file) bool {
	if it.root == "" || it.shared() {
		return false
	}
	return f.Old == nil || it.location == at.localSettings()
}

// Hooked reports whether the agent's own settings, the project's or the user's,
// call daybook. Cursor also runs the hooks in Claude Code's settings, so if it is
// hooked it makes each call twice.
func Hooked(at Places, agent dialect.Agent) bool {
	return at.hooked(agent, false) || at.hooked(agent, true)
}

func (at Places) hooked(agent dialect.Agent, user bool) bool {
	f, err := new(planner).open(at.layout(agent, user).hooks)
	return err == nil && hook{agent: agent, event: dialect.SessionStart}.installed(f.Old)
}

// explainSyntax adds the file's name and a hint to a JSON syntax error.
func explainSyntax(f *file, err error) error {
	if syntax, ok := errors.AsType[*jsonedit.Error](err); ok {
		return fault.New("mend the file and try again; it must be plain JSON, without comments", "%s:%d: %s", f.Path, syntax.Line, syntax.Cause)
	}
	return err
}
