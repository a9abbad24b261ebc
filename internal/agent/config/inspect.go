package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/jsonedit"
	"github.com/daybook/daybook/templates"
)

// Check is one finding about the set-up. A fault has a Fix.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

func pass(name, detail string) Check      { return Check{Name: name, OK: true, Detail: detail} }
func fail(name, detail, fix string) Check { return Check{Name: name, Detail: detail, Fix: fix} }

// Inspect checks how Claude Code is set up for the project. lookPath is
// exec.LookPath. An organisation's managed settings are not read.
func Inspect(at Places, lookPath func(string) (string, error)) []Check {
	binary := fail("binary", "daybook is not on PATH, so no hook or skill can run it", "add the folder that holds daybook to PATH")
	if path, err := lookPath("daybook"); err == nil {
		binary = pass("binary", path)
	}
	settings, unread := at.settings(false)
	plugin := settings.plugin()
	checks := append([]Check{binary}, unread...)
	checks = append(checks, settings.checkEnabled(at.Getenv))
	for _, h := range hooksFor(dialect.Claude, false) {
		checks = append(checks, settings.checkHook(h, plugin))
	}
	for _, s := range templates.Skills() {
		if at.Root != "" {
			checks = append(checks, at.checkSkill(s, plugin))
		}
	}
	if at.Root != "" {
		checks = append(checks, at.guides(new(planner)).check())
	}
	return append(checks, settings.checkRule())
}

func (all layers) checkEnabled(getenv func(string) string) Check {
	const name = "hooks enabled"
	if getenv("DAYBOOK_OFF") == "1" {
		return fail(name, "DAYBOOK_OFF=1 silences every hook", "unset DAYBOOK_OFF")
	}
	for _, f := range slices.Backward(all) {
		if value, _ := jsonedit.Get(f.Old, []string{"disableAllHooks"}); decode[bool](value) {
			return fail(name, "disableAllHooks is set in "+f.Path, "remove that setting")
		} else if value != nil {
			break
		}
	}
	return pass(name, "no setting turns them off")
}

func (all layers) checkHook(h hook, plugin string) Check {
	name := "hook " + string(h.event)
	var files, commands []string
	for _, f := range all {
		found, _ := h.calls(f.Old)
		for _, run := range found {
			files, commands = append(files, f.Path), append(commands, fmt.Sprint(run.Command, run.Args))
		}
	}
	where := strings.Join(slices.Compact(files), " and ")
	switch {
	case where == "" && plugin != "":
		return pass(name, "from the plugin "+plugin)
	case where == "":
		return fail(name, "not installed", "run daybook install")
	case plugin != "":
		return fail(name, "runs twice: from the plugin and from "+where, "run claude plugin disable "+plugin+", or delete the hook from the settings")
	case len(slices.Compact(commands)) > 1: // the client runs equal handlers once
		return fail(name, "runs more than once, by different commands in "+where, "delete all but one of them")
	}
	return pass(name, where)
}

func (at Places) checkSkill(s templates.Skill, plugin string) Check {
	name := "skill " + s.Name
	user, project := at.userLayout(dialect.Claude), at.layout(dialect.Claude, false)
	for _, l := range []layout{user, project} { // a personal skill wins
		switch state := l.skillState(s); {
		case state == present:
			return pass(name, l.skill(s.Name).path)
		case state == foreign && plugin == "":
			return fail(name, "/"+s.Name+" is another skill or command, by way of "+l.skills.path, "rename that one, then run daybook init")
		}
	}
	if plugin != "" {
		return pass(name, "from the plugin, as /daybook:"+s.Name)
	}
	return fail(name, "not installed", "run daybook init")
}

// check reports where Claude Code gets the block from, and what keeps it from
// loading AGENTS.md. That is a fault only where daybook's own file does it.
func (g guides) check() Check {
	const name = "instructions"
	if files := g.inTheWay(); len(files) > 0 {
		detail := fmt.Sprintf("%s holds only daybook's block, and keeps Claude Code from loading %s", g.name(files[0].Path), g.atStake())
		return fail(name, detail, "run daybook init")
	}
	holder, rule := g.holder(), g.rule()
	detail := "no file that Claude Code loads has daybook's block"
	switch {
	case holder != nil && rule != nil:
		detail = fmt.Sprintf("daybook's block is loaded twice: from %s and from %s", g.name(holder.Path), g.name(rule.Path))
		if g.block.uneditedIn(rule) {
			return fail(name, detail, "run daybook init")
		}
		return fail(name, detail, "delete one of the two blocks, and keep your edits")
	case holder != nil:
		detail = "in " + g.name(holder.Path)
	case rule != nil:
		detail = "in " + g.name(rule.Path)
	}
	own := append(g.claudeFiles(), g.withText(inRepo(g.at.Root, "CLAUDE.local.md"))...)
	if agents := g.atStake(); agents != "" && len(own) > 0 {
		detail += fmt.Sprintf("; beside your %s, Claude Code loads %s only if it is imported", g.name(own[0].Path), agents)
	}
	return pass(name, detail)
}

func (all layers) checkRule() Check {
	const name = "allow rule"
	for _, list := range []string{"deny", "ask", "allow"} { // in the client's order
		for _, f := range all {
			for _, rule := range []string{bashRule, "Bash", "Bash(*)"} {
				found, _ := listed{path: []string{"permissions", list}, value: rule}.in(f.Old)
				if found && list == "allow" {
					return pass(name, rule+" in "+f.Path)
				} else if found {
					return fail(name, fmt.Sprintf("%s is under permissions.%s in %s, which beats any allow rule", rule, list, f.Path), "remove it there")
				}
			}
		}
	}
	return fail(name, bashRule+" is not allowed, so /end stops for permission", "run daybook install")
}

// InspectStop returns a fault if the stop hook is installed for another value of
// stop_recall. The client heeds a block only from a hook that it waits for, and
// takes any answer of such a hook as a reason for another turn.
func InspectStop(at Places, stopRecall string) []Check {
	settings, _ := at.settings(false)
	for _, f := range settings {
		found, _ := hook{agent: dialect.Claude, event: dialect.Stop}.calls(f.Old)
		if len(found) > 0 && stopRecall != "off" && found[0].Async == (stopRecall == "block") {
			detail := fmt.Sprintf("stop_recall is %q, and the stop hook in %s has async: %t", stopRecall, f.Path, found[0].Async)
			return []Check{fail("stop hook mode", detail, "run daybook install, with --user if that file is your own")}
		}
	}
	return nil
}
