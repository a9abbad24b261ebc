package main

import (
	"fmt"
	"strings"
)

// mistake ends a session with a handoff that the clone takes back at its next step. Others
// may have pulled it by then. The oracle is told of no entry, so it finds any that stays.
func (s *simulation) mistake(c *simClone) {
	s.mistakes++
	c.mistaken = s.unique("s")
	summary := s.unique("Blunder ")
	handoff := fmt.Sprintf("### Summary\n%s\n### Decisions\n- %s\n### Open Threads\n- %s\n### Notes\n- %s\n### Next Actions\n- %s\n",
		summary, s.unique("Blunder "), s.unique("Blunder "), s.unique("Blunder "), s.unique("Blunder "))
	args := []string{"end", "--session", c.mistaken}
	if c.branch != "" {
		args = append(args, "--no-push")
	} else {
		s.exchange(c)
	}
	for w := range s.oracles {
		s.oracles[w].summaries = append(s.oracles[w].summaries, summary)
	}
	s.daybook(c, handoff, args...)
	c.dirty = false
}

func (s *simulation) undo(c *simClone) {
	s.daybook(c, "", "undo", "--session", c.mistaken)
	c.mistaken, c.dirty = "", true
}

func (s *simulation) checkMistakesAreGone(c *simClone, w workflow) {
	if s.mistakes == 0 {
		return
	}
	r := s.tick(c, "recall and start")[w]
	if out := mustRun(s.T, r, "", "recall", "blunder", "--all") + mustRun(s.T, r, "", "start", "--offline"); strings.Contains(out, "Blunder") {
		s.Errorf("FAULT, %s: what was undone has come back to %s:\n%s", w, c.name, out)
	}
}
