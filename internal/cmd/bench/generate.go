package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

// One decision is planted for the question to find.
const (
	question = "why do we validate tokens in the gateway"
	planted  = "Validate tokens in the gateway"
)

// sentence returns ten made-up words, with the frequencies of a natural language.
func (p *project) sentence() string {
	common := strings.Fields("the to in of we validate tokens cache gateway test deploy queue error retry index")
	words := make([]string, 10)
	for i := range words {
		n := p.words.Uint64()
		// Real words take the 15 highest ranks and every third of the next 30. Any
		// other rank is spelt as syllables, one for each of its digits in base 60.
		if n < 3*uint64(len(common)) && (n%3 == 0 || n < 15) {
			words[i] = common[n/3]
			continue
		}
		for ; n > 0; n /= 60 {
			words[i] += string("bdfgklmnprst"[n%12]) + string("aeiou"[n%60/12])
		}
		words[i] += "n"
	}
	return strings.Join(words, " ")
}

// generate makes a store as years of use leave one: 70% of its entries are in
// daily logs of 20, 20% are decisions and 10% notes. Beside them are 30 open
// threads and 100 finished ones. The code's commits come after the memory's, so
// that finding a memory file's last change means passing all of them.
func (p *project) generate() {
	entries, commits := p.entries, p.commits
	if _, err := os.Stat(p.dir); err == nil {
		return
	}
	p.words = rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 8, 20000)
	days, decisions := p.counts()
	day := func(i, of int) string { return time.Now().AddDate(0, 0, -days+i*days/of).Format(time.DateOnly) }
	lines := func(n int, line func(i int) string) string {
		var out strings.Builder
		for i := range n {
			out.WriteString(line(i) + "\n")
		}
		return out.String()
	}
	dated := func(n int, more string) string {
		return lines(n, func(i int) string {
			return fmt.Sprintf("- %s *(created %s%s)*", p.sentence(), day(i, n), strings.ReplaceAll(more, "DAY", day(i, n)))
		})
	}
	for i := range days {
		p.write("sessions/"+day(i, days)+".md", "# Sessions\n\n## Session: 17:00\n\n### Topics\n\n"+lines(20, func(int) string { return "- " + p.sentence() }))
	}
	p.write("state/decisions.md", "# Decisions\n\n| Date | Decision | Context / Rationale | Rejected Alternatives |\n|---|---|---|---|\n"+
		"| "+day(0, 1)+" | "+planted+" | one place to rotate keys<br>Files: gateway/** | middleware |\n"+
		lines(decisions, func(i int) string {
			return fmt.Sprintf("| %s | %s | %s | %s |", day(i, decisions), p.sentence(), p.sentence(), p.sentence())
		}))
	p.write("state/notes.md", "# Notes\n\n"+dated(entries/10, ""))
	p.write("state/current.md", "# Current State\n\n**Last Updated:** "+day(1, 1)+"\n\n## Active Priorities\n\n"+dated(5, "")+
		"\n## Active Context\n\n"+dated(30, "")+"\n## Recently Completed\n\n"+dated(100, ", completed DAY"))
	p.write("gateway/token.go", "package gateway\n")
	for n := 1; p.outside && n <= entries/200; n++ {
		p.write(fmt.Sprintf("docs/adr/%04d-record.md", n), fmt.Sprintf("# %d. %s\n\nDate: %s\n\n## Status\n\nAccepted\n\n## Context\n\n%s\n## Decision\n\n%s\n",
			n, p.sentence(), day(n-1, entries/200), lines(10, func(int) string { return p.sentence() + "." }), p.sentence()))
	}
	p.run("", "git", "init", "-q", "-b", "main")
	p.run("", "git", "config", "gc.autoDetach", "false") // or one could be running at the gc below
	p.run("", "git", "add", ".")
	p.run("", "git", "commit", "-qm", "Add the memory")
	p.run("", "daybook", "init")
	if commits > 0 {
		p.run(history(commits), "git", "fast-import", "--quiet")
		p.run("", "git", "reset", "-q", "--hard")
	}
	p.run("", "git", "gc", "-q")
	p.run("", "git", "clone", "-q", "--bare", ".", "../remote.git")
	p.run("", "git", "remote", "add", "origin", "../remote.git")
	p.run("", "git", "push", "-qu", "origin", "main")
	if p.outside {
		p.run("", "daybook", "init", "--store", "branch")
		p.run("", "daybook", "sync")
		p.run("", "git", "push", "-q")
	}
	p.run("", "git", "clone", "-q", "../remote.git", p.teammate().dir)
	if other := p.teammate(); p.outside {
		other.run("", "daybook", "init")
		p.err = other.err
	}
}

// history returns commits for git fast-import: one every ten minutes up to now,
// over 5,000 files, with a branch at every 500th.
func history(commits int) string {
	var out strings.Builder
	for i := range commits {
		at := time.Now().Add(time.Duration(i-commits) * 10 * time.Minute).Unix()
		fmt.Fprintf(&out, "commit refs/heads/main\nmark :%d\ncommitter Bench <bench@example.com> %d +0000\ndata <<END\nChange %d\nEND\n", i+1, at, i)
		if i == 0 {
			out.WriteString("from refs/heads/main^0\n")
		}
		fmt.Fprintf(&out, "M 644 inline src/%d/%d.txt\ndata <<END\n%d\nEND\n", i%70, i%5000, i)
		if i%500 == 0 {
			fmt.Fprintf(&out, "reset refs/heads/topic-%d\nfrom :%d\n", i, i+1)
		}
	}
	return out.String()
}
