// Command eval measures how well a daybook binary recalls. It is not shipped.
//
//	go run ./internal/cmd/eval [-daybook FILE] [-model DIR] FOLDER...
//
// A FOLDER is a store, or holds stores. A store is a project's memory files and
// questions.jsonl, whose lines are {"query": "…", "gold": ["file:line", …]}. The
// score is the mean share of a question's gold lines among the top k results.
// With a model it reports words alone, vectors alone and both.
//
// A store with prompts.jsonl measures the prompt hook instead: see prompts.go.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"text/tabwriter"
)

func main() {
	binary := flag.String("daybook", "", "the binary to measure (default: build it)")
	model := flag.String("model", os.Getenv("DAYBOOK_TEST_MODEL"), "a folder that holds the model")
	least := flag.Float64("least", 0, "fail if the last mode finds under this percentage in the top 5")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *binary, *model, *least, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "eval:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, binary, model string, least float64, folders []string) error {
	if len(folders) == 0 {
		return errors.New("give a folder of stores")
	}
	scratch, err := os.MkdirTemp("", "daybook-eval")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := bench{scratch: scratch, modes: []string{"words"}}
	if err := b.setUp(ctx, binary, model); err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, folder := range folders {
		if logs, _ := filepath.Glob(filepath.Join(folder, "*", promptsFile)); len(logs) > 0 {
			err = errors.Join(err, b.evaluatePrompts(ctx, table, logs))
			continue
		}
		_, _ = fmt.Fprintln(table, "set\tmode\tquestions\ttop 1\ttop 5\ttop 10")
		scores, evalErr := b.evaluate(ctx, folder)
		for i, s := range scores {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%.1f\t%.1f\t%.1f\n", filepath.Base(folder), b.modes[i], s.questions, s.percent(1), s.percent(5), s.percent(depth))
		}
		if evalErr == nil && scores[len(scores)-1].percent(5) < least {
			evalErr = fmt.Errorf("%s is under %.0f%% in the top 5", folder, least)
		}
		err = errors.Join(err, evalErr)
	}
	return errors.Join(table.Flush(), err)
}

func (b *bench) setUp(ctx context.Context, binary, model string) (err error) {
	if binary == "" {
		binary = filepath.Join(b.scratch, "daybook")
		if runtime.GOOS == "windows" {
			binary += ".exe"
		}
		if out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/daybook/daybook/cmd/daybook").CombinedOutput(); err != nil {
			return fmt.Errorf("build daybook: %w: %s", err, out)
		}
	}
	b.binary, err = filepath.Abs(binary)
	if err != nil || model == "" {
		return err
	}
	model, err = filepath.Abs(model)
	if err != nil {
		return err
	}
	b.modes = append(b.modes, "vectors", "semantic")
	_, err = b.daybook(ctx, b.scratch, "model", "pull", "--from", model)
	return err
}
