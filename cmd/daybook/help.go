package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"
)

// programHelp lists the commands, by group.
func programHelp() string {
	var out strings.Builder
	out.WriteString("daybook gives a coding agent a memory across sessions, as markdown in your repository.\n")
	group := ""
	for _, cmd := range commands() {
		if cmd.group != group {
			group = cmd.group
			fmt.Fprintf(&out, "\n%s:\n", group)
		}
		fmt.Fprintf(&out, "  %-13s %s\n", cmd.name, cmd.summary)
	}
	fmt.Fprintf(&out, "\nFlags:\n%s", flagTable(commonFlags()))
	out.WriteString("\nBegin with daybook init, or see it work with daybook demo. More: daybook help COMMAND\n")
	return out.String()
}

func (cmd command) help() string {
	example := strings.ReplaceAll(cmd.example, "\n", "\n  ")
	return fmt.Sprintf("usage: %s\n\n%s\n\nFlags:\n%s\nExample:\n  %s\n", cmd.usage(), wrap(cmd.description(), 88), flagTable(cmd.allFlags()), example)
}

func flagTable(flags []cli.Flag) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, f := range flags {
		name, usage := describeFlag(f)
		_, _ = fmt.Fprintf(table, "  %s\t%s\n", name, usage)
	}
	_ = table.Flush() // a strings.Builder does not fail
	return out.String()
}

func (cmd command) description() string {
	return strings.TrimSpace(strings.ToUpper(cmd.summary[:1]) + cmd.summary[1:] + ". " + cmd.about)
}

// describeFlag returns a flag as it is typed, such as "--due DAY" or "-C DIR", and what it does.
func describeFlag(f cli.Flag) (name, usage string) {
	name = "-" + f.Names()[0]
	if len(f.Names()[0]) > 1 {
		name = "-" + name
	}
	if described, ok := f.(cli.DocGenerationFlag); ok {
		usage = described.GetUsage()
	}
	if parts := strings.Split(usage, "`"); len(parts) > 2 {
		name += " " + parts[1]
	}
	return name, strings.ReplaceAll(usage, "`", "")
}

// wrap breaks text at spaces, into lines of at most width bytes.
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
