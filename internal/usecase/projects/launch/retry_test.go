//go:build unix

package launch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/store"
)

// Rows of a transcript, as the stand-in writes them.
const (
	limitRow = `echo '{"type":"assistant","cwd":"'"$PWD"'","error":"rate_limit"%s}' >>"$LOGS/%s.jsonl"` + "\n"
	replyRow = `echo '{"type":"assistant","cwd":"'"$PWD"'"}' >>"$LOGS/s1.jsonl"` + "\n"
)

// retry runs a shell script as the client. It returns the arguments of each run, and the waits.
func retry(t *testing.T, script string, args ...string) (runs []string, waits []time.Duration, err error) {
	t.Helper()
	dir, config := t.TempDir(), t.TempDir()
	logs := filepath.Join(config, "projects", "p")
	vars := []string{"CLAUDE_CONFIG_DIR=" + config, "CLAUDE_CODE_PROJECT_DIR_NAME=p", "LOGS=" + logs, "PATH=" + config}
	s, err := store.Open(store.Env{Dir: dir, Vars: vars, Now: time.Now()})
	if err != nil {
		t.Fatal(err)
	}
	client := program{name: "claude", path: filepath.Join(config, "stand-in"), dir: s.Root, vars: vars}
	for _, err := range []error{
		os.MkdirAll(logs, 0o777),
		os.WriteFile(filepath.Join(logs, "old.jsonl"), fmt.Appendf(nil, `{"type":"user","cwd":%q}`+"\n", s.Root), 0o666),
		os.WriteFile(client.path, []byte("#!/bin/sh\necho \"$*\" >>runs\n"+script), 0o777),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	err = retrying{client: client, store: s, con: Console{Out: new(strings.Builder), Err: new(strings.Builder)}, sleep: func(_ context.Context, wait time.Duration) error {
		waits = append(waits, wait)
		return nil
	}}.run(t.Context(), args)
	log, _ := os.ReadFile(filepath.Join(dir, "runs"))
	return strings.Split(strings.TrimSuffix(string(log), "\n"), "\n"), waits, err
}

func TestResumesOnlyAfterALimit(t *testing.T) {
	const resumed = `case $1 in --resume|--continue) ` + "\n" + replyRow + "exit;; esac\n"
	for name, c := range map[string]struct {
		script     string
		args, runs []string
		fails      bool
	}{
		"the transcript tells":      {resumed + fmt.Sprintf(limitRow, "", "s1"), []string{"-r", "x", "-p", "go"}, []string{"-r x -p go", "--resume s1 -p go"}, false},
		"the output tells":          {resumed + "echo \"You've hit your limit\"; exit 1", nil, []string{"", "--continue " + carryOn}, false},
		"it got past the limit":     {fmt.Sprintf(limitRow, "", "s1") + replyRow, nil, []string{""}, false},
		"another session's limit":   {fmt.Sprintf(limitRow, "", "old"), nil, []string{""}, false},
		"a reply about rate limits": {replyRow + "echo add a rate limit; exit 1", nil, []string{""}, true},
		"another failure":           {"echo no such model >&2; exit 1", nil, []string{""}, true},
	} {
		t.Run(name, func(t *testing.T) {
			if runs, _, err := retry(t, c.script, c.args...); !slices.Equal(runs, c.runs) || (err != nil) != c.fails {
				t.Errorf("ran %q with %v, want %q", runs, err, c.runs)
			}
		})
	}
}

func TestBackOffIsBounded(t *testing.T) {
	runs, waits, err := retry(t, "echo 'API Error: 429' >&2; exit 1")
	backsOff := waits[0] == firstWait && waits[1] == 2*firstWait && slices.Max(waits) == longestWait
	if err == nil || len(runs) != maxResumes+1 || !backsOff {
		t.Errorf("%d runs with the waits %v: %v", len(runs), waits, err)
	}
}

func TestWaitsForTheReset(t *testing.T) {
	resets := func(in time.Duration) string {
		return fmt.Sprintf(limitRow, fmt.Sprintf(`,"quotaLimits":{"resetsAt":%d}`, time.Now().Add(in).Unix()), "s1")
	}
	if _, waits, _ := retry(t, `[ "$1" ] && exit`+"\n"+resets(2*time.Hour)); len(waits) != 1 || waits[0].Round(time.Hour) != 2*time.Hour {
		t.Errorf("waited %v for a limit of two hours", waits)
	}
	if _, waits, err := retry(t, resets(72*time.Hour)); len(waits) != 0 || err == nil {
		t.Errorf("waited %v for a limit of three days: %v", waits, err)
	}
}
