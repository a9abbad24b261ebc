package memory_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/sessionlog"
)

var histories = flag.Int("histories", 80, "how many random pairs of branches TestTwoBranchesMergeAsInTheDirectWorkflow tries")

type files = map[string][]byte

var firstDay = time.Date(2026, 12, 20, 10, 0, 0, 0, time.UTC)

func view(f files, now time.Time) *memory.Memory {
	layout, _ := store.NewLayout(store.Defaults())
	return memory.View(layout, memory.Overlay{Under: noFiles{}, Over: f}, entry.Options{Now: now})
}

// branch is one line of work, done in both workflows at once.
type branch struct {
	t             testing.TB
	name          string
	now           time.Time
	direct, aside files
}

func startBranch(t testing.TB, name string, from files, now time.Time) *branch {
	return &branch{t: t, name: name, now: now, direct: from, aside: from}
}

// write saves a block: to the state files, and to a handoff file of its own.
func (b *branch) write(kind sessionlog.BlockKind, h sessionlog.Handoff) {
	b.t.Helper()
	b.now = b.now.Add(time.Second)
	block := sessionlog.Block{ID: fmt.Sprintf("%s%09x", b.name, b.now.Unix()), Title: kind.Title(b.now), At: b.now, Branch: b.name, Handoff: h}
	b.t.Log(b.name, b.now.Format(time.DateTime), strings.Join(strings.Fields(h.Markdown()), " "))
	b.direct = written(b.t, b.direct, b.now, func(m *memory.Memory) error {
		_, err := m.Apply(memory.Ops(&block)...)
		return err
	})
	block.Basis = view(b.aside, b.now).Basis(&block)
	b.aside = written(b.t, b.aside, b.now, func(m *memory.Memory) error {
		return m.AppendHandoff("sessions/"+b.now.Format("2006-01-02-1504-")+block.ID+".md", block)
	})
}

func (b *branch) change(ops ...memory.Op) {
	b.t.Helper()
	b.write(sessionlog.ChangeBlock, memory.Changes(ops...))
}

func (b *branch) add(e entry.Entry) {
	b.t.Helper()
	b.change(view(b.direct, b.now).Adding(e, b.now.Format(time.DateOnly)))
}

// changeAtRandom does one of the things that commands can do. word is new each time.
func (b *branch) changeAtRandom(r *rand.Rand, word string) {
	b.t.Helper()
	all := view(b.direct, b.now).Entries(entry.Thread, entry.Priority, entry.Blocker, entry.Decision)
	e := all[r.IntN(len(all))].Entry
	edit := func(set ...memory.Setting) { b.change(memory.Op{Verb: memory.Edit, Entry: e, Set: set}) }
	switch n := r.IntN(12); {
	case e.Kind == entry.Decision && e.Closed:
	case e.Kind == entry.Decision:
		b.add(entry.Entry{Kind: e.Kind, Text: "Use " + word, Supersedes: []string{e.Cite()}})
	case n == 0 || e.Closed:
		b.add(entry.Entry{Kind: e.Kind, Text: e.Text})
	case n == 1:
		b.add(entry.Entry{Kind: e.Kind, Text: e.Text, Next: word})
	case n == 2:
		b.add(entry.Entry{Kind: entry.Thread, Text: "Both sides think of this", Next: word})
	case n == 3:
		edit(memory.Setting{Name: "text", Value: "Reworded " + word})
	case n == 4:
		edit(memory.Setting{Name: "why", Value: word})
	case n == 5:
		edit(memory.Setting{Name: "tags", Value: word}, memory.Setting{Name: "due", Value: fmt.Sprintf("2027-01-%02d", 1+r.IntN(28))})
	case n == 6:
		edit(memory.Setting{Name: "next"})
	case n < 9:
		edit(memory.Setting{Name: "next", Value: word})
	case n == 9 && e.Kind != entry.Blocker:
		var h sessionlog.Handoff
		h.Add(sessionlog.Section{Name: sessionlog.Completed, Entries: []entry.Entry{{Kind: entry.Thread, Text: e.Text}}})
		b.write(sessionlog.UpdateBlock, h)
	default:
		b.change(memory.Closing(e, []string{"", word}[r.IntN(2)], b.now.Format(time.DateOnly))...)
	}
}

// mergedDirectly returns what the merge driver makes of two branches.
func mergedDirectly(t testing.TB, base, ours, theirs files) files {
	layout, _ := store.NewLayout(store.Defaults())
	merged := files{}
	for path := range union(ours, theirs) {
		result, err := memory.Merge(layout.Role(path), entry.Options{Now: firstDay}, base[path], ours[path], theirs[path])
		if err != nil || result.Conflict {
			t.Fatalf("%s does not merge: %v\n%s", path, err, result.Text)
		}
		merged[path] = result.Text
	}
	return merged
}

// union returns f with the files of more that it lacks, as a forge merges a branch of handoff files.
func union(f, more files) files {
	all := maps.Clone(more)
	maps.Copy(all, f)
	return all
}

func folded(t testing.TB, f files) files {
	t.Helper()
	return written(t, f, firstDay.AddDate(0, 1, 0), func(m *memory.Memory) error { return m.Fold(m.Pending()) })
}

// listing returns all that the entries say, in an order of its own. The parts of a
// joined field, and tags, are sorted: the driver orders them by the bytes of the whole file.
func listing(t testing.TB, f files) string {
	m := view(f, firstDay)
	if unread := m.Unread(entry.Writable()...); len(unread) > 0 {
		t.Fatalf("unread: %v", unread)
	}
	sorted := func(parts []string) []string { return slices.Sorted(slices.Values(parts)) }
	var lines []string
	for _, e := range m.Entries(entry.Writable()...) {
		if e.Kind == entry.Decision && e.Closed { // its day and mark come from whichever successor is first in the file
			e.ClosedOn, e.Conflict = "", ""
		}
		lines = append(lines, fmt.Sprintf("%s %q why=%q next=%q tags=%q due=%s created=%s updated=%s reopened=%s closed=%v %s superseded=%v conflict=%s",
			e.Kind, e.Text, sorted(strings.Split(e.Why, "; ")), sorted(strings.Split(e.Next, "; ")), sorted(e.Tags), e.Due,
			e.Date, e.Updated, e.Reopened, e.Closed, e.ClosedOn, e.Superseded, e.Conflict))
	}
	return strings.Join(sorted(lines), "\n")
}

// checkMerge checks that two branches give the direct workflow's entries, in either
// order and wherever a fold comes.
func checkMerge(t *testing.T, base files, a, b *branch) {
	t.Helper()
	want := listing(t, mergedDirectly(t, base, a.direct, b.direct))
	for name, f := range map[string]files{
		"neither folded": union(a.aside, b.aside), "folded together": folded(t, union(a.aside, b.aside)),
		"a folded": union(folded(t, a.aside), b.aside), "b folded": union(folded(t, b.aside), a.aside),
		"a folded, then b": folded(t, union(folded(t, a.aside), b.aside)), "b folded, then a": folded(t, union(folded(t, b.aside), a.aside)),
	} {
		if got := listing(t, f); got != want {
			t.Fatalf("%s:\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestTwoBranchesMergeAsInTheDirectWorkflow(t *testing.T) {
	start := startBranch(t, "0", nil, firstDay)
	start.add(entry.Entry{Kind: entry.Thread, Text: "Fix login", Next: "profile it", Why: "users wait", Tags: []string{"auth"}})
	start.add(entry.Entry{Kind: entry.Priority, Text: "Ship refresh"})
	start.add(entry.Entry{Kind: entry.Blocker, Text: "Waiting for keys"})
	start.add(entry.Entry{Kind: entry.Decision, Text: "Use Go"})
	for seed := range *histories {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(uint64(seed), 1))
			sides := []*branch{startBranch(t, "a", start.direct, start.now), startBranch(t, "b", start.direct, start.now)}
			for step := range 2 + r.IntN(14) {
				b := sides[r.IntN(2)]
				b.now = b.now.Add(time.Duration(r.IntN(20)) * time.Hour)
				b.changeAtRandom(r, fmt.Sprintf("word%02d", step))
				if got, want := listing(t, b.aside), listing(t, b.direct); got != want {
					t.Fatalf("the branch sees\n%s\nwant\n%s", got, want)
				}
			}
			checkMerge(t, start.direct, sides[0], sides[1])
		})
	}
}

// oneThread returns files that hold one thread, and that thread.
func oneThread(t *testing.T) (files, entry.Entry) {
	start := startBranch(t, "0", nil, firstDay)
	start.add(entry.Entry{Kind: entry.Thread, Text: "Fix login"})
	return start.direct, view(start.direct, firstDay).Entries(entry.Thread)[0].Entry
}

func setNext(e entry.Entry, next string) memory.Op {
	return memory.Op{Verb: memory.Edit, Entry: e, Set: []memory.Setting{{Name: "next", Value: next}}}
}

func TestDeletionAgainstAnotherChange(t *testing.T) {
	base, thread := oneThread(t)
	relist := memory.Op{Verb: memory.Add, Entry: entry.Entry{Kind: thread.Kind, Text: thread.Text}}
	for name, c := range map[string]struct {
		op                   memory.Op
		changedOn, deletedOn int
		stays                bool
	}{
		"listed again before":      {relist, 1, 2, false},
		"listed again after":       {relist, 2, 1, true},
		"listed, changing nothing": {relist, 0, 0, false},
		"edited before":            {setNext(thread, "ask"), 1, 2, true},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := startBranch(t, "a", base, firstDay.AddDate(0, 0, c.changedOn).Add(time.Hour)), startBranch(t, "b", base, firstDay.AddDate(0, 0, c.deletedOn))
			a.change(c.op)
			b.change(memory.Op{Verb: memory.Forget, Entry: thread})
			for i, f := range []files{union(a.aside, b.aside), union(folded(t, a.aside), b.aside), union(folded(t, b.aside), a.aside)} {
				if got := listing(t, f); (got != "") != c.stays {
					t.Errorf("order %d leaves %q", i, got)
				}
			}
		})
	}
}

func TestAnEditFollowsWhatItsWriterSawWhateverTheClocksSay(t *testing.T) {
	base, thread := oneThread(t)
	b := startBranch(t, "a", base, firstDay.Add(9*time.Hour))
	b.change(setNext(thread, "first"))
	b.now = b.now.Add(-5 * time.Hour)
	b.change(setNext(thread, "second"))
	if got, want := listing(t, b.aside), listing(t, b.direct); got != want || !strings.Contains(got, "second") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestACarriedOverBlockTakesEffectOnce(t *testing.T) {
	base, thread := oneThread(t)
	stranded := startBranch(t, "a", base, firstDay)
	stranded.change(setNext(thread, "first"))
	m := view(stranded.aside, firstDay)
	changes, err := view(base, firstDay).Adopt([]sessionlog.Block{m.Blocks(m.Pending()[0])[0].Block})
	if err != nil {
		t.Fatal(err)
	}
	adopted := maps.Clone(base)
	for _, c := range changes {
		adopted[c.Path] = c.New
	}
	later := startBranch(t, "b", adopted, firstDay.Add(time.Hour))
	later.change(setNext(thread, "second"))
	if got, want := listing(t, union(folded(t, later.aside), stranded.aside)), listing(t, later.direct); got != want {
		t.Errorf("once its own branch is merged after all:\n%s\nwant\n%s", got, want)
	}
}

// BenchmarkView reads 200 unfolded handoffs from as many branches. Each adds entries,
// finishes one, and lists again a thread that the others list too.
func BenchmarkView(b *testing.B) {
	var threads strings.Builder
	for n := range 250 {
		fmt.Fprintf(&threads, "- Look into case %d of the gateway *(created 2026-12-01)*\n", n)
	}
	base := files{"state/current.md": []byte("## Active Context\n\n" + threads.String())}
	all := base
	for n := range 200 {
		h, err := sessionlog.ParseHandoff(fmt.Appendf(nil, "### Summary\nSession %[1]d\n### Decisions\n- Decision %[1]d\n  - Why: reason %[1]d\n"+
			"### Open Threads\n- Thread %[1]d\n- Look into case %[2]d of the gateway\n### Completed\n- Look into case %[1]d of the gateway\n", n, 240+n%3), entry.Options{})
		if err != nil {
			b.Fatal(err)
		}
		side := startBranch(quiet{b}, "a", base, firstDay.Add(time.Duration(n)*time.Hour))
		side.write(sessionlog.EndBlock, h)
		all = union(all, side.aside)
	}
	for b.Loop() {
		if n := len(view(all, firstDay).Entries(entry.Thread)); n != 450 {
			b.Fatalf("%d threads", n)
		}
	}
}

// quiet keeps a benchmark from printing the log of its setup.
type quiet struct{ testing.TB }

func (quiet) Log(...any) {}
