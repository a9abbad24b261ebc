package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/internal/agent/config"
	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/usecase/setup"
	"github.com/daybook/daybook/internal/workspace"
)

func initCommand() command {
	return command{
		name: "init", group: setupGroup, summary: "set this project up",
		about:   "It writes the memory files, the four skills and a block in CLAUDE.md (beside an AGENTS.md, in .claude/rules), commits them, and installs the hooks in this clone. It overwrites nothing, and can be repeated.",
		example: "daybook init --workflow pull-request",
		flags: []cli.Flag{
			text("workflow", "switch to the `WORKFLOW` direct or pull-request"),
			text("dir", "keep the memory in `DIR`, a folder of the repository"),
			toggle("no-commit", "leave the files uncommitted"),
		},
		writes: true, setsUp: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (setup.Result, error) {
			return setup.Init(c.ctx, ws, setup.InitRequest{Workflow: store.Workflow(c.value("workflow")), Dir: c.value("dir"), NoCommit: c.on("no-commit"), DryRun: c.dryRun()})
		}),
	}
}

func (c *call) setupOptions() (opts config.Options, err error) {
	opts = config.Options{User: c.on("user"), MCP: c.on("mcp")}
	if c.value("agent") != "" {
		opts.Agent, err = dialect.ParseAgent(c.value("agent"))
		if err != nil {
			return opts, fault.Misuse("it is claude, codex, gemini or cursor", "%q is not an agent", c.value("agent"))
		}
	}
	return opts, nil
}

func installCommand() command {
	return command{
		name: "install", group: setupGroup, summary: "install the hooks and the allow rule in this clone",
		about: "Your other settings stay as they are.", example: "daybook install --mcp",
		flags: []cli.Flag{
			toggle("user", "install for every project"),
			toggle("mcp", "register the MCP server too"),
			text("agent", "set up another `AGENT`: codex, gemini or cursor"),
			text("plugin", "write a Claude Code plugin into `DIR` instead"),
		},
		writes: true, setsUp: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (setup.Result, error) {
			opts, err := c.setupOptions()
			if err := cmp.Or(err, c.exclusive("plugin", "user"), c.exclusive("plugin", "agent")); err != nil {
				return setup.Result{}, err
			}
			if c.value("plugin") != "" {
				return setup.Plugin(c.ctx, ws, c.value("plugin"), version(), c.dryRun())
			}
			return setup.Install(c.ctx, ws, opts, c.dryRun())
		}),
	}
}

func uninstallCommand() command {
	return command{
		name: "uninstall", group: setupGroup, summary: "remove what init and install added, and keep all memory",
		example: "daybook uninstall --dry-run",
		flags:   []cli.Flag{toggle("user", "undo install --user"), text("agent", "only for this `AGENT`")}, writes: true, setsUp: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (setup.Result, error) {
			opts, err := c.setupOptions()
			if err != nil {
				return setup.Result{}, err
			}
			return setup.Uninstall(c.ctx, ws, opts, c.dryRun())
		}),
	}
}
