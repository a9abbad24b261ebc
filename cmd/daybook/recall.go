package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/internal/embed"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/input"
	"github.com/daybook/daybook/internal/usecase/recall"
	"github.com/daybook/daybook/internal/workspace"
)

func recallCommand() command {
	return command{
		name: "recall", args: "[QUERY...]", group: memoryGroup, summary: "search all of memory",
		about: "QUERY is a sentence as you would say it. Entries, session logs, your own store and other branches' handoffs are searched, " +
			"by meaning too once daybook model pull has run. With filters alone, the newest come first.",
		example: `daybook recall "why do we validate tokens in the gateway?"`,
		flags: []cli.Flag{
			&cli.IntFlag{Name: "n", Usage: "show at most `N` results", Value: recall.DefaultLimit},
			texts("kind", "only this `KIND`: any that add takes, or task, session, identity, text, commit or transcript; can be repeated"),
			texts("tag", "only results with this `TAG`; can be repeated"),
			text("since", "only results dated `DAY` or later, such as 2026-12-01, monday or 2w"),
			text("as-of", "what was believed at the end of `DAY`"),
			toggle("all", "include closed, superseded and expired entries"),
			toggle("transcripts", "search this project's agent transcripts too"),
			toggle("semantic", "rank by words and meaning together (the default with a model)"),
			toggle("words", "rank by words alone"),
			toggle("vectors", "rank by meaning alone"),
			toggle("personal", "search only your own store"),
			allProjectsFlag(),
		},
		run: inStore(func(c *call, ws *workspace.Workspace) (recall.Recalled, error) {
			req, err := c.recallRequest()
			if err != nil {
				return recall.Recalled{}, err
			}
			if c.on("all-projects") {
				return recall.InAllProjects(c.ctx, ws, req)
			}
			return recall.Recall(c.ctx, ws, req)
		}),
	}
}

func (c *call) recallRequest() (recall.Request, error) {
	req := recall.Request{
		Query: c.words(0), Tags: c.values("tag"), All: c.on("all"), Limit: c.flags.Int("n"), Transcripts: c.on("transcripts"),
		Progress: c.embedding(),
	}
	for _, mode := range []recall.Mode{recall.Both, recall.Words, recall.Meaning} {
		if c.on(string(mode)) {
			req.Mode = mode
		}
	}
	for _, name := range c.values("kind") {
		kind, err := input.Kind(name, recall.Kinds()...)
		req.Kinds = append(req.Kinds, kind)
		if err != nil {
			return req, err
		}
	}
	var sinceErr, asOfErr error
	req.Since, sinceErr = input.Day(c.value("since"), c.env.Now, input.Past)
	req.AsOf, asOfErr = input.Day(c.value("as-of"), c.env.Now, input.Past)
	switch {
	case req.Limit < 1:
		return req, fault.Misuse("give a number from 1 up", "-n %d asks for no results", req.Limit)
	case req.Query+c.value("since")+c.value("as-of") == "" && len(req.Kinds)+len(req.Tags) == 0:
		return req, fault.Misuse("usage: daybook recall QUERY", "recall needs a query or a filter")
	}
	return req, cmp.Or(sinceErr, asOfErr, c.exclusive("semantic", "words", "vectors"), c.exclusive("personal", "all-projects"))
}

func (c *call) embedding() embed.Progress {
	return c.progress("embedding", func(n int64) string { return fmt.Sprint(n) })
}

// progress returns a bar on standard error, or nil if that is not a terminal.
// The bar clears its line when the work is done.
func (c *call) progress(what string, amount func(int64) string) embed.Progress {
	if !writesTerminal(c.err) {
		return nil
	}
	const full, empty, erase = "########################", "------------------------", "\r\x1b[K"
	last := int64(-1)
	return func(done, total int64) {
		if done >= total {
			_, _ = fmt.Fprint(c.err, erase)
			last = -1
		} else if percent := 100 * done / total; percent != last {
			n := int64(len(full)) * done / total
			_, _ = fmt.Fprintf(c.err, "%s%s [%s%s] %s of %s", erase, what, full[:n], empty[n:], amount(done), amount(total))
			last = percent
		}
	}
}
