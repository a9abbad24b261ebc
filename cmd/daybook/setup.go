package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/internal/claude/setup"
	"github.com/daybook/daybook/internal/claude/wire"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/install"
	"github.com/daybook/daybook/internal/store"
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
		run: inStore(func(c *call, s *store.Store) (install.Result, error) {
			return install.Init(c.ctx, s, install.InitRequest{Workflow: c.value("workflow"), Dir: c.value("dir"), NoCommit: c.on("no-commit"), DryRun: c.dryRun()})
		}),
	}
}

func (c *call) setupOptions() (opts setup.Options, err error) {
	opts = setup.Options{User: c.on("user"), MCP: c.on("mcp")}
	if c.value("agent") != "" {
		if opts.Agent, err = wire.ParseAgent(c.value("agent")); err != nil {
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
		run: inStore(func(c *call, s *store.Store) (install.Result, error) {
			opts, err := c.setupOptions()
			if err = cmp.Or(err, c.exclusive("plugin", "user"), c.exclusive("plugin", "agent")); err != nil {
				return install.Result{}, err
			}
			if c.value("plugin") != "" {
				return install.Plugin(c.ctx, s, c.value("plugin"), version(), c.dryRun())
			}
			return install.Install(c.ctx, s, opts, c.dryRun())
		}),
	}
}

func uninstallCommand() command {
	return command{
		name: "uninstall", group: setupGroup, summary: "remove what init and install added, and keep all memory",
		example: "daybook uninstall --dry-run",
		flags:   []cli.Flag{toggle("user", "undo install --user"), text("agent", "only for this `AGENT`")}, writes: true, setsUp: true,
		run: inStore(func(c *call, s *store.Store) (install.Result, error) {
			opts, err := c.setupOptions()
			if err != nil {
				return install.Result{}, err
			}
			return install.Uninstall(c.ctx, s, opts, c.dryRun())
		}),
	}
}
