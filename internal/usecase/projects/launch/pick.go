package launch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/projects"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/catalog"
)

func nonePicked() error { return errors.New("no project was picked") }

// pick returns the project that the query means. Among several it asks, on a
// terminal. Elsewhere no query means the latest, and an unclear one is an error.
func pick(ctx context.Context, env store.Env, query string, con Console) (catalog.Project, error) {
	if query == "." || filepath.IsAbs(query) {
		if s, err := workspace.Open(env.In(env.Abs(query))); err == nil && s.Exists() {
			return catalog.Of(ctx, s), nil
		}
	}
	known, warnings := catalog.Projects(ctx, env)
	for _, w := range warnings {
		con.say("warning: %s", w)
	}
	found, asks := projects.Matching(known, query), con.InTerminal && con.ErrTerminal
	switch {
	case len(known) == 0:
		return catalog.Project{}, fault.New("run daybook init or daybook start in one", "this machine knows no projects yet")
	case len(found) == 0:
		return catalog.Project{}, fault.New("there are "+names(known), "no project matches %q", query)
	case len(found) == 1 || query == "" && !asks:
		return found[0], nil
	case !asks:
		return catalog.Project{}, fault.New("give more of the name: "+names(found), "%q matches %d projects", query, len(found))
	}
	if fzf, err := find("fzf", "", env); err == nil {
		return askFzf(ctx, fzf, found, con)
	}
	return askNumber(ctx, found, con)
}

func names(list []catalog.Project) string {
	var all []string
	for _, p := range list {
		all = append(all, p.Name)
	}
	return page.Some(all, 12)
}

// rows returns a line for each project: its name, when it was active, and its folder.
func rows(list []catalog.Project) []string {
	widest := 0
	for _, p := range list {
		widest = max(widest, utf8.RuneCountInString(p.Name))
	}
	lines := make([]string, len(list))
	for i, p := range list {
		s, when, path := p.Workspace, "", p.Workspace.Folder()
		if !p.Active.IsZero() {
			when = page.Day(dates.Day(p.Active, s.Now), s.Now)
		}
		if rest, ok := strings.CutPrefix(path, s.UserHome()+string(filepath.Separator)); ok && s.UserHome() != "" {
			path = filepath.Join("~", rest)
		}
		lines[i] = page.Safe(fmt.Sprintf("%-*s  %-10s  %s", widest, p.Name, when, path))
	}
	return lines
}

func askFzf(ctx context.Context, fzf program, list []catalog.Project, con Console) (catalog.Project, error) {
	var input strings.Builder
	for i, row := range rows(list) {
		_, _ = fmt.Fprintf(&input, "%d\t%s\n", i, row)
	}
	cmd := fzf.command(ctx, "--delimiter=\t", "--with-nth=2..", "--tiebreak=begin,index", "--no-multi", "--height=40%", "--reverse", "--prompt=open> ")
	cmd.Stdin, cmd.Stderr = strings.NewReader(input.String()), con.Err
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && (exit.ExitCode() == 1 || exit.ExitCode() == 130) { // no match, or Esc
		return catalog.Project{}, nonePicked()
	} else if err != nil {
		return catalog.Project{}, fmt.Errorf("fzf failed: %w", err)
	}
	for line := range strings.Lines(string(out)) { // the user's options can add lines of their own
		number, _, isRow := strings.Cut(line, "\t")
		i, err := strconv.Atoi(number)
		inList := err == nil && 0 <= i && i < len(list)
		if isRow && inList {
			return list[i], nil
		}
	}
	return catalog.Project{}, nonePicked()
}

// askNumber takes a number or a name. Enter alone takes the first.
func askNumber(ctx context.Context, list []catalog.Project, con Console) (catalog.Project, error) {
	for i, row := range rows(list) {
		con.say("%2d  %s", i+1, row)
	}
	for lines := bufio.NewReader(con.In); ; {
		_, _ = io.WriteString(con.Err, "Open which? [1] ")
		answer, ok := readLine(ctx, lines)
		if !ok {
			con.say("")
			return catalog.Project{}, nonePicked()
		}
		if n, err := strconv.Atoi(answer); err == nil && 1 <= n && n <= len(list) {
			return list[n-1], nil
		} else if found := projects.Matching(list, answer); err != nil && (len(found) == 1 || answer == "") {
			return found[0], nil
		}
		con.say("Give a number from 1 to %d, or a name.", len(list))
	}
}

// readLine gives up at the end of input, and at Ctrl-C.
func readLine(ctx context.Context, from *bufio.Reader) (line string, ok bool) {
	read := make(chan string, 1)
	go func() {
		defer close(read)
		if text, err := from.ReadString('\n'); err == nil {
			read <- strings.TrimSpace(text)
		}
	}()
	select {
	case line, ok = <-read:
	case <-ctx.Done():
	}
	return line, ok
}
