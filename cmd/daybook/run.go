package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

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

// line is a command line, sorted so that flags work wherever they stand.
type line struct {
	command           *command
	flags, args, rest []string
	help, version     bool
}

func parseLine(all []command, args []string) (line, error) {
	var l line
	flags := commonFlags()
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case arg == "--":
			l.rest = args[i+1:]
			l.args, i = append(l.args, l.rest...), len(args)
		case arg == "-h" || arg == "--help" || arg == "help" && l.command == nil:
			l.help = true
		case (arg == "--version" || arg == "version") && l.command == nil:
			l.version = true
		case isFlag(arg, name):
			l.flags = append(l.flags, arg)
			flag := findFlag(flags, name)
			if flag == nil && l.command != nil {
				return l, fault.Misuse(suggest("--", name, flagNames(flags), "daybook help "+l.command.name+" lists the flags"), "%s has no flag %s", l.command.name, strings.SplitN(arg, "=", 2)[0])
			}
			if flag != nil && flag.TakesValue() && !hasValue {
				if i++; i == len(args) {
					return l, fault.Misuse("give its value after it", "%s needs a value", arg)
				}
				l.flags = append(l.flags, args[i])
			}
		case l.command != nil:
			l.args = append(l.args, arg)
		default:
			at := slices.IndexFunc(all, func(c command) bool { return c.name == arg })
			if at < 0 {
				return l, fault.Misuse(suggest("daybook ", arg, commandNames(all), "daybook help lists the commands"), "%q is not a command", arg)
			}
			l.command, flags = &all[at], all[at].allFlags()
		}
	}
	if l.command == nil && !l.help && !l.version && len(args) > 0 {
		return l, fault.Misuse("daybook help lists the commands", "%s needs a command", strings.Join(args, " "))
	}
	l.help = l.help || l.command == nil
	return l, nil
}

// isFlag tells a flag from text that starts with a dash, such as a bullet or "-5 degrees".
func isFlag(arg, name string) bool {
	return len(arg) > 1 && arg[0] == '-' && name != "" && !strings.ContainsAny(name, " \t\n") && (name[0] < '0' || name[0] > '9')
}

func findFlag(flags []cli.Flag, name string) cli.DocGenerationFlag {
	for _, f := range flags {
		if described, ok := f.(cli.DocGenerationFlag); ok && slices.Contains(f.Names(), name) {
			return described
		}
	}
	return nil
}

func flagNames(flags []cli.Flag) []string {
	var names []string
	for _, f := range flags {
		names = append(names, f.Names()[0])
	}
	return names
}

func commandNames(all []command) []string {
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.name
	}
	return names
}

// suggest returns a hint that names the closest of names, if one is close.
func suggest(prefix, typed string, names []string, otherwise string) string {
	best, distance := "", 3
	for _, name := range names {
		if d := smetrics.WagnerFischer(typed[:min(len(typed), 40)], name, 1, 1, 1); d < distance && d < len(name)-1 {
			best, distance = name, d
		}
	}
	if best == "" {
		return otherwise
	}
	return "did you mean " + prefix + best + "?"
}
