package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/review"
	"github.com/daybook/daybook/internal/workspace"
)

// wantsFormat reports whether --format names the command's other format. It
// also takes json, for --json.
func (c *call) wantsFormat(other string) (bool, error) {
	switch format := cmp.Or(c.value("format"), "text"); format {
	case "json":
		return false, c.flags.Set("json", "true")
	case "text", other:
		return format == other, c.exclusive("format", "json")
	default:
		return false, fault.Misuse("it is text, "+other+" or json", "%q is not a format", format)
	}
}

func diffCommand() command {
	return command{
		name: "diff", args: "[BASE]", group: gitGroup, summary: "show what this branch does to memory",
		about: "It compares by meaning, not by line, and counts uncommitted memory too. " +
			"It starts where this branch left BASE, which is the default branch unless you name one.",
		example: "daybook diff --format markdown | gh pr create --title 'Move token checks' --body-file -",
		flags:   []cli.Flag{text("format", "the `FORMAT`: text, markdown or json")},
		run: inStore(func(c *call, ws *workspace.Workspace) (page.Result, error) {
			asMarkdown, err := c.wantsFormat("markdown")
			if err != nil {
				return nil, err
			}
			d, err := review.Diff(c.ctx, ws, c.words(0))
			if asMarkdown {
				return review.Markdown{Difference: d}, err
			}
			return d, err
		}),
	}
}

func checkCommand() command {
	return command{
		name: "check", group: gitGroup, summary: "find faults in the memory files, for CI and pre-commit",
		about:   "It finds stacked stamps, conflict markers, broken table rows, unread content and secrets, and exits 3 if there are any.",
		example: "daybook check --base origin/main",
		flags: []cli.Flag{
			text("base", "also find history that was rewritten since this branch left `REF`"),
			text("format", "the `FORMAT`: text, github or json"),
			toggle("fix", "mend what can be mended without loss"),
		},
		writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (page.Result, error) {
			annotate, err := c.wantsFormat("github")
			if err != nil {
				return nil, err
			}
			// An empty variable in CI must not switch the comparison off.
			if c.flags.IsSet("base") && c.value("base") == "" {
				return nil, fault.Misuse("name a branch or a commit", "--base is empty")
			}
			r, err := review.Check(c.ctx, ws, review.CheckRequest{Base: c.value("base"), Fix: c.on("fix"), DryRun: c.dryRun()})
			if annotate {
				return review.Annotations{Checked: r}, err
			}
			return r, err
		}),
	}
}
