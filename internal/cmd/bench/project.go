package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// shape says what a project has in it.
type shape struct {
	entries, commits int
	// outside puts the memory on a branch of its own, and ADRs in the project.
	outside bool
	// aged gives it 25,000 logs and 30,000 decisions, whatever its entries.
	aged bool
}

// counts returns how many daily logs and decisions it has.
func (s shape) counts() (logs, decisions int) {
	if s.aged {
		return 25000, 30000
	}
	return s.entries * 7 / 10 / 20, s.entries * 20 / 100
}

// project is a scratch repository with a remote. After a failure its methods do nothing.
type project struct {
	shape
	dir, bin, home string
	env            []string
	words          *rand.Zipf
	err            error
}

func newProject(root string, s shape) *project {
	bin, home := filepath.Join(root, "bin"), filepath.Join(root, fmt.Sprint(s.entries, "-", s.commits))
	if s.outside {
		home += "-outside"
	}
	if s.aged {
		home += "-aged"
	}
	return &project{
		shape: s, dir: filepath.Join(home, "work"), bin: bin, home: home,
		words: rand.NewZipf(rand.New(rand.NewPCG(uint64(time.Now().UnixNano()), 1)), 1.1, 8, 20000),
		env: []string{
			"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1",
			"GIT_AUTHOR_NAME=Bench", "GIT_AUTHOR_EMAIL=bench@example.com", "GIT_COMMITTER_NAME=Bench", "GIT_COMMITTER_EMAIL=bench@example.com",
		},
	}
}

// teammate returns a second clone of the project's remote. It has a home of its own, or the two would share an outside store.
func (p *project) teammate() *project {
	other := *p
	other.dir, other.home = filepath.Join(p.home, "teammate"), filepath.Join(p.home, "teammate-home")
	return &other
}

type result struct {
	out     string
	ms, mib float64
}

func (p *project) run(input, program string, args ...string) result {
	if p.err != nil {
		return result{}
	}
	if program == "daybook" {
		program = filepath.Join(p.bin, program)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = p.dir, append(slices.Clip(p.env), "HOME="+p.home), strings.NewReader(input)
	began := time.Now()
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.err = fmt.Errorf("%s %v: %w: %.500s", program, args, err, out)
		return result{}
	}
	return result{string(out), time.Since(began).Seconds() * 1000, peakMiB(cmd.ProcessState)}
}

func (p *project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	p.err = errors.Join(p.err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
}

// time returns the medians of a job and of the yardstick, as table cells. One
// untimed run comes first.
func (p *project) time(j job, rounds int) string {
	if j.slow {
		rounds = max(rounds/3, 1)
	}
	var own, yardstick []float64
	peak := 0.0
	for round := range rounds + 1 {
		_ = os.RemoveAll(filepath.Join(p.dir, ".git", "daybook", "running")) // or each earlier round would be a live session
		input := ""
		if j.prepare != nil {
			input = j.prepare(p, round)
		}
		git, r := p.run("", "git", "--version"), p.run(input, cmp.Or(j.program, "daybook"), j.args...)
		if p.err == nil && !strings.Contains(r.out, j.want) {
			p.err = fmt.Errorf("%s did not print %q: %.500s", j.name, j.want, r.out)
		}
		if round > 0 {
			own = append(own, r.ms)
			yardstick = append(yardstick, git.ms)
			peak = max(peak, r.mib)
		}
	}
	return fmt.Sprintf("%.1f | %.2f | %.1f | %.0f", median(own), median(yardstick), median(own)/median(yardstick), peak)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
