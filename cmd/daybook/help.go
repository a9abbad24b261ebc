package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"
)

// help returns the help for a command, or for the program if cmd is nil.
func help(cmd *command) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }
	flags := commonFlags()
	if cmd == nil {
		say("daybook gives a coding agent a memory across sessions, as markdown in your repository.")
		group := ""
		for _, c := range commands() {
			if c.group != group {
				group = c.group
				say("\n%s:", group)
			}
			say("  %-13s %s", c.name, c.summary)
		}
	} else {
		say("usage: %s\n\n%s", cmd.usage(), wrap(cmd.description(), 88))
		flags = cmd.allFlags()
	}
	say("\nFlags:")
	for _, f := range flags {
		name, usage := describeFlag(f)
		say("  %s\t%s", name, usage)
	}
	if cmd == nil {
		say("\nBegin with daybook init, or see it work with daybook demo. More: daybook help COMMAND")
	} else {
		say("\nExample:\n  %s", strings.ReplaceAll(cmd.example, "\n", "\n  "))
	}
	_ = w.Flush() // a strings.Builder does not fail
	return out.String()
}

func (cmd command) description() string {
	return strings.TrimSpace(strings.ToUpper(cmd.summary[:1]) + cmd.summary[1:] + ". " + cmd.about)
}

// describeFlag returns "--due DAY" and what it does.
func describeFlag(f cli.Flag) (name, usage string) {
	if name = "--" + f.Names()[0]; len(name) == 3 {
		name = name[1:]
	}
	if described, ok := f.(cli.DocGenerationFlag); ok {
		usage = described.GetUsage()
	}
	if parts := strings.Split(usage, "`"); len(parts) > 2 {
		name += " " + parts[1]
	}
	return name, strings.ReplaceAll(usage, "`", "")
}

func wrap(text string, width int) string {
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		if column > 0 && column+1+len(word) > width {
			out.WriteByte('\n')
			column = 0
		} else if column > 0 {
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}
