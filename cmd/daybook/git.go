package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/gitsync"
	"github.com/daybook/daybook/internal/usecase/review"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/deliver"
	"github.com/daybook/daybook/internal/workspace/report"
)

func driftCommand() command {
	return command{
		name: "drift", group: gitGroup, summary: "show files that others changed too, and entries the code has left behind",
		about: "It prints nothing when there are none.", example: "daybook drift", flags: []cli.Flag{offlineFlag()},
		run: inStore(func(c *call, ws *workspace.Workspace) (review.Drifted, error) {
			return review.Drift(c.ctx, ws, c.on("offline")), nil
		}),
	}
}

func syncCommand() command {
	return command{
		name: "sync", group: gitGroup, summary: "commit the memory, merge it with the remote's and push it",
		about:   "This is the git half of end. It also fast-forwards when only the remote has moved.",
		example: "daybook sync", writes: true,
		flags: append(pushFlags(), personalFlag(),
			toggle("restore", "first put back history that has vanished from the decisions or the logs"),
			toggle("accept-loss", "commit although history has vanished")),
		run: inStore(func(c *call, ws *workspace.Workspace) (report.Published, error) {
			req, err := c.syncRequest()
			if err := cmp.Or(err, c.exclusive("restore", "accept-loss")); err != nil {
				return report.Published{}, err
			}
			return gitsync.Sync(c.ctx, ws, gitsync.Request{Request: req, Restore: c.on("restore"), AcceptLoss: c.on("accept-loss")})
		}),
	}
}

func resolveCommand() command {
	return command{
		name: "resolve", group: gitGroup, summary: "merge the memory files at which git has stopped",
		about:   "It merges them by entry and stages them. Continuing the merge or rebase is left to you.",
		example: "daybook resolve && git merge --continue", writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (gitsync.Resolved, error) {
			return gitsync.Resolve(c.ctx, ws, c.dryRun())
		}),
	}
}

func foldCommand() command {
	return command{
		name: "fold", group: gitGroup, summary: "apply committed handoff files to the state files",
		about:   "This is for the pull-request workflow. It commits the result, and sync pushes it.",
		example: "daybook fold && daybook sync", flags: []cli.Flag{toggle("no-commit", "leave the result uncommitted")}, writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (deliver.Folded, error) {
			return deliver.Fold(c.ctx, ws, !c.on("no-commit"), c.dryRun())
		}),
	}
}

func mergeDriverCommand() command {
	return command{
		name: "merge-driver", args: "BASE OURS THEIRS PATH", group: programsGroup, summary: "merge one memory file, for git",
		about:   "It writes the result to OURS, and exits 1 if prose is in conflict.",
		example: "git config merge.daybook.driver 'daybook merge-driver -- %O %A %B %P'",
		run: func(c *call) (page.Result, error) {
			return nil, gitsync.MergeDriver(c.env, c.args[0], c.args[1], c.args[2], c.args[3])
		},
	}
}
