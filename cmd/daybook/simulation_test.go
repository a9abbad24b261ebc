package main

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/testkit/gittest"
	"github.com/daybook/daybook/internal/workspace/report"
)

var (
	simSeeds     = flag.Int("seeds", 2, "how many seeds TestSimulation runs; each is played in both workflows")
	simFirstSeed = flag.Int("first-seed", 0, "the seed that TestSimulation starts from, so that a long run can be split")
	simSteps     = flag.Int("steps", 60, "how many random steps each seed takes")
)

// workflow indexes what the simulation has once for each workflow.
type workflow int

const (
	direct workflow = iota
	pullRequests
)

var workflows = [...]workflow{direct, pullRequests}

func (w workflow) String() string { return [...]string{"direct", "pull-request"}[w] }

// worldAhead dates the first commits a week into the simulated days' future, as a wrong clock
// would. By the real clock a seed would play differently from one day to the next.
func worldAhead(t *testing.T) *gittest.World {
	t.Helper()
	w := gittest.NewWorld(t)
	w.Env = append(w.Env, "GIT_AUTHOR_DATE=2027-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2027-01-01T00:00:00Z")
	return w
}

// TestSimulation lets three clones with skewed clocks change memory at random and
// exchange it in every way that git offers. Each step is taken in both workflows,
// which must show the same entries: see itemHistory. An oracle judges the outcome of each.
func TestSimulation(t *testing.T) {
	t.Parallel()
	names := []string{"a", "b", "c"}
	var starts [len(workflows)]*gittest.World
	for _, w := range workflows {
		world, clones := newTeamIn(t, worldAhead(t), names, "--workflow", w.String())
		for _, c := range clones {
			c.Git("remote", "set-url", "origin", "../remote.git")
			if w == pullRequests { // a forge knows no driver
				c.Write(".git/info/attributes", "* !merge\n")
			}
		}
		starts[w] = world
	}
	for seed := *simFirstSeed; seed < *simFirstSeed+*simSeeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := &simulation{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 0)), now: time.Date(2026, 12, 25, 9, 0, 0, 0, time.UTC), remote: knowledge{}}
			s.copyTeams(starts, names)
			for range *simSteps {
				s.step()
			}
			s.finish()
		})
	}
}

// TestSimulationOutside plays the same steps with a branch store in the place of the direct
// workflow, and a private one in that of pull requests. Only the code has branches.
func TestSimulationOutside(t *testing.T) {
	t.Parallel()
	for seed := *simFirstSeed; seed < *simFirstSeed+*simSeeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := &simulation{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 0)), now: time.Date(2026, 12, 25, 9, 0, 0, 0, time.UTC), remote: knowledge{}, outside: true}
			s.addClones([]string{"a", "b", "c"})
			for w, kind := range []store.Kind{store.Branch, store.Private} {
				_, machines := newMachinesIn(t, worldAhead(t), kind, len(s.clones))
				for i, c := range s.clones {
					c.repos[w] = machines[i]
				}
			}
			for range *simSteps {
				s.step()
			}
			s.finish()
		})
	}
}

type simulation struct {
	*testing.T
	*rand.Rand
	// Each oracle has the same items, in the same order, and so has histories.
	oracles   [len(workflows)]oracle
	histories []*itemHistory
	remote    knowledge
	clones    []*simClone
	now       time.Time // the true time
	serial    int
	mistakes  int
	outside   bool
}

// simClone is one person, who has a repository in each workflow.
type simClone struct {
	repos  [len(workflows)]*gittest.Repo
	name   string
	skew   time.Duration
	zone   *time.Location
	branch string // "" on main
	dirty  bool
	// mistaken is the session whose handoff it is about to take back, or "".
	mistaken string
	// The changes that its main and its other branch hold.
	onMain, onBranch knowledge
}

// knows returns the changes that the checked-out branch holds.
func (c *simClone) knows() knowledge {
	if c.branch == "" {
		return c.onMain
	}
	return c.onBranch
}

func (s *simulation) addClones(names []string) {
	for _, name := range names {
		s.clones = append(s.clones, &simClone{
			name: name, skew: time.Duration(s.IntN(361)-180) * time.Minute, zone: time.FixedZone("", (s.IntN(24)-11)*3600), onMain: knowledge{},
		})
	}
}

func (s *simulation) copyTeams(starts [len(workflows)]*gittest.World, names []string) {
	s.addClones(names)
	for w, start := range starts {
		world := gittest.NewWorld(s.T)
		world.Env = append(world.Env, "GORACE=atexit_sleep_ms=0")
		for _, name := range append([]string{"remote.git"}, names...) {
			if err := os.CopyFS(filepath.Join(world.Dir, name), os.DirFS(filepath.Join(start.Dir, name))); err != nil {
				s.Fatal(err)
			}
		}
		for _, c := range s.clones {
			c.repos[w] = world.Folder(c.name)
		}
	}
}

func (s *simulation) unique(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s%03d", prefix, s.serial)
}

// tick lets a moment pass, logs what the clone is about to do, and returns its
// repositories with its own clock set.
func (s *simulation) tick(c *simClone, what ...string) (repos [len(workflows)]*gittest.Repo) {
	s.now = s.now.Add(time.Duration(s.IntN(3)) * time.Second)
	local := s.now.Add(c.skew).In(c.zone)
	s.Log(c.name, c.branch, local.Format(time.RFC3339), strings.Join(what, " "))
	for w, r := range c.repos {
		repos[w] = r.At(local).With("DAYBOOK_NOW=" + local.Format(time.RFC3339))
	}
	return repos
}

func (s *simulation) daybook(c *simClone, input string, args ...string) {
	s.Helper()
	for _, r := range s.tick(c, append(args, strings.ReplaceAll(input, "\n", " "))...) {
		mustRun(s.T, r, input, args...)
	}
}

func (s *simulation) git(c *simClone, args ...string) {
	s.Helper()
	for _, r := range s.tick(c, append([]string{"git"}, args...)...) {
		r.Git(args...)
	}
}

// look lists a clone's entries, and checks that both workflows show the same.
func (s *simulation) look(c *simClone) (entries [len(workflows)][]report.Entry) {
	s.Helper()
	for w, r := range s.tick(c, "list") {
		entries[w] = allEntries(s.T, r)
	}
	for _, h := range s.histories {
		h.compare(s.T, entries[direct], entries[pullRequests])
	}
	if s.Failed() {
		s.FailNow()
	}
	return entries
}

func (s *simulation) step() {
	s.now = s.now.Add(time.Duration(s.Int64N(int64([]time.Duration{time.Minute, time.Hour, 24 * time.Hour}[s.IntN(3)]))))
	c := s.clones[s.IntN(len(s.clones))]
	switch n := s.IntN(100); {
	case c.mistaken != "":
		s.undo(c)
	case n < 8:
		s.add(c)
	case n < 12:
		s.mistake(c)
	case n < 58:
		s.change(c)
	case n < 70:
		s.end(c)
	case n < 82 && c.branch == "":
		s.sync(c)
	case n < 82:
		s.update(c)
	case s.outside && n < 94:
		s.git(c, "switch", "--quiet", "--create", s.unique("topic"))
	case s.outside:
		s.git(c, "switch", "--quiet", "--detach")
	case n < 88 && c.branch == "":
		mustRun(s.T, s.tick(c, "fold")[pullRequests], "", "fold")
	case c.branch == "":
		s.branch(c)
	default:
		s.land(c, s.IntN(3) == 0)
	}
}

// newItem starts an item that a clone is about to add, and returns its text.
func (s *simulation) newItem(c *simClone, kind string) string {
	name := s.unique("item")
	for w := range s.oracles {
		s.oracles[w].newItem(name, kind)
	}
	h := &itemHistory{name: name}
	h.record(listing, c.knows())
	s.histories = append(s.histories, h)
	return s.oracles[direct].items[len(s.histories)-1].first
}

func (s *simulation) add(c *simClone) {
	kinds := []string{"thread", "thread", "priority", "blocker", "weekly", "note", "decision"}
	kind := kinds[s.IntN(len(kinds))]
	s.daybook(c, "", "add", kind, s.newItem(c, kind))
	c.dirty = true
}

// dice is the chance in one change, drawn once for both workflows.
type dice struct {
	action, version int
	serial          string
}

func (d dice) pick(versions []report.Entry) report.Entry {
	byWords := func(a, b report.Entry) int { return strings.Compare(a.Text+a.Next, b.Text+b.Next) }
	return slices.SortedFunc(slices.Values(versions), byWords)[d.version%len(versions)]
}

func (s *simulation) change(c *simClone) {
	if len(s.histories) == 0 {
		s.add(c)
		return
	}
	i := max(0, len(s.histories)-1-s.IntN(5))
	d := dice{action: s.IntN(12), version: s.IntN(60), serial: s.unique("")}
	entries := s.look(c)
	for w, r := range s.tick(c, "change", s.histories[i].name) {
		kind := s.changeIn(r, s.oracles[w].items[i], entries[w], d)
		if kind == undoneClosing && workflow(w) == direct {
			s.histories[i].record(closing, c.knows())
			kind = reopening
		}
		if kind != nothing && workflow(w) == direct {
			s.histories[i].record(kind, c.knows())
		}
		c.dirty = c.dirty || kind != nothing
	}
}

// changeIn edits, lists again, closes or reopens an item, or adds one that the clone
// has not heard of. A decision is only ever superseded.
func (s *simulation) changeIn(r *gittest.Repo, it *item, entries []report.Entry, d dice) changeKind {
	s.Helper()
	run := func(args ...string) {
		s.Log("   ", strings.Join(args, " "))
		mustRun(s.T, r, "", args...)
	}
	open, closed := it.among(entries)
	isDecision := it.kind == "decision"
	switch {
	case len(open)+len(closed) == 0 && d.action < 2 && !isDecision:
		run("add", it.kind, it.first)
		return listing
	case len(open) == 0 && len(closed) > 0 && d.action < 5:
		it.record(false, s.now)
		if d.action < 3 {
			run("add", it.kind, d.pick(closed).Text)
		} else {
			run("reopen", d.pick(closed).ID)
		}
		return reopening
	case len(open) == 0:
		return nothing
	case d.action < 5 || isDecision:
		it.texts.replace("text"+d.serial, open)
		run("edit", d.pick(open).ID, it.name+" text"+d.serial)
		return textEdit
	case d.action < 7:
		it.nexts.replace("next"+d.serial, open)
		run("edit", d.pick(open).ID, "--next", "next"+d.serial)
		return nextEdit
	case d.action < 8:
		run("add", it.kind, d.pick(open).Text)
		return listing
	case d.action < 9 && len(open) == 1:
		it.record(true, s.now)
		it.record(false, s.now)
		run("close", open[0].ID)
		run("undo")
		return undoneClosing
	}
	it.record(true, s.now)
	for ; len(open) > 0; open, _ = it.among(allEntries(s.T, r)) {
		run("close", d.pick(open).ID)
	}
	return closing
}

func (s *simulation) end(c *simClone) {
	var completed [len(workflows)]string
	if len(s.histories) > 0 && s.IntN(2) == 0 {
		completed = s.complete(c, s.IntN(len(s.histories)))
	}
	summary, decision := s.unique("Session "), s.unique("Decision ")
	handoff := fmt.Sprintf("### Summary\n%s\n### Decisions\n- %s\n### Open Threads\n- %s\n### Next Actions\n- Go on\n", summary, decision, s.newItem(c, "thread"))
	args := []string{"end", "--session", s.unique("s")}
	if c.branch != "" || s.IntN(4) == 0 {
		args = append(args, "--no-push")
	} else {
		s.exchange(c)
	}
	for w, r := range s.tick(c, append(args, strings.ReplaceAll(handoff+completed[direct], "\n", " "))...) {
		o := &s.oracles[w]
		o.summaries, o.decisions = append(o.summaries, summary), append(o.decisions, decision)
		mustRun(s.T, r, handoff+completed[w], args...)
	}
	c.dirty = false
}

// complete returns the section of a handoff that finishes an item, where one can.
func (s *simulation) complete(c *simClone, i int) (sections [len(workflows)]string) {
	for w, entries := range s.look(c) {
		it := s.oracles[w].items[i]
		if open, _ := it.among(entries); len(open) == 1 && (it.kind == "thread" || it.kind == "priority") {
			it.record(true, s.now)
			sections[w] = "### Completed\n- " + open[0].Text + "\n"
		}
	}
	if sections[direct] != "" {
		s.histories[i].record(closing, c.knows())
	}
	return sections
}

// exchange notes that a clone's main and the remote now hold the same changes.
func (s *simulation) exchange(c *simClone) {
	maps.Copy(s.remote, c.onMain)
	maps.Copy(c.onMain, s.remote)
}

func (s *simulation) commit(c *simClone) {
	if c.dirty {
		s.daybook(c, "", "sync", "--no-push")
	}
	c.dirty = false
}

// sync may push merges and squashes too, which are the user's own commits.
func (s *simulation) sync(c *simClone) {
	s.daybook(c, "", "sync", "--push")
	s.exchange(c)
	c.dirty = false
}

// branch syncs first, or the pull request would carry main's own changes.
func (s *simulation) branch(c *simClone) {
	s.sync(c)
	c.branch, c.onBranch = s.unique("topic"), maps.Clone(c.onMain)
	s.git(c, "switch", "--quiet", "--create", c.branch)
}

// update brings the remote's main into the clone's branch.
func (s *simulation) update(c *simClone) {
	s.commit(c)
	s.git(c, "fetch", "--quiet")
	s.combine(c, []string{"merge", "rebase"}[s.IntN(2)], "origin/main")
	maps.Copy(c.onBranch, s.remote)
}

// land gets the clone's branch into main by a merge, a rebase or a squash, and pushes that.
func (s *simulation) land(c *simClone, goOn bool) {
	s.commit(c)
	s.git(c, "switch", "--quiet", "main")
	s.sync(c)
	switch s.IntN(3) {
	case 0:
		s.combine(c, "merge", "--no-ff", c.branch)
	case 1:
		s.combine(c, "rebase", "main", c.branch)
		s.git(c, "switch", "--quiet", "--force-create", "main")
		maps.Copy(c.onBranch, c.onMain)
	default:
		s.combine(c, "merge", "--squash", c.branch)
		s.git(c, "commit", "--quiet", "--allow-empty", "--message", "Squash "+c.branch)
		for change := range c.onBranch {
			change.mergedTwice = change.mergedTwice || goOn && !c.onMain[change]
		}
	}
	maps.Copy(c.onMain, c.onBranch)
	s.sync(c)
	if goOn {
		s.git(c, "switch", "--quiet", c.branch)
	} else {
		c.branch = ""
	}
}

// combine runs a merge or a rebase, which must not stop. One time in four the direct
// workflow's driver refuses every file instead, and resolve has to finish the job.
func (s *simulation) combine(c *simClone, verb string, args ...string) {
	args = append([]string{verb, "--quiet"}, args...)
	if s.IntN(4) > 0 {
		s.git(c, args...)
		return
	}
	repos := s.tick(c, append([]string{"git, with no driver,"}, args...)...)
	repos[pullRequests].Git(args...)
	for next := args; ; next = []string{verb, "--continue"} {
		_, err := repos[direct].Try(append([]string{"-c", "merge.daybook.driver=false"}, next...)...)
		if err == nil {
			return
		} else if !strings.Contains(err.Error(), "CONFLICT") {
			s.Fatal(err)
		}
		mustRun(s.T, repos[direct], "", "resolve")
		if slices.Contains(args, "--squash") {
			return
		}
	}
}

func (s *simulation) finish() {
	for _, c := range s.clones {
		if c.mistaken != "" {
			s.undo(c)
		}
		if c.branch != "" {
			s.land(c, false)
		} else {
			s.sync(c)
		}
	}
	last := s.clones[len(s.clones)-1]
	s.daybook(last, "### Summary\nThe last session\n", "end")
	for _, c := range s.clones[:len(s.clones)-1] {
		s.sync(c)
	}
	entries := s.look(last)
	logCoverage(s.T, s.histories)
	for _, w := range workflows {
		var repos []*gittest.Repo
		for _, c := range s.clones {
			repos = append(repos, storeOf(s.T, c.repos[w]))
			s.checkMistakesAreGone(c, w)
		}
		checkLevel(s.T, repos...)
		checkSessions(s.T, repos[len(repos)-1], append(s.oracles[w].summaries, "The last session"))
		s.oracles[w].judge(s.T, w.String(), entries[w])
		if s.Failed() {
			s.Log(readAll(s.T, last.repos[w], "state/*.md"))
		}
	}
}
