package transcript

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func project(t *testing.T, env map[string]string) Project {
	home := resolved(t.TempDir())
	return Project{Home: home, Root: filepath.Join(home, "shop"), Getenv: func(name string) string { return env[name] }}
}

func TestEncode(t *testing.T) {
	if got := Encode("/no such/my_app.v2/é😀"); got != "-no-such-my-app-v2----" {
		t.Error(got)
	}
	if got := Encode("/" + strings.Repeat("a", 250)); got != "-"+strings.Repeat("a", 199)+"-feo44x" {
		t.Error(got)
	}
}

func TestFilesAreThisProjectsOnly(t *testing.T) {
	p := project(t, nil)
	if files, err := p.Files(); files != nil || err != nil {
		t.Errorf("before any session: %v, %v", files, err)
	}
	p.Worktrees = []string{filepath.Join(p.Home, "trees", "fix")}
	write(t, filepath.Join(p.Root, "nested", ".git", "HEAD"), "")
	for id, dir := range map[string]string{
		"root": "shop", "sub": "shop/api", "tree": "trees/fix/web", "long": "shop/" + strings.Repeat("d", 220),
		"twin": "shop-api", "longer": "shopping", "nested": "shop/nested/src",
	} {
		dir = filepath.Join(p.Home, dir)
		write(t, filepath.Join(p.projects(), Encode(dir), id+extension), fmt.Sprintf("{}\n{\"cwd\":%q}\n", dir))
	}
	for prefix, want := range map[string][]string{"": {"long", "root", "sub", "tree"}, "t": {"tree"}} {
		files, err := p.Find(prefix)
		var got []string
		for _, f := range files {
			got = append(got, f.Session)
		}
		slices.Sort(got)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", prefix, got, err)
		}
	}
}

func TestAutoMemory(t *testing.T) {
	env := map[string]string{}
	p := project(t, env)
	expect := func(want string, on bool) {
		t.Helper()
		if dir, enabled := p.AutoMemory(); dir != filepath.Join(p.Home, want) || enabled != on {
			t.Errorf("got %s, %t; want %s, %t", dir, enabled, want, on)
		}
	}
	env["CLAUDE_CODE_PROJECT_DIR_NAME"] = "fixed"
	expect(".claude/projects/"+Encode(p.Root)+"/memory", true)
	env["CLAUDE_CONFIG_DIR"] = filepath.Join(p.Home, "config")
	expect("config/projects/fixed/memory", true)
	write(t, filepath.Join(p.Home, "config", "settings.json"), `{"autoMemoryDirectory":"~/mine","autoMemoryEnabled":false}`)
	expect("mine", false)
	write(t, filepath.Join(p.Root, ".claude", "settings.json"), `{"autoMemoryDirectory":"~/.ssh"}`)
	write(t, filepath.Join(p.Root, ".claude", "settings.local.json"), `{"autoMemoryDirectory":"relative","autoMemoryEnabled":true}`)
	expect("mine", true)
	write(t, filepath.Join(p.Root, ".claude", "settings.json"), `{"autoMemoryDirectory":"~/shop/notes"}`)
	env["CLAUDE_CODE_DISABLE_AUTO_MEMORY"] = "1"
	expect("shop/notes", false)
}
