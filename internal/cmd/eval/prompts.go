package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/usecase/recall"
	"github.com/daybook/daybook/internal/workspace"
)

// A line of prompts.jsonl is {"text": "…", "line": 12, "also_ok": [40]}, where line is that of
// the entry in state/decisions.md which the prompt needs, or null if it needs none.
const promptsFile = "prompts.jsonl"

type prompt struct {
	Text   string `json:"text"`
	Line   int    `json:"line"`
	AlsoOK []int  `json:"also_ok"`
}

// isAmong reports whether a right entry is among some lines.
func (p prompt) isAmong(lines []int) bool {
	return slices.ContainsFunc(lines, func(line int) bool { return line == p.Line || slices.Contains(p.AlsoOK, line) })
}

// tally counts the prompts that need an entry and got it, and those that need none and got one.
type tally struct{ needy, hits, quiet, alarms int }

func (t *tally) add(p prompt, given []int) {
	switch {
	case p.Line == 0 && len(given) > 0:
		*t = t.plus(tally{quiet: 1, alarms: 1})
	case p.Line == 0:
		t.quiet++
	case p.isAmong(given):
		*t = t.plus(tally{needy: 1, hits: 1})
	default:
		t.needy++
	}
}

func (t tally) plus(u tally) tally {
	return tally{t.needy + u.needy, t.hits + u.hits, t.quiet + u.quiet, t.alarms + u.alarms}
}

func (t tally) String() string {
	return fmt.Sprintf("%.1f / %.1f", 100*float64(t.hits)/float64(max(t.needy, 1)), 100*float64(t.alarms)/float64(max(t.quiet, 1)))
}

// promptLog is a copy of a store, and its prompts.
type promptLog struct {
	name, dir string
	prompts   []prompt
}

// evaluatePrompts prints hits and false alarms: of the binary's hook, and of gates that are each
// chosen without the log on which they are judged. It also prints recall's top 5.
func (b *bench) evaluatePrompts(ctx context.Context, w io.Writer, files []string) error {
	var logs []promptLog
	for _, file := range files {
		l, err := b.copyLog(ctx, file)
		if err != nil {
			return err
		}
		logs = append(logs, l)
	}
	_, _ = fmt.Fprintln(w, "log\tmode\thook: hit / false\tchosen on the others\tgives here\trecall top 5")
	for _, mode := range slices.DeleteFunc(slices.Clone(b.modes), func(mode string) bool { return mode == "vectors" }) {
		vars := b.vars(mode != "words")
		var shipped, recalled, heldOut tally
		rows, sweeps := make([][2]tally, len(logs)), make([][]tally, len(logs))
		for i, l := range logs {
			var hookErr, sweepErr error
			rows[i][0], rows[i][1], hookErr = b.runHooks(ctx, l, vars, mode)
			sweeps[i], sweepErr = sweep(ctx, l, vars, gatesFor(mode))
			if err := errors.Join(hookErr, sweepErr); err != nil {
				return err
			}
		}
		for i, l := range logs {
			best := bestGate(slices.Delete(slices.Clone(sweeps), i, i+1), len(gatesFor(mode)))
			shipped, recalled, heldOut = shipped.plus(rows[i][0]), recalled.plus(rows[i][1]), heldOut.plus(sweeps[i][best])
			_, _ = fmt.Fprintf(w, "%s\t%s\t%v\t%.2f\t%v\t%s\n", l.name, mode, rows[i][0], gatesFor(mode)[best], sweeps[i][best], hitsOf(rows[i][1]))
		}
		_, _ = fmt.Fprintf(w, "all\t%s\t%v\t\t%v\t%s\n", mode, shipped, heldOut, hitsOf(recalled))
	}
	return nil
}

func hitsOf(t tally) string {
	hits, _, _ := strings.Cut(t.String(), " ")
	return hits
}

func (b *bench) copyLog(ctx context.Context, file string) (l promptLog, err error) {
	l.name = filepath.Base(filepath.Dir(file))
	l.dir, err = os.MkdirTemp(b.scratch, "store")
	if err != nil {
		return l, err
	}
	lines, err := os.ReadFile(file)
	for prompts := json.NewDecoder(bytes.NewReader(lines)); err == nil && prompts.More(); {
		l.prompts = append(l.prompts, prompt{})
		err = prompts.Decode(&l.prompts[len(l.prompts)-1])
	}
	return l, errors.Join(err, os.CopyFS(l.dir, os.DirFS(filepath.Dir(file))), exec.CommandContext(ctx, "git", "init", "-q", l.dir).Run())
}

// runHooks gives each prompt to the hook in a session of its own, and to recall.
func (b *bench) runHooks(ctx context.Context, l promptLog, vars []string, mode string) (hook, recalled tally, err error) {
	if _, err := b.run(ctx, l.dir, vars, nil, "hook", "embed"); err != nil {
		return hook, recalled, err
	}
	cited := regexp.MustCompile(`decisions\.md:(\d+)`)
	linesIn := func(text string) (lines []int) {
		for _, match := range cited.FindAllStringSubmatch(text, -1) {
			line, _ := strconv.Atoi(match[1]) // they are digits
			lines = append(lines, line)
		}
		return lines
	}
	for i, p := range l.prompts {
		input, _ := json.Marshal(struct { // strings cannot fail
			Session string `json:"session_id"`
			Prompt  string `json:"prompt"`
		}{fmt.Sprint(mode, i), p.Text})
		out, err := b.run(ctx, l.dir, vars, input, "hook", "user-prompt-submit")
		if err != nil {
			return hook, recalled, err
		}
		hook.add(p, linesIn(string(out)))
		if p.Line == 0 {
			continue
		}
		places, err := b.recall(ctx, l.dir, mode, p.Text)
		if err != nil {
			return hook, recalled, err
		}
		recalled.add(p, linesIn(strings.Join(places[:min(len(places), 5)], " ")))
	}
	return hook, recalled, nil
}

// gatesFor returns the gates to choose among, strictest first.
func gatesFor(mode string) []recall.Gate {
	gates := make([]recall.Gate, 21)
	for i := range gates {
		gates[i] = recall.DefaultGate()
		if mode == "words" {
			gates[i].Words = 2 - 0.05*float64(i)
		} else {
			gates[i].Both = 0.7 - 0.01*float64(i)
		}
	}
	return gates
}

// sweep returns what each gate gives on a log. It runs this checkout's code, not the binary.
func sweep(ctx context.Context, l promptLog, vars []string, gates []recall.Gate) ([]tally, error) {
	env, err := store.NewEnv(l.dir, vars)
	if err != nil {
		return nil, err
	}
	ws, err := workspace.Open(env)
	if err != nil {
		return nil, err
	}
	defer ws.Close()
	tallies := make([]tally, len(gates))
	for _, p := range l.prompts {
		x, err := recall.OpenFor(ctx, ws, p.Text)
		for i := 0; i < len(gates) && err == nil; i++ {
			var found recall.Reminders
			x.Gate = gates[i]
			found, err = x.Relevant(ctx, p.Text, recall.MaxReminders)
			var lines []int
			for _, d := range found.DeadEnds {
				lines = append(lines, d.Line)
			}
			for _, r := range found.Results {
				lines = append(lines, r.Line)
			}
			tallies[i].add(p, lines)
		}
		x.Close()
		if err != nil {
			return nil, err
		}
	}
	return tallies, nil
}

// bestGate returns the gate with the most hits less twice its false alarms, over some logs.
// Of equals it takes the strictest.
func bestGate(sweeps [][]tally, gates int) (best int) {
	merit := make([]int, gates)
	for i := range merit {
		for _, s := range sweeps {
			merit[i] += s[i].hits - 2*s[i].alarms
		}
		if merit[i] > merit[best] {
			best = i
		}
	}
	return best
}
