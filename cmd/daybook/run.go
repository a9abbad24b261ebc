package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
)

// run carries out a command line and returns the exit code.
func run(ctx context.Context, p process, args []string) int {
	result, err := dispatch(ctx, p, args)
	if failing, ok := result.(page.Failing); err == nil && ok && failing.NeedsPerson() {
		return fault.NeedsYou
	}
	if err == nil {
		return 0
	}
	hint, code := fault.Explain(err)
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	var out page.Page
	message, _ := secret.Redact(err.Error())
	if out.Linef("daybook: %s", message); hint != "" {
		out.Block("", "hint: "+hint)
	}
	_, _ = io.WriteString(p.err, out.String())
	return code
}

func dispatch(ctx context.Context, p process, args []string) (result page.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New("this is a bug in daybook; please report it with these lines:\n"+string(debug.Stack()), "internal error: %v", cause)
		}
	}()
	line, err := parseLine(commands(), args)
	switch {
	case err != nil:
		return nil, err
	case line.version:
		_, err = fmt.Fprintln(p.out, "daybook", version())
		return nil, err
	case line.help:
		_, err = io.WriteString(p.out, help(line.command))
		return nil, err
	}
	cmd := line.command
	if err := cmd.checkArgs(line.args); err != nil {
		return nil, err
	}
	app := &cli.App{
		Name: "daybook " + cmd.name, Flags: cmd.allFlags(), HideHelp: true, DisableSliceFlagSeparator: true,
		Writer: io.Discard, ErrWriter: io.Discard, ExitErrHandler: func(*cli.Context, error) {},
		OnUsageError: func(_ *cli.Context, err error, _ bool) error {
			return fault.Misuse("daybook help "+cmd.name+" lists the flags", "%w", err)
		},
		Action: func(flags *cli.Context) (err error) {
			c := &call{process: p, ctx: ctx, command: cmd, flags: flags, args: line.args, rest: line.rest}
			if c.env, err = c.environment(); err != nil {
				return err
			}
			if result, err = cmd.run(c); err != nil || result == nil {
				return err
			}
			return c.print(result)
		},
	}
	err = app.RunContext(ctx, append([]string{"daybook"}, line.flags...))
	return result, err
}

func (c *call) environment() (store.Env, error) {
	env, err := store.NewEnv(c.dir, c.vars)
	env.Dir = env.Abs(c.value("C"))
	// A client that does not expand a skill's placeholder passes it as it is.
	if id := c.value("session"); id != "" && !strings.HasPrefix(id, "${") {
		env.Session = id
	}
	return env, err
}

func (c *call) print(result page.Result) error {
	if c.on("json") {
		out := json.NewEncoder(c.out)
		out.SetEscapeHTML(false)
		out.SetIndent("", "  ")
		return out.Encode(result)
	}
	out := page.Page{Colour: writesTerminal(c.out) && c.env.Getenv("NO_COLOR") == "" && c.env.Getenv("TERM") != "dumb"}
	result.Print(&out)
	_, err := io.WriteString(c.out, out.String())
	return err
}
