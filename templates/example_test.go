package templates_test

import (
	"fmt"
	"path"
	"strings"

	"github.com/daybook/daybook/templates"
)

func ExampleStarter() {
	for line := range strings.Lines(string(templates.Starter("blockers"))) {
		if strings.HasPrefix(line, "## ") {
			fmt.Println(strings.TrimSpace(line))
		}
	}
	// Output:
	// ## Active
	// ## Recently Unblocked
}

// Each skill's Text goes into a file of its own.
func ExampleSkills() {
	for _, skill := range templates.Skills() {
		fmt.Println(path.Join(".claude/skills", skill.Name, "SKILL.md"))
	}
	// Output:
	// .claude/skills/start/SKILL.md
	// .claude/skills/update/SKILL.md
	// .claude/skills/end/SKILL.md
	// .claude/skills/today/SKILL.md
}
