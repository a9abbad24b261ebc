package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/daybook/daybook/templates"
)

// AgentsFile is the name of the instructions that many agents share.
const AgentsFile = "AGENTS.md"

// guides are the files from which Claude Code takes a project's instructions.
// It loads no AGENTS.md, in any folder, while a CLAUDE.md holds any text. It
// always loads a rule. A file that cannot be read counts as absent here.
type guides struct {
	at    Places
	p     *planner
	block block
}

func (at Places) guides(p *planner) guides { return guides{at, p, instructions()} }

func instructions() block { return block{templates.Instructions(), "instructions"} }

func (at Places) claudeFile() location { return inRepo(at.Root, "CLAUDE.md") }

func (at Places) ruleFile() location { return inRepo(at.Root, ".claude", "rules", "daybook.md") }

// bothPlaces returns the two places in a folder where Claude Code looks for a name.
func bothPlaces(dir, name string) []location {
	return []location{inRepo(dir, name), inRepo(dir, ".claude", name)}
}

// withText returns those of the files that will hold any text, once the plan is applied.
func (g guides) withText(locations ...location) []*file {
	var files []*file
	for _, l := range locations {
		if f, err := g.p.open(l); err == nil && !blank(f.New) {
			files = append(files, f)
		}
	}
	return files
}

func (g guides) claudeFiles() []*file { return g.withText(bothPlaces(g.at.Root, "CLAUDE.md")...) }

// holder returns the file, other than the rule, from which the whole team's
// Claude Code gets the block, or nil.
func (g guides) holder() *file {
	loaded := g.claudeFiles()
	if len(loaded) == 0 {
		loaded = g.withText(bothPlaces(g.at.Root, AgentsFile)...)
	}
	rule := g.rule()
	for _, f := range loaded {
		if f != rule && g.block.in(f) != "" {
			return f
		}
	}
	return nil
}

// rule returns the rule file if it holds the block, or nil.
func (g guides) rule() *file {
	if files := g.withText(g.at.ruleFile()); len(files) > 0 && g.block.in(files[0]) != "" {
		return files[0]
	}
	return nil
}

// agentsFiles returns each AGENTS.md that a CLAUDE.md at the root switches off:
// those beside it, below it and above it.
func (at Places) agentsFiles() []location {
	all := bothPlaces(at.Root, AgentsFile)
	for _, name := range at.AgentsFiles {
		all = append(all, inRepo(at.Root, filepath.FromSlash(name)))
	}
	for dir := at.Root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		all = append(all, bothPlaces(dir, AgentsFile)...)
	}
	return slices.DeleteFunc(all, func(l location) bool {
		info, err := os.Stat(l.path)
		return err != nil || info.IsDir()
	})
}

// atStake returns the name of an AGENTS.md of which something is lost when it is
// switched off, or "". Nothing is lost of one that holds only daybook's block, or
// that is CLAUDE.md under another name.
func (g guides) atStake() string {
	for _, l := range g.at.agentsFiles() {
		f, err := g.p.open(l)
		if err != nil || !g.block.fills(f) && !slices.Contains(g.claudeFiles(), f) {
			return g.name(l.path)
		}
	}
	return ""
}

// inTheWay returns each CLAUDE.md that switches an AGENTS.md off, and holds
// nothing but daybook's block.
func (g guides) inTheWay() []*file {
	files := slices.DeleteFunc(g.claudeFiles(), func(f *file) bool { return !g.block.fills(f) || g.linkedTo(f) })
	if len(files) == 0 || g.atStake() == "" {
		return nil
	}
	return files
}

// linkedTo reports whether some agent's instructions are a symlink to the file.
func (g guides) linkedTo(f *file) bool {
	for _, name := range []string{"CLAUDE.md", AgentsFile, "GEMINI.md"} {
		for _, l := range bothPlaces(g.at.Root, name) {
			_, err := os.Readlink(l.path)
			if target, _ := l.resolve(); err == nil && target == f.Path {
				return true
			}
		}
	}
	return false
}

// name returns a path as the user knows it: from the root, if it is in the project.
func (g guides) name(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, g.at.Root+string(filepath.Separator)))
}
