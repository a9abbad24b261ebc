package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/input"
	"github.com/daybook/daybook/internal/usecase/session"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

const aboutRef = "REF is an id, or whole words that match one entry."

func personalFlag() cli.Flag {
	return toggle("personal", "use your own store, which all your projects share")
}
func kindFlag() cli.Flag { return text("kind", "look only among entries of this `KIND`") }

func fieldFlags() []cli.Flag {
	return []cli.Flag{
		text("why", "the `REASON`"),
		text("rejected", "the `ALTERNATIVES` that lost"),
		text("next", "the next `ACTION`"),
		texts("path", "give it to an agent that works on the files of this `GLOB`; can be repeated"),
		text("when", "the `OCCASION` on which it matters, in the words that a prompt would use"),
		texts("tag", "add a `TAG`; can be repeated"),
		text("due", "the deadline: a `DAY` such as 2026-12-28, friday or 3d"),
		text("expires", "the last `DAY` on which it holds"),
		toggle("pin", "keep it in every briefing"),
	}
}

func (c *call) fields() session.Fields {
	f := session.Fields{
		Why: c.given("why"), Rejected: c.given("rejected"), Next: c.given("next"), Due: c.given("due"), Expires: c.given("expires"),
		Tags: c.values("tag"), Untag: c.values("untag"), Paths: c.values("path"), When: c.given("when"),
	}
	if c.flags.IsSet("pin") || c.on("unpin") {
		f.Pinned = new(c.on("pin"))
	}
	return f
}

func addCommand() command {
	return command{
		name: "add", args: "KIND TEXT...", group: memoryGroup, summary: "add one entry", words: input.KindNames(entry.Writable()),
		about:   "KIND is priority, thread, decision, blocker, weekly, note, skip or assumption. Adding an entry again renews it, or reopens it.",
		example: `daybook add decision "Validate tokens in the gateway" --why "one place to rotate keys"`,
		flags: append(fieldFlags(), texts("supersedes", "replace the entry `REF`; can be repeated"),
			toggle("adr", "write a decision as the next record in the project's ADR folder"), personalFlag()),
		writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (report.Written, error) {
			kind, err := input.Kind(c.args[0], entry.Writable()...)
			if err != nil {
				return report.Written{}, err
			}
			req := session.AddRequest{Kind: kind, Fields: c.fields(), Supersedes: c.values("supersedes"), ADR: c.on("adr"), DryRun: c.dryRun()}
			req.Text = new(c.words(1))
			return session.Add(c.ctx, ws, req)
		}),
	}
}

func listCommand() command {
	return command{
		name: "list", args: "[KIND]", group: memoryGroup, summary: "list open entries with their ids", words: input.KindNames(session.ListKinds()),
		about:   "KIND is any that add takes, or task, or proposal. Content that was not understood is listed as unread.",
		example: "daybook list thread --tag auth",
		flags: []cli.Flag{
			toggle("all", "include closed, superseded and expired entries"),
			text("status", "list the entries whose `STATUS` is open, closed or all"),
			texts("tag", "only entries with this `TAG`; can be repeated"),
			text("as-of", "what was believed at the end of `DAY`"),
			personalFlag(),
		},
		run: inStore(func(c *call, ws *workspace.Workspace) (l session.Listing, err error) {
			req := session.ListRequest{Tags: c.values("tag")}
			req.State, err = c.listedState()
			if err != nil {
				return l, err
			}
			if len(c.args) > 0 {
				req.Kind, err = input.Kind(c.args[0], session.ListKinds()...)
				if err != nil {
					return l, err
				}
			}
			req.AsOf, err = input.Day(c.value("as-of"), ws.Now, input.Past)
			if err != nil {
				return l, err
			}
			return session.List(c.ctx, ws, req)
		}),
	}
}

// listedState returns the state that --status or --all asks for, which is "" for both.
func (c *call) listedState() (report.State, error) {
	if c.on("all") && !c.flags.IsSet("status") {
		return "", nil
	}
	switch state := cmp.Or(report.State(c.value("status")), report.Open); state {
	case report.Open, report.Closed:
		return state, nil
	case "all":
		return "", nil
	default:
		return "", fault.Misuse("it is open, closed or all", "%q is not a status", state)
	}
}

func (c *call) target(ref string) (t workspace.Target, err error) {
	t.Ref = ref
	if c.value("kind") != "" {
		t.Kind, err = input.Kind(c.value("kind"), entry.Writable()...)
	}
	return t, err
}

func editCommand() command {
	return command{
		name: "edit", args: "REF [TEXT...]", group: memoryGroup, summary: "change an entry",
		about: aboutRef + " An empty value clears a field. A decision is not rewritten: a new one supersedes it. " +
			"Editing one of two versions that a merge kept, even with no change, retires the other.",
		example: `daybook edit a3f1 --next "run the login suite on the emulator" --due monday`,
		flags: append(append([]cli.Flag{text("text", "the new `TEXT`")}, fieldFlags()...),
			texts("untag", "remove a `TAG`; can be repeated"), toggle("unpin", "stop keeping it in every briefing"), kindFlag(), personalFlag()),
		writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (report.Written, error) {
			target, err := c.target(c.args[0])
			if err := cmp.Or(err, c.exclusive("pin", "unpin")); err != nil {
				return report.Written{}, err
			}
			req := session.EditRequest{Target: target, Fields: c.fields(), DryRun: c.dryRun()}
			req.Text = c.given("text")
			if len(c.args) > 1 && req.Text != nil {
				return report.Written{}, fault.Misuse("put quotes around a REF of several words", "there is both a text and --text")
			} else if len(c.args) > 1 {
				req.Text = new(c.words(1))
			}
			return session.Edit(c.ctx, ws, req)
		}),
	}
}

func closeCommand() command {
	return command{
		name: "close", args: "REF...", group: memoryGroup, summary: "finish or retire an entry",
		about:   aboutRef + " The entry keeps its dates, and list --all still finds it.",
		example: `daybook close "refresh flow"`,
		flags: []cli.Flag{
			text("why", "the `REASON`"), text("by", "record that the entry `NEW` replaces it"), toggle("forget", "delete the entry instead"), kindFlag(), personalFlag(),
		},
		writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (report.Written, error) {
			target, err := c.target(c.words(0))
			if err != nil {
				return report.Written{}, err
			}
			return session.Close(c.ctx, ws, session.CloseRequest{Target: target, Why: c.value("why"), By: c.value("by"), Forget: c.on("forget"), DryRun: c.dryRun()})
		}),
	}
}

func reopenCommand() command {
	return command{
		name: "reopen", args: "REF...", group: memoryGroup, summary: "open a closed entry again",
		about:   aboutRef + " A decision is no longer superseded, and an entry that had expired holds again.",
		example: `daybook reopen "refresh flow"`, flags: []cli.Flag{kindFlag(), personalFlag()}, writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (report.Written, error) {
			target, err := c.target(c.words(0))
			if err != nil {
				return report.Written{}, err
			}
			return session.Reopen(c.ctx, ws, target, c.dryRun())
		}),
	}
}

func undoCommand() command {
	return command{
		name: "undo", args: "[ID]", group: memoryGroup, summary: "take back this session's last write, or a handoff",
		about: "It is a new change, which the next end or sync commits, so it also works after a push. A withdrawn handoff stays in the log, marked, " +
			"and leaves the briefing and recall. An entry that has been changed since stays. Repeating it takes back nothing more.",
		example: "daybook undo", flags: []cli.Flag{personalFlag()}, writes: true,
		run: inStore(func(c *call, ws *workspace.Workspace) (session.Undone, error) {
			return session.Undo(c.ctx, ws, c.words(0), c.dryRun())
		}),
	}
}
