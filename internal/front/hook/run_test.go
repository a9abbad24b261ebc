package hook

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/usecase/brief"
	"github.com/daybook/daybook/internal/workspace/local"
)

// project returns the environment of a folder without git that holds these notes.
func project(t testing.TB, notes string) store.Env {
	dir := t.TempDir()
	if err := store.WriteFile(filepath.Join(dir, "state", "notes.md"), []byte("# Notes\n\n"+notes)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, store.SettingsFile), []byte("format = 1\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	return store.Env{Dir: dir, Vars: []string{"DAYBOOK_HOME=" + t.TempDir(), "GIT_CEILING_DIRECTORIES=" + filepath.Dir(dir)}, Now: time.Now()}
}

func run(t testing.TB, env store.Env, event string, in io.Reader) string {
	var out bytes.Buffer
	Run(t.Context(), Process{Dir: env.Dir, Vars: env.Vars, In: in, Out: &out}, []string{event})
	return out.String()
}

func failures(env store.Env) []local.Failure {
	log, _ := local.FindHookLog(env)
	return log.Recent(env.Now)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestBadInputIsLogged(t *testing.T) {
	open, writer := io.Pipe()
	defer func() { _ = writer.Close() }()
	for want, in := range map[string]io.Reader{
		"its input did not end": open,
		"internal error: boom":  readerFunc(func([]byte) (int, error) { panic("boom") }),
		"JSON":                  strings.NewReader("{broken"),
	} {
		env := project(t, "")
		if out, log := run(t, env, "session-start", in), failures(env); out != "" || len(log) != 1 || !strings.Contains(log[0].Message, want) {
			t.Errorf("%s: printed %q and logged %v", want, out, log)
		}
	}
}

func TestLogIsBounded(t *testing.T) {
	env := project(t, "")
	for i := range 60 {
		run(t, env, fmt.Sprint("event-", i/2), strings.NewReader("{}"))
	}
	if log := failures(env); len(log) != 20 || log[19].Hook != "event-29" || log[19].Count != 2 {
		t.Errorf("logged %v", log)
	}
}

func TestBudgets(t *testing.T) {
	for _, filler := range []string{"partition rebalancing ", "😀", "</x>", "缓存"} {
		var notes strings.Builder
		for i := range 100 {
			fmt.Fprintf(&notes, "- Topic%d of kafka%d %s\n", i, i%25, strings.Repeat(filler, 30))
		}
		env := project(t, notes.String())
		injected := func(event, input string) string {
			return gjson.Get(run(t, env, event, strings.NewReader(input)), "hookSpecificOutput.additionalContext").Str
		}
		text := injected("session-start", `{"session_id":"a"}`)
		units := len(utf16.Encode([]rune(text)))
		withinBudget := 0 < units && units <= 9500 && brief.Tokens(text) <= 3000
		if !withinBudget || strings.Contains(text, "</") {
			t.Errorf("%s: the briefing has %d units and %d tokens", filler, units, brief.Tokens(text))
		}
		text = injected("user-prompt-submit", `{"session_id":"b","prompt":"topic7 of kafka7"}`)
		if !strings.Contains(text, "Topic7") || brief.Tokens(text) > noteTokens || strings.Contains(text, "</") {
			t.Errorf("%s: the prompt got %d tokens: %s", filler, brief.Tokens(text), text)
		}
	}
}

func FuzzInput(f *testing.F) {
	f.Add(`{"session_id":"a","source":"compact","prompt":"WHY is the Kafka topic empty???","compact_summary":"## Daybook facts\n- Use pnpm"}`)
	f.Add(`{"session_id":"a","last_assistant_message":"The Kafka topic","prompt":"/start No, we use pnpm here."}`)
	env := project(f, "- The Kafka topic has twelve partitions\n")
	f.Fuzz(func(t *testing.T, input string) {
		if strings.Contains(strings.ToLower(input), "cwd") || strings.Contains(strings.ToLower(input), "roots") {
			t.Skip("it could name another project")
		}
		for _, event := range []string{"session-start", "user-prompt-submit", "stop", "post-compact", "session-end"} {
			if out := run(t, env, event, strings.NewReader(input)); out != "" && !gjson.Valid(out) {
				t.Errorf("%s printed %q", event, out)
			}
		}
		for _, failure := range failures(env) {
			if strings.HasPrefix(failure.Message, "internal error") {
				t.Fatal(failure)
			}
		}
	})
}
