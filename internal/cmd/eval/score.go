package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
)

const (
	questionsFile = "questions.jsonl"
	// depth is how many results are asked for.
	depth = 10
)

// bench runs a binary on copies of stores, with a home of its own.
type bench struct {
	binary, scratch string
	modes           []string
}

type question struct {
	Query string   `json:"query"`
	Gold  []string `json:"gold"`
}

// score sums, for each rank, the share of each question's gold that stood there.
type score struct {
	questions int
	found     [depth]float64
}

func (s *score) add(q question, places []string) {
	s.questions++
	for _, gold := range q.Gold {
		if rank := slices.Index(places, gold); rank >= 0 {
			s.found[rank] += 1 / float64(len(q.Gold))
		}
	}
}

func (s *score) percent(top int) float64 {
	sum := 0.0
	for _, share := range s.found[:top] {
		sum += share
	}
	return 100 * sum / float64(s.questions)
}

// evaluate returns a score for each mode, over all the stores of a folder.
func (b *bench) evaluate(ctx context.Context, folder string) ([]score, error) {
	own, _ := filepath.Glob(filepath.Join(folder, questionsFile))
	below, _ := filepath.Glob(filepath.Join(folder, "*", questionsFile))
	if len(own)+len(below) == 0 {
		return nil, fmt.Errorf("%s has no %s", folder, questionsFile)
	}
	scores := make([]score, len(b.modes))
	for _, file := range append(own, below...) {
		if err := b.evaluateStore(ctx, file, scores); err != nil {
			return nil, err
		}
	}
	return scores, nil
}

func (b *bench) evaluateStore(ctx context.Context, file string, scores []score) error {
	dir, err := os.MkdirTemp(b.scratch, "store")
	if err != nil {
		return err
	}
	lines, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(file))); err != nil {
		return err
	}
	for questions := json.NewDecoder(bytes.NewReader(lines)); questions.More(); {
		var q question
		if err := questions.Decode(&q); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		for i, mode := range b.modes {
			places, err := b.recall(ctx, dir, mode, q.Query)
			if err != nil {
				return err
			}
			scores[i].add(q, places)
		}
	}
	return nil
}

// recall returns the file:line of each result.
func (b *bench) recall(ctx context.Context, dir, mode, query string) ([]string, error) {
	out, err := b.daybook(ctx, dir, "recall", "--json", "--"+mode, "-n", strconv.Itoa(depth), "--", query)
	if err != nil {
		return nil, err
	}
	var answer struct {
		Results []struct {
			File string
			Line int
		}
	}
	err = json.Unmarshal(out, &answer)
	var places []string
	for _, r := range answer.Results {
		places = append(places, fmt.Sprintf("%s:%d", r.File, r.Line))
	}
	return places, err
}

// vars returns an environment whose home has the model, if one was given, or else one that has none.
func (b *bench) vars(withModel bool) []string {
	home := b.scratch
	if !withModel {
		home = filepath.Join(home, "no-model")
	}
	return []string{
		"HOME=" + home, "USERPROFILE=" + home, "PATH=" + os.Getenv("PATH"), "GIT_CEILING_DIRECTORIES=" + b.scratch,
		"DAYBOOK_NOW=2026-12-25T12:00:00Z", // age counts in the ranking
	}
}

func (b *bench) daybook(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return b.run(ctx, dir, b.vars(true), nil, args...)
}

func (b *bench) run(ctx context.Context, dir string, vars []string, input []byte, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, b.binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = dir, vars, bytes.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("daybook %q: %w: %s", args, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}
