package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/input"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/projects/digest"
	"github.com/daybook/daybook/internal/usecase/projects/importer"
	"github.com/daybook/daybook/internal/usecase/projects/launch"
	"github.com/daybook/daybook/internal/workspace"
)

func allProjectsFlag() cli.Flag {
	return toggle("all-projects", "cover every project that this machine knows")
}

func openCommand() command {
	return command{
		name: "open", args: "[QUERY] [--] [ARG...]", group: projectsGroup, summary: "pick a project and start Claude Code there",
		about: "QUERY is part of a project's name. If several match, it asks on a terminal, with fzf if that is installed. " +
			"What follows -- goes to Claude Code.",
		example: "daybook open shop --tmux -- --continue",
		flags: []cli.Flag{
			toggle("print", "print the project's folder, and start nothing"),
			toggle("tmux", "attach to the project's tmux session, or make it"),
			toggle("retry", "wait and resume when Claude Code stops on a rate limit"),
		},
		run: func(c *call) (page.Result, error) {
			query := c.args[:len(c.args)-len(c.rest)]
			if len(query) > 1 {
				return nil, fault.Misuse("what is for Claude Code goes after --", "open does not take the argument %q", query[1])
			}
			if err := cmp.Or(c.exclusive("print", "tmux"), c.exclusive("print", "retry")); err != nil {
				return nil, err
			}
			return launch.Open(c.ctx, c.env,
				launch.Request{Query: cmp.Or(query...), Args: c.rest, Print: c.on("print"), Tmux: c.on("tmux"), Retry: c.on("retry")},
				launch.Console{In: c.in, Out: c.out, Err: c.err, InTerminal: readsTerminal(c.in), OutTerminal: writesTerminal(c.out), ErrTerminal: writesTerminal(c.err)})
		},
	}
}

func digestCommand() command {
	return command{
		name: "digest", group: projectsGroup, summary: "sum up the last day or week, or who did what",
		about: "It says where to pick up, what was done and decided, what is blocked or dormant, and how activity compares with the period before. " +
			"Outside a project it covers them all. An email is a whole message for sendmail.",
		example: "daybook digest --daily\n# in crontab, for each Monday:\n0 8 * * 1  daybook digest --weekly --all-projects --format email | sendmail -t",
		flags: []cli.Flag{
			toggle("daily", "cover the last 24 hours"),
			toggle("weekly", "cover the last 7 days (the default)"),
			text("since", "cover all from the start of `DAY`, such as monday or 14d"),
			text("author", "only the work of `NAME`, or of me"),
			allProjectsFlag(),
			text("format", "write it in the `FORMAT` markdown (the default), html or email"),
			texts("to", "send the email to `ADDRESS`; can be repeated (default git's user.email)"),
			text("from", "send the email from `ADDRESS` (default the first recipient)"),
		},
		run: inStore(func(c *call, ws *workspace.Workspace) (digest.Digest, error) {
			since, err := input.Day(c.value("since"), ws.Now, input.Past)
			if err := cmp.Or(err, c.exclusive("daily", "weekly", "since")); err != nil {
				return digest.Digest{}, err
			}
			return digest.Make(c.ctx, ws, digest.Request{
				Daily: c.on("daily"), Since: since, Author: c.value("author"), AllProjects: c.on("all-projects"),
				Format: cmp.Or(digest.Format(c.value("format")), digest.Markdown), To: c.values("to"), From: c.value("from"),
			})
		}),
	}
}

func importCommand() command {
	return command{
		name: "import", args: "SOURCE", group: projectsGroup, summary: "bring in Claude Code's auto memory, or keep its transcripts",
		about: "auto-memory turns MEMORY.md and its files into proposals. transcripts keeps this project's prompts and replies, redacted, " +
			"in the personal store and out of git, where recall --transcripts finds them. Both can be repeated.",
		example: "daybook import auto-memory", words: []string{"auto-memory", "transcripts"}, writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (page.Result, error) {
			switch c.args[0] {
			case "auto-memory":
				return importer.AutoMemory(c.ctx, ws, c.dryRun())
			case "transcripts":
				return importer.Transcripts(c.ctx, ws, c.dryRun())
			}
			return nil, fault.Misuse("it is auto-memory or transcripts", "%q is not something to import", c.args[0])
		}),
	}
}
