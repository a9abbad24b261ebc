package config

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/jsonedit"
)

// Uninstall plans the removal of all that Install can add, in the project or
// for the user. Edited skills stay, as does what another agent still uses.
func Uninstall(at Places, opts Options, receipt Receipt) (Plan, error) {
	p := &planner{receipt: receipt}
	keepsBlock := opts.bearsOnClaudesBlock() && at.claudeKeepsBlock(opts.Agent)
	var going []placed
	var inUse []string
	for _, agent := range dialect.Agents() {
		parts := at.everyPart(agent, opts.User)
		if opts.Agent == "" || opts.Agent == agent {
			going = append(going, parts...)
		} else if at.hooked(agent, opts.User) {
			for _, it := range parts {
				path, _ := it.resolve()
				inUse = append(inUse, path)
			}
		}
	}
	for _, it := range slices.Backward(going) {
		f, err := p.open(it.location)
		if err != nil {
			p.note(fmt.Sprintf("Not looked at: %v.", err))
			continue
		}
		if slices.Contains(inUse, f.Path) || !bytes.Contains(f.Old, []byte("daybook")) {
			continue
		}
		if err := it.remove(p, f); err != nil {
			return Plan{}, unparsed(f, err)
		}
		f.Shared = it.shared()
	}
	for _, f := range p.files {
		if f.changed() && !f.Remove && jsonedit.Empty(f.New) {
			f.discard()
		}
		if f.changed() {
			f.trace = trace{}
		}
	}
	if keepsBlock {
		if err := at.guides(p).add(); err != nil {
			p.note(fmt.Sprintf("Claude Code is left without daybook's block: %v.", err))
		}
	}
	return p.plan(), nil
}

// claudeKeepsBlock reports whether Claude Code stays set up when an agent goes,
// and has its block from a file that may go with that agent.
func (at Places) claudeKeepsBlock(going dialect.Agent) bool {
	if going == "" || going == dialect.Claude {
		return false
	}
	return at.hasSkills() && at.guides(new(planner)).holder() != nil
}
