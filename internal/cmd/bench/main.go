// Command bench times whole daybook processes on stores that it generates,
// interleaved with `git --version` as the yardstick. docs/performance.md has
// the method and the results.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

func main() {
	sizes := flag.String("entries", "1000,10000,100000", "the sizes of store")
	commits := flag.Int("commits", 100000, "the commits of the big repository; 0 leaves it out")
	rounds := flag.Int("rounds", 21, "the runs of each command")
	only := flag.String("only", "", "time only the commands whose name holds this")
	dir := flag.String("dir", "", "keep the stores in this folder, and reuse them")
	outside := flag.Bool("outside", false, "keep the memory on a branch of its own, and one ADR for every 200 entries in the project")
	aged := flag.Bool("aged", false, "give each store 25,000 logs and 30,000 decisions, and run only what takes the most memory")
	generate := flag.Bool("generate", false, "only make one store, with those entries and commits")
	flag.Parse()
	log.SetFlags(0)
	if *generate {
		entries, _ := strconv.Atoi(*sizes)
		p := newProject(*dir, shape{entries, *commits, *outside, *aged})
		p.generate()
		if p.err != nil {
			log.Fatal(p.err)
		}
		return
	}
	if err := bench(*dir, strings.FieldsFunc(*sizes, func(r rune) bool { return r == ',' }), shape{commits: *commits, outside: *outside, aged: *aged}, *rounds, *only); err != nil {
		log.Fatal("bench: ", err)
	}
}

func bench(dir string, sizes []string, big shape, rounds int, only string) (err error) {
	if dir == "" {
		dir, err = os.MkdirTemp("", "daybook-bench-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
	}
	build := exec.Command("go", "build", "-o", filepath.Join(dir, "bin")+string(filepath.Separator), "github.com/daybook/daybook/cmd/daybook")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("cannot build daybook: %w", err)
	}
	fmt.Println("| Store | Command | ms | git --version, ms | Multiple | Peak MiB |\n|---|---|--:|--:|--:|--:|")
	measure := func(name string, s shape, all []job) error {
		// A child's peak memory counts its parent's, so the store is generated in another process.
		generate := exec.Command(os.Args[0], "-generate", "-dir", dir, "-entries", fmt.Sprint(s.entries), "-commits", fmt.Sprint(s.commits),
			fmt.Sprint("-outside=", s.outside), fmt.Sprint("-aged=", s.aged))
		if out, err := generate.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, out)
		}
		for _, j := range all {
			if !strings.Contains(j.name, only) || j.inProject && s.outside {
				continue
			}
			p := newProject(dir, s)
			nextDay(p)
			p.run("", "daybook", "recall", question) // which builds the index, as no hook has time to
			cells := p.time(j, rounds)
			if p.err != nil {
				return p.err
			}
			fmt.Printf("| %s | %s | %s |\n", name, j.name, cells)
		}
		return nil
	}
	for _, size := range sizes {
		entries, err := strconv.Atoi(size)
		if err != nil {
			return err
		}
		all := jobs()
		if model := os.Getenv("DAYBOOK_TEST_MODEL"); model != "" {
			all = append(all, withModel(model)...)
		}
		if big.aged {
			all = heavyJobs()
		}
		if err := measure(size+" entries", shape{entries: entries, outside: big.outside, aged: big.aged}, all); err != nil {
			return err
		}
	}
	if big.commits == 0 || big.aged {
		return nil
	}
	big.entries = 1000
	return measure(fmt.Sprint(big.commits, " commits"), big, []job{afterCommit()})
}
