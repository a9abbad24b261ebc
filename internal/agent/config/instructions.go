package config

import (
	"fmt"
	"slices"
)

// settle plans that Claude Code gets daybook's block once, from a file that
// switches no AGENTS.md off. A project without the block gets it only if wanted.
func (g guides) settle(wanted bool) error {
	// Files are written in the order of opening, so a move that is cut short
	// has written the rule before it removes anything.
	rule, ruleErr := g.p.open(g.at.ruleFile())
	if ruleErr == nil {
		_, _, ruleErr = g.block.find(rule)
	}
	for _, f := range g.inTheWay() {
		if ruleErr != nil {
			g.p.note(fmt.Sprintf("Kept %s, although it switches %s off: %v.", g.name(f.Path), g.atStake(), ruleErr))
			continue
		}
		if err := g.move(f, rule); err != nil {
			return err
		}
	}
	if g.holder() != nil && g.rule() != nil {
		return g.dropRule(rule)
	}
	if wanted {
		return g.add()
	}
	return nil
}

// add gives Claude Code the block, unless it has it. That is in CLAUDE.md where
// this switches no AGENTS.md off that was on, and else in the rule.
func (g guides) add() error {
	if g.holder() != nil || g.rule() != nil {
		return nil
	}
	f, err := g.p.open(g.at.claudeFile())
	if err != nil {
		return err
	}
	if blank(f.New) && len(g.at.agentsFiles()) > 0 {
		return g.addRule()
	}
	f.Shared = true
	return g.block.add(g.p, f)
}

func (g guides) addRule() error {
	rule, err := g.p.open(g.at.ruleFile())
	if err != nil {
		return err
	}
	g.track(rule)
	return g.block.add(g.p, rule)
}

// move removes a CLAUDE.md that holds only the block. A block that has been
// edited goes to the rule byte for byte, in place of one that has not.
func (g guides) move(from, rule *file) error {
	g.p.note(fmt.Sprintf("%s held only daybook's block, and kept Claude Code from loading %s.", g.name(from.Path), g.atStake()))
	if !g.block.uneditedIn(from) && g.block.in(from) != g.block.in(rule) {
		if g.block.uneditedIn(rule) {
			if err := g.block.remove(g.p, rule); err != nil {
				return err
			}
		}
		rule.set(joinParagraphs(rule.New, from.New), g.block.what)
		g.track(rule)
	}
	from.set([]byte{}, "removed")
	g.release(from)
	if holder := g.holder(); holder != nil {
		g.track(holder)
		return nil
	}
	return g.addRule()
}

func joinParagraphs(first, second []byte) []byte {
	if len(first) == 0 {
		return second
	}
	return slices.Concat(first, []byte(lineEnding(string(first))), second)
}

// dropRule takes the block out of the rule, since another file gives it.
func (g guides) dropRule(rule *file) error {
	holder := g.holder()
	if !g.block.uneditedIn(rule) {
		g.p.note(fmt.Sprintf("Claude Code loads daybook's block twice: from %s, and from %s, which has been edited.", g.name(holder.Path), g.name(rule.Path)))
		return nil
	}
	g.p.note(fmt.Sprintf("Claude Code gets daybook's block from %s, so it needs no rule.", g.name(holder.Path)))
	if err := (block{g.block.text, "removed"}).remove(g.p, rule); err != nil {
		return err
	}
	g.release(rule)
	g.track(holder)
	return nil
}

// release lets go of a file that the block has left, and deletes it if it is empty.
func (g guides) release(f *file) {
	if blank(f.New) {
		f.discard()
	}
	f.trace = trace{}
	g.track(f)
}

// track notes a file that loses the block, or that gives it from now on.
func (g guides) track(f *file) {
	f.Shared = true
	if !slices.Contains(g.p.together, f.Path) {
		g.p.together = append(g.p.together, f.Path)
	}
}
