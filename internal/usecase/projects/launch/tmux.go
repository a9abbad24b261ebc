package launch

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace/catalog"
)

// inTmux goes to the project's session, which it makes if there is none.
func inTmux(ctx context.Context, p catalog.Project, req Request, con Console) (page.Result, error) {
	s := p.Workspace.Store
	tmux, err := find("tmux", "install it, or leave out --tmux", s.In(s.Folder()))
	if err != nil {
		return nil, err
	}
	name, exists := sessionName(ctx, tmux, s)
	if !exists {
		if err := newSession(ctx, tmux, name, s, req); err != nil {
			return nil, err
		}
	} else if len(req.Args) > 0 || req.Retry {
		con.say("warning: the session %s is running already, so no client was started", name)
	}
	switch {
	case !con.InTerminal || !con.OutTerminal:
		return Opened{Name: p.Name, Path: s.Folder(), Tmux: name}, nil
	case s.Getenv("TMUX") != "":
		return nil, tell(ctx, tmux, "switch-client", "-t", "="+name)
	}
	return nil, tmux.become([]string{"attach-session", "-t", "=" + name}, con)
}

// sessionName returns the project's name as tmux allows it. If a session in
// another folder has that name, a hash of the path follows.
func sessionName(ctx context.Context, tmux program, s *store.Store) (name string, exists bool) {
	name = strings.Map(func(r rune) rune {
		plain := r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
		if plain || r == '-' {
			return r
		}
		return '_'
	}, s.Name())
	unique := name + "-" + wording.Hash(s.Folder())[:6]
	// -u keeps a path's letters whatever the locale. With no server there are no sessions.
	out, _ := tmux.command(ctx, "-u", "list-sessions", "-F", "#{session_name}:#{session_path}").Output()
	folders := map[string]string{}
	for line := range strings.Lines(string(out)) {
		session, folder, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
		folders[session] = folder
	}
	folder, taken := folders[name]
	if _, made := folders[unique]; made || taken && !sameFolder(folder, s.Folder()) {
		return unique, made
	}
	return name, taken
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// newSession runs daybook open in a new session. Its folder is that of the tmux
// command, because tmux would expand a # in one given with -c.
func newSession(ctx context.Context, tmux program, name string, s *store.Store, req Request) error {
	_, noClient := findClient(s) // inside, the error would vanish with the session
	self, err := os.Executable()
	err = cmp.Or(noClient, err)
	if err != nil {
		return err
	}
	// A server that is running already has an environment of its own.
	run := []string{"env"}
	for _, key := range []string{"PATH", "DAYBOOK_HOME", "CLAUDE_CONFIG_DIR"} {
		if value := s.Getenv(key); value != "" {
			run = append(run, key+"="+value)
		}
	}
	run = append(run, self, "open", s.Folder())
	if req.Retry {
		run = append(run, "--retry")
	}
	run = slices.Concat(run, []string{"--"}, req.Args)
	for i, arg := range run {
		if rest, ok := strings.CutSuffix(arg, ";"); ok { // it would end tmux's command
			run[i] = rest + `\;`
		}
	}
	return tell(ctx, tmux, append([]string{"new-session", "-d", "-s", name, "--"}, run...)...)
}

func tell(ctx context.Context, tmux program, args ...string) error {
	out, err := tmux.command(ctx, args...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("tmux %s failed: %s", args[0], cmp.Or(strings.TrimSpace(string(out)), err.Error()))
	}
	return nil
}
