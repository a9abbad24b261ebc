package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

	"github.com/daybook/daybook/internal/fault"
)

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
