package recall

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/action"
	"github.com/daybook/daybook/internal/filestat"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/skim"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/internal/workspace/related"
	"github.com/daybook/daybook/internal/workspace/report"
)

// The tool hooks run on every call, and cannot afford to look at every log. So they have an
// index of their own, which holds only the entries that are tied to a file or a command,
// and those that hold everywhere. Its number changes whenever the same entries would give other keys.
const tiedIndex = "tied-1"

// The keys of that index, beside those of package action.
const (
	ruleKey    = "rule"
	deadEndKey = "dead end"
)

func successorKey(id string) string { return "after " + id }

// OpenTied is Open for About and Standing, which are all that the Searcher can answer.
// While memory is unchanged, its cost does not depend on how much there is.
func OpenTied(ctx context.Context, ws *workspace.Workspace) *Searcher {
	return open(ws, nil, tiedIndex, func(m *member) error {
		settled, _ := filestat.File(string(m.store.Shared), local.SettledFile)
		entries := index.Source{Key: "entries", Version: entriesVersion(m.store) + settled.Version}
		return m.index.Refresh(ctx, []index.Source{entries}, func(index.Source) ([]index.Doc, error) { return tiedDocs(m.store), nil })
	})
}

// tiedDocs returns them newest first, without those that a later decision is likely to have replaced.
func tiedDocs(ws *workspace.Workspace) []index.Doc {
	reversals := sync.OnceValue(func() map[string]related.Reversal {
		byOld := map[string]related.Reversal{}
		for _, r := range related.Unsettled(ws) {
			byOld[r.Old.ID] = r
		}
		return byOld
	})
	entries := ws.Skimmed(skim.Wanted{Also: func(s skim.Stub) bool { return s.Tied }}).Refs(func(e *memory.Entry) bool {
		_, warns := memory.StillWarns(e.Entry)
		return warns || e.Open(ws.Today())
	}, entry.Writable()...)
	var docs []index.Doc
	for _, e := range slices.Backward(entries) {
		keys := tiedKeys(*e)
		if len(keys) == 0 {
			continue
		}
		if e.Kind == entry.Decision || e.Kind == entry.Skip {
			r, reversed := reversals()[e.ID]
			if reversed && (r.Odds >= match.Likely || e.Kind == entry.Skip) {
				continue
			}
			if reversed {
				docs = append(docs, index.Doc{ID: r.New.ID, Text: r.New.Text, Keys: []string{successorKey(e.ID)}})
			}
		}
		d := entryDoc(*e)
		d.Keys = keys
		docs = append(docs, d)
	}
	return redactedDocs(docs)
}

func tiedKeys(e memory.Entry) []string {
	keys := action.KeysOf(e.Entry)
	switch {
	case e.Pinned, e.Kind == entry.Note && match.IsRule(e.Text):
		return append(keys, ruleKey)
	case e.Kind == entry.Skip && !e.Closed:
		return append(keys, deadEndKey)
	}
	return keys
}

// lookUp returns the results that have one of the keys, and still hold.
func (x *Searcher) lookUp(ctx context.Context, keys ...string) ([]Result, error) {
	var results []Result
	seen, today := map[string]bool{}, x.home.Today()
	for i, m := range x.members {
		docs, err := m.index.Lookup(ctx, keys...)
		if err != nil {
			return nil, err
		}
		for _, d := range docs {
			if e, _ := entryOf(d); !seen[e.ID] && holdsOn(d, today) {
				results, seen[e.ID] = append(results, x.result(index.Hit{Index: i}, e, "", today)), true
			}
		}
	}
	return results, nil
}

// maxTied is how many entries one file or command can bring up in a session, over several calls.
const maxTied = 6

// About returns the entries that are tied to some files, given by their absolute paths, or to
// the commands of a shell's line, which runs in the workspace's folder. The best come first.
func (x *Searcher) About(ctx context.Context, files []string, line string) (Reminders, error) {
	commands := slices.DeleteFunc(action.Commands(line), func(c action.Command) bool { return c.Program() == "daybook" })
	a := action.Action{Commands: commands}
	for _, file := range files {
		a.Files = append(a.Files, x.home.CodePaths(file)...)
	}
	if len(a.Files)+len(a.Commands) == 0 {
		return Reminders{}, nil
	}
	results, err := x.lookUp(ctx, a.Keys()...)
	results = action.Ranked(a, results, func(r Result) entry.Entry { return r.source.Entry })
	var r Reminders
	for _, result := range results[:min(len(results), maxTied)] {
		m := x.members[slices.IndexFunc(x.members, func(m member) bool { return m.store == result.store })]
		if later, _ := m.index.Lookup(ctx, successorKey(result.ID)); len(later) > 0 { // lookUp has reported a damaged index
			result.Successor = &Successor{ID: later[0].ID, Text: later[0].Text}
		}
		r.add(result, x.home.Today())
	}
	return r, err
}

// FilesIn returns the files that a shell's line names and that exist, as absolute paths.
func FilesIn(ws *workspace.Workspace, line string) []string {
	const most = 8
	var files []string
	shell := ws.Env
	for _, c := range action.Commands(line) {
		if c.Program() == "cd" && len(c) == 2 {
			shell = shell.In(shell.Abs(c[1]))
		}
		if c.Program() == "daybook" || c.Program() == "git" { // neither reads them for the agent
			continue
		}
		for _, word := range c {
			file := shell.Abs(strings.TrimLeft(word, "<"))
			if len(files) == most || !strings.ContainsAny(word, "./") {
				continue
			}
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
				files = append(files, file)
			}
		}
	}
	return files
}

// Standing returns what holds for any work: the rules, pinned ones first, and the open dead ends.
func (x *Searcher) Standing(ctx context.Context) (Reminders, error) {
	results, err := x.lookUp(ctx, ruleKey, deadEndKey)
	slices.SortStableFunc(results, func(a, b Result) int { return one(b.Pinned) - one(a.Pinned) })
	var r Reminders
	for _, result := range results {
		if result.Status == report.Open {
			r.add(result, x.home.Today())
		}
	}
	return r, err
}
