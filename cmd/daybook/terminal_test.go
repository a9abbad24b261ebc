//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestTerminal runs the scripts in testdata/terminal, which type into a real
// terminal: a tmux server on a socket of the script's own.
func TestTerminal(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a terminal")
	}
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/terminal", Setup: func(env *testscript.Env) error {
			env.Values[scriptT{}] = env.T()
			return setUpScript(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"git": runGit, "at": setClock, "tools": linkTools, "terminal": openTerminal, "keys": sendKeys, "screen": awaitScreen,
		},
	})
}

// scriptT is the key under which a script finds its test.
type scriptT struct{}

// tools NAMES leaves on PATH only $WORK/bin, with links to these programs. The
// script is skipped without one of them, unless DAYBOOK_TEST_TERMINAL is set.
func linkTools(ts *testscript.TestScript, _ bool, names []string) {
	bin := filepath.Join(ts.Getenv("WORK"), "bin")
	ts.Check(os.MkdirAll(bin, 0o777))
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err != nil && os.Getenv("DAYBOOK_TEST_TERMINAL") == "" {
			ts.Value(scriptT{}).(testscript.T).Skip(name + " is not installed; .ci/checks/terminal installs it")
		}
		ts.Check(err)
		ts.Check(os.Symlink(path, filepath.Join(bin, name)))
	}
	ts.Setenv("PATH", bin)
}

// terminal PROGRAM ARGS starts a program in the terminal. Any tmux that it runs
// has another private socket.
func openTerminal(ts *testscript.TestScript, _ bool, args []string) {
	sockets, err := os.MkdirTemp("/tmp", "tmux") // a socket's path must be short
	ts.Check(err)
	ts.Setenv("TMUX_TMPDIR", sockets)
	ts.Setenv("LC_ALL", "C.UTF-8")
	tmux := filepath.Join(ts.Getenv("PATH"), "tmux")
	ts.Defer(func() {
		for _, name := range []string{"terminal", "default"} {
			_ = exec.Command(tmux, "-S", filepath.Join(sockets, fmt.Sprint("tmux-", os.Getuid()), name), "kill-server").Run() // it may never have started
		}
		_ = os.RemoveAll(sockets)
	})
	ts.Check(ts.Exec("tmux", append([]string{"-L", "terminal", "-f", os.DevNull, "new-session", "-d", "-x", "200", "-y", "50", "env", "-u", "TMUX"}, args...)...))
	awaitScreen(ts, false, []string{`\S`}) // its prompt
}

// keys KEYS types text, and keys by tmux's names for them.
func sendKeys(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("tmux", append([]string{"-L", "terminal", "send-keys", "--"}, args...)...))
}

// screen PATTERN waits until the terminal shows a match.
func awaitScreen(ts *testscript.TestScript, _ bool, args []string) {
	// Keys that are typed ahead leave the shell's prompt before their output.
	pattern, prompt := regexp.MustCompile("(?m)"+args[0]), regexp.MustCompile(`(?m)^[#$] `)
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		cmd := exec.Command(filepath.Join(ts.Getenv("PATH"), "tmux"), "-L", "terminal", "capture-pane", "-p")
		cmd.Env = []string{"TMUX_TMPDIR=" + ts.Getenv("TMUX_TMPDIR")}
		screen, err := cmd.Output()
		ts.Check(err)
		if pattern.Match(screen) || pattern.Match(prompt.ReplaceAll(screen, nil)) {
			return
		} else if time.Now().After(deadline) {
			ts.Fatalf("the screen has no match:\n%s", screen)
		}
	}
}
