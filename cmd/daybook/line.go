package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

	"github.com/daybook/daybook/internal/text/fault"
)

const commandsHint = "daybook help lists the commands"

func (cmd command) flagsHint() string { return "daybook help " + cmd.name + " lists the flags" }

// commandLine is a command line with its flags set apart from its arguments,
// so that a flag works wherever it stands.
type commandLine struct {
	// command is nil if the line names none.
	command *command
	// flags holds the flags and their values, as they were typed.
	flags []string
	args  []string
	// rest holds the arguments after "--". They are in args too.
	rest          []string
	help, version bool
}

func parseLine(all []command, words []string) (commandLine, error) {
	var line commandLine
	for remaining := words; len(remaining) > 0; {
		used, err := line.take(all, remaining)
		if err != nil {
			return line, err
		}
		remaining = remaining[used:]
	}
	if len(words) > 0 && !line.asksForSomething() {
		return line, fault.Misuse(commandsHint, "%s needs a command", strings.Join(words, " "))
	}
	return line, nil
}

func (l *commandLine) asksForSomething() bool { return l.command != nil || l.help || l.version }

// take adds the first of words to the line, with any that belong to it, and
// returns how many it used.
func (l *commandLine) take(all []command, words []string) (used int, err error) {
	word, beforeCommand := words[0], l.command == nil
	switch {
	case word == "--":
		l.rest = words[1:]
		l.args = append(l.args, l.rest...)
		return len(words), nil
	case word == "-h", word == "--help", beforeCommand && word == "help":
		l.help = true
	case beforeCommand && (word == "--version" || word == "version"):
		l.version = true
	case isFlag(word):
		return l.takeFlag(words)
	case beforeCommand:
		l.command, err = findCommand(all, word)
	default:
		l.args = append(l.args, word)
	}
	return 1, err
}

// takeFlag adds a flag, and its value if that is the next word. Before the
// command only the common flags are known, and any other is left for urfave/cli
// to judge once the command is.
func (l *commandLine) takeFlag(words []string) (used int, err error) {
	known := commonFlags()
	if l.command != nil {
		known = l.command.allFlags()
	}
	typed, _, hasValue := strings.Cut(words[0], "=")
	flag := findFlag(known, flagName(typed))
	if flag == nil && l.command != nil {
		hint := suggest("--", flagName(typed), flagNames(known), l.command.flagsHint())
		return 0, fault.Misuse(hint, "%s has no flag %s", l.command.name, typed)
	}
	used = 1
	if flag != nil && flag.TakesValue() && !hasValue {
		used = 2
	}
	if used > len(words) {
		return 0, fault.Misuse("give its value after it", "%s needs a value", typed)
	}
	l.flags = append(l.flags, words[:used]...)
	return used, nil
}

// flagName returns "due" for "--due" and for "--due=friday".
func flagName(word string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	return name
}

// isFlag tells a flag from text that starts with a dash, such as a bullet or "-5 degrees".
func isFlag(word string) bool {
	name := flagName(word)
	if !strings.HasPrefix(word, "-") || name == "" {
		return false
	}
	isNumber := '0' <= name[0] && name[0] <= '9'
	return !isNumber && !strings.ContainsAny(name, " \t\n")
}

func findCommand(all []command, name string) (*command, error) {
	i := slices.IndexFunc(all, func(c command) bool { return c.name == name })
	if i < 0 {
		return nil, fault.Misuse(suggest("daybook ", name, commandNames(all), commandsHint), "%q is not a command", name)
	}
	return &all[i], nil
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

// suggest returns a hint that names the closest of names, after prefix, or
// otherwise if none is close. Close is at most two edits away, and so few that
// at least two letters of the name were typed.
func suggest(prefix, typed string, names []string, otherwise string) string {
	typed = typed[:min(len(typed), 40)] // far longer than any name
	best, fewest := "", 3
	for _, name := range names {
		edits := smetrics.WagnerFischer(typed, name, 1, 1, 1)
		if edits < fewest && edits <= len(name)-2 {
			best, fewest = name, edits
		}
	}
	if best == "" {
		return otherwise
	}
	return "did you mean " + prefix + best + "?"
}
