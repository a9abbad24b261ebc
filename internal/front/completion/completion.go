// Package completion writes the scripts with which shells complete daybook's
// commands, flags and fixed words. A script never runs daybook.
package completion

import (
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
)

// Program is what there is to complete. Its own flags are those before a command.
type Program struct {
	Flags    []Flag
	Commands []Command
}

// Command is a command, with the words that its first argument can be.
type Command struct {
	Name, Summary string
	Words         []string
	Flags         []Flag
}

// Flag is a flag, with its dashes.
type Flag struct {
	Name, Usage string
	// Value is empty if the flag takes none.
	Value   Placeholder
	Choices []string
}

// Placeholder is what the help calls a flag's value, such as DAY.
type Placeholder string

// The values that are completed from the disk.
const (
	File Placeholder = "FILE"
	Dir  Placeholder = "DIR"
)

// Shell is a shell's name.
type Shell string

// The shells that there is a script for.
const (
	Bash Shell = "bash"
	Zsh  Shell = "zsh"
	Fish Shell = "fish"
)

// Script is a shell's completion script.
type Script struct {
	Shell  Shell  `json:"shell"`
	Script string `json:"script"`
}

// Print implements page.Result.
func (s Script) Print(p *page.Page) { p.Block("", s.Script) }

// For returns the script for a shell.
func For(shell Shell, p Program) (Script, error) {
	var out writer
	switch shell {
	case Bash:
		out.bash(p)
	case Zsh:
		out.zsh(p)
	case Fish:
		out.fish(p)
	default:
		return Script{}, fault.Misuse("it is bash, zsh or fish", "%q is not a shell that daybook completes for", shell)
	}
	return Script{shell, out.String()}, nil
}

type writer struct{ strings.Builder }

func (w *writer) line(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }

// all returns the commands, after a nameless one that stands for the program itself.
func (p Program) all() []Command {
	top := Command{Flags: p.Flags}
	for _, c := range p.Commands {
		top.Words = append(top.Words, c.Name)
	}
	return append([]Command{top}, p.Commands...)
}

// valueFlags returns the names of the flags that take a value, in any command.
func (p Program) valueFlags() []string {
	var names []string
	for _, c := range p.all() {
		for _, f := range c.Flags {
			if f.Value != "" {
				names = append(names, f.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
