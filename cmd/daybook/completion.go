package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/front/completion"
	"github.com/daybook/daybook/internal/text/input"
	"github.com/daybook/daybook/internal/text/page"
)

// kindValue is the placeholder of the flags that take a kind of entry.
const kindValue completion.Placeholder = "KIND"

func completionCommand() command {
	return command{
		name: "completion", args: "SHELL", group: setupGroup, summary: "print the completion script for bash, zsh or fish",
		about:   "Load it from your shell's start-up file: as in the example for bash, and for zsh after compinit. In fish, pipe it to source.",
		example: `eval "$(daybook completion bash)"`, words: []string{"bash", "zsh", "fish"},
		run: func(c *call) (page.Result, error) {
			return completion.For(completion.Shell(c.args[0]), completions())
		},
	}
}

// completions describes the program, and then each command, for the shells.
func completions() completion.Program {
	all := commands()
	helpFlag, versionFlag := toggle("help", "print the help"), toggle("version", "print the version")
	p := completion.Program{Flags: completedFlags(append(commonFlags(), helpFlag, versionFlag))}
	for _, cmd := range all {
		flags := completedFlags(append(cmd.allFlags(), helpFlag))
		p.Commands = append(p.Commands, completion.Command{Name: cmd.name, Summary: cmd.summary, Words: cmd.words, Flags: flags})
	}
	p.Commands = append(p.Commands, completion.Command{Name: "help", Summary: "print a command's help", Words: commandNames(all)})
	return p
}

func completedFlags(flags []cli.Flag) []completion.Flag {
	var all []completion.Flag
	for _, f := range flags {
		typed, usage := describeFlag(f)
		name, value, _ := strings.Cut(typed, " ")
		flag := completion.Flag{Name: name, Usage: usage, Value: completion.Placeholder(value)}
		if flag.Value == kindValue {
			flag.Choices = input.KindNames(entry.Writable())
		} else if flag.Value != "" {
			flag.Choices = choicesIn(usage)
		}
		all = append(all, flag)
	}
	return all
}

// choicesIn returns the values of a flag whose usage ends in a list of them:
// "a, b or c". A list that ends in a number, such as "friday or 3d", gives
// examples and not choices.
func choicesIn(usage string) []string {
	words := strings.Fields(strings.ReplaceAll(usage, " (the default)", ""))
	n := len(words)
	if n < 3 || words[n-2] != "or" || strings.ContainsAny(words[n-1], "0123456789") {
		return nil
	}
	values := []string{words[n-3], words[n-1]}
	for i := n - 4; i >= 0 && strings.HasSuffix(words[i], ","); i-- {
		values = slices.Insert(values, 0, strings.TrimSuffix(words[i], ","))
	}
	return values
}
