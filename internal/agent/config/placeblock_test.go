package config

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/daybook/daybook/templates"
)

const (
	claudeMD = "repo/CLAUDE.md"
	agentsMD = "repo/AGENTS.md"
	ruleMD   = "repo/.claude/rules/daybook.md"
)

// instructionFiles leaves out the skills and the settings.
func (w *world) instructionFiles() tree {
	files := w.files()
	maps.DeleteFunc(files, func(name, _ string) bool { return name == localFile || strings.HasSuffix(name, "SKILL.md") })
	return files
}

func TestWhereTheBlockGoes(t *testing.T) {
	const own, inner = "ours\n", "repo/.claude/CLAUDE.md"
	plain := templates.Instructions() + "\n"
	crlf := "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n")
	edited, other := strings.Replace(crlf, "## Memory", "## Ours", 1), strings.Replace(plain, "## Memory", "## Other", 1)
	for name, c := range map[string]struct {
		before, written tree
		removed         string
		// fault and faultAfter say whether the check fails before and after the install.
		fault, faultAfter bool
	}{
		"nothing":              {written: tree{claudeMD: plain}},
		"AGENTS.md":            {before: tree{agentsMD: own}, written: tree{ruleMD: plain}},
		"empty AGENTS.md":      {before: tree{agentsMD: ""}, written: tree{ruleMD: plain}},
		"in .claude":           {before: tree{"repo/.claude/AGENTS.md": own}, written: tree{ruleMD: plain}},
		"above":                {before: tree{"AGENTS.md": own}, written: tree{ruleMD: plain}},
		"blank CLAUDE.md":      {before: tree{agentsMD: own, claudeMD: "\n"}, written: tree{ruleMD: plain}},
		"own CLAUDE.md":        {before: tree{agentsMD: own, claudeMD: own}, written: tree{claudeMD: own + "\n" + plain}},
		"own inner CLAUDE.md":  {before: tree{agentsMD: plain, inner: own}, written: tree{ruleMD: plain}},
		"own CLAUDE.local.md":  {before: tree{agentsMD: own, "repo/CLAUDE.local.md": own}, written: tree{ruleMD: plain}},
		"own rule":             {before: tree{agentsMD: own, ruleMD: own}, written: tree{ruleMD: own + "\n" + plain}},
		"block in AGENTS.md":   {before: tree{agentsMD: own + plain}},
		"only blocks":          {before: tree{agentsMD: plain, claudeMD: plain}},
		"rule, then CLAUDE.md": {before: tree{ruleMD: plain, claudeMD: own}},
		"text above the block": {before: tree{agentsMD: own, claudeMD: own + plain}},
		"text below the block": {before: tree{agentsMD: own, claudeMD: plain + own}},

		"in the way":        {before: tree{agentsMD: own, claudeMD: plain}, written: tree{ruleMD: plain}, removed: claudeMD, fault: true},
		"inner, in the way": {before: tree{agentsMD: own, inner: plain}, written: tree{ruleMD: plain}, removed: inner, fault: true},
		"CRLF":              {before: tree{agentsMD: own, claudeMD: crlf}, written: tree{ruleMD: plain}, removed: claudeMD, fault: true},
		"edited":            {before: tree{agentsMD: own, claudeMD: edited}, written: tree{ruleMD: edited}, removed: claudeMD, fault: true},
		"edited, and rule":  {before: tree{agentsMD: own, claudeMD: edited, ruleMD: plain}, written: tree{ruleMD: edited}, removed: claudeMD, fault: true},
		"both edited": {
			before:  tree{agentsMD: own, claudeMD: edited, ruleMD: other},
			written: tree{ruleMD: other + "\n" + edited}, removed: claudeMD, fault: true,
		},
		"cut short":         {before: tree{agentsMD: own, claudeMD: edited, ruleMD: edited}, removed: claudeMD, fault: true},
		"AGENTS.md has one": {before: tree{agentsMD: own + plain, claudeMD: plain}, removed: claudeMD, fault: true},
		"twice":             {before: tree{agentsMD: own + plain, ruleMD: plain}, removed: ruleMD, fault: true},
		"twice, and edited": {before: tree{agentsMD: own + plain, ruleMD: edited}, fault: true, faultAfter: true},
		"broken rule":       {before: tree{agentsMD: own, claudeMD: plain, ruleMD: templates.BlockBegin}, fault: true, faultAfter: true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.before)
			if check := w.claudeInstructions(new(planner)).check(); check.OK == c.fault {
				t.Errorf("before: %+v", check)
			}
			w.install(Options{Skills: true})
			want := tree{}
			maps.Copy(want, c.before)
			maps.Copy(want, c.written)
			delete(want, c.removed)
			if got := w.instructionFiles(); !maps.Equal(got, want) {
				t.Errorf("got %q\nwant %q", got, want)
			}
			if check := w.claudeInstructions(new(planner)).check(); check.OK == c.faultAfter {
				t.Errorf("after: %+v", check)
			}
			if again := w.install(Options{Skills: true}); len(again.Changes) > 0 {
				t.Errorf("changed again: %s", again.Changes[0].Path)
			}
		})
	}
}

func TestMoveWritesBeforeItRemoves(t *testing.T) {
	w := newWorld(t, tree{agentsMD: "ours\n", claudeMD: templates.Instructions()})
	changes := w.install(Options{}).Changes
	if len(changes) != 3 || filepath.Base(changes[1].Path) != "daybook.md" || !changes[2].Remove {
		t.Errorf("%d changes, or the wrong order", len(changes))
	}
}

func TestLinkedClaudeFileStays(t *testing.T) {
	for _, link := range []string{"AGENTS.md", "GEMINI.md"} {
		files := tree{"repo/.claude/AGENTS.md": "ours\n", claudeMD: templates.Instructions()}
		w := newWorld(t, files)
		if err := os.Symlink("CLAUDE.md", filepath.Join(w.Root, link)); err != nil {
			t.Skip(err)
		}
		w.install(Options{Skills: true})
		if got := w.instructionFiles(); !maps.Equal(got, files) {
			t.Errorf("%s: got %q", link, got)
		}
	}
}
