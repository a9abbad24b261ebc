package config

import (
	"cmp"
	"errors"
	"slices"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/jsonedit"
)

// Places says where things are, in absolute paths.
type Places struct {
	Home string
	// Root is this checkout. Main is the main one, if Root is a linked worktree.
	// Both may be empty outside a project.
	Root, Main string
	// AgentsFiles lists the AGENTS.md files in Root's sub-folders, from Root.
	AgentsFiles []string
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

// bearsOnClaudesBlock reports whether the agent's instructions are in a file of
// the project that Claude Code can load. Gemini CLI's are not.
func (opts Options) bearsOnClaudesBlock() bool { return !opts.User && opts.Agent != dialect.Gemini }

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
		if _, isHook := it.part.(hook); isHook && opts.Agent == dialect.Claude && at.plugin(opts.User) != "" {
			p.note("The daybook plugin runs the hooks, so none were added.")
			continue
		}
		if err := it.add(p, f); err != nil {
			return Plan{}, unparsed(f, err)
		}
		// A teammate without daybook should not inherit settings that call it.
		f.Shared = it.shared()
		if it.root != "" && !f.Shared && (f.Old == nil || it.location == at.localSettings()) && !slices.Contains(local, f.Path) {
			local = append(local, f.Path)
		}
	}
	if opts.bearsOnClaudesBlock() {
		if err := at.guides(p).settle(opts.Agent == dialect.Claude && opts.Skills); err != nil {
			return Plan{}, err
		}
	}
	if opts.Agent == dialect.Codex {
		p.note("Codex runs a hook only once you have trusted it in /hooks.")
	}
	plan := p.plan()
	plan.Local = local
	return plan, nil
}

// Hooked reports whether the agent's own settings, the project's or the user's,
// call daybook. A borrowed event from a hooked Cursor is a duplicate.
func Hooked(at Places, agent dialect.Agent) bool {
	return at.hooked(agent, false) || at.hooked(agent, true)
}

func (at Places) hooked(agent dialect.Agent, user bool) bool {
	f, err := new(planner).open(at.layout(agent, user).hooks)
	return err == nil && hook{agent: agent, event: dialect.SessionStart}.installed(f.Old)
}

// unparsed names the file in a syntax error.
func unparsed(f *file, err error) error {
	if syntax, ok := errors.AsType[*jsonedit.Error](err); ok {
		return fault.New("mend the file and try again; it must be plain JSON, without comments", "%s:%d: %s", f.Path, syntax.Line, syntax.Cause)
	}
	return err
}
