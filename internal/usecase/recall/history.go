package recall

import (
	"context"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/terms"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace/branches"
	"github.com/daybook/daybook/internal/workspace/history"
	"github.com/daybook/daybook/sessionlog"
)

// entriesElsewhere returns the lasting entries that only other branches and worktrees have.
func (x *Searcher) entriesElsewhere(ctx context.Context) []index.Doc {
	var docs []index.Doc
	for _, e := range branches.Entries(ctx, x.home) {
		docs = append(docs, entryDoc(e))
	}
	return docs
}

// branchDocs returns those, and what else the handoffs that only other branches have say.
// What they add is an entry of its kind, and the rest are lines of a log.
func (x *Searcher) branchDocs(ctx context.Context) []index.Doc {
	ws := x.home
	if ws.Personal {
		return nil
	}
	docs := x.entriesElsewhere(ctx)
	for n, b := range branches.Of(ctx, ws).Unmerged(ws.StoredIn(ws.Visible())) {
		cited := func(e entry.Entry) memory.Entry {
			e.Date = dates.Day(b.At, ws.Now)
			return memory.Entry{Entry: e, File: b.File, Origin: b.Ref}
		}
		for _, op := range memory.Ops(&b.Block.Block) {
			if e := cited(op.Entry); op.Verb == memory.Add && !branches.IsShared(e.Kind) {
				e.ID = wording.Hash(e.Key())
				docs = append(docs, entryDoc(e))
			}
		}
		for _, section := range b.Sections {
			if b.Kind() == sessionlog.ChangeBlock || sessionlog.KindOf(section.Name) != "" && !sessionlog.Finishes(section.Name) {
				continue
			}
			for _, e := range section.Entries {
				e.ID, e.Kind = "", entry.Session
				d := sectionDoc(cited(e), section.Name)
				d.Block = n + 1
				if sessionlog.Finishes(section.Name) {
					d.Keys = []string{wordsKey(e.Text)}
				}
				docs = append(docs, d)
			}
		}
	}
	return docs
}

const (
	// maxCommits is how many of the newest commits are searched.
	maxCommits = 2000
	// shownCommits is how many appear beside the results, unasked, and aloneCommits in their place.
	shownCommits, aloneCommits = 2, 5
)

// withCommits returns a Searcher whose last member holds the messages of recent
// commits, without merges and daybook's own. The caller closes that member.
func (x *Searcher) withCommits(ctx context.Context, h *history.History) *Searcher {
	if h == nil {
		return x.with(nil)
	}
	dir := ""
	if x.home.Exists() {
		dir = x.home.Code().Cache().File(indexName + "-commits")
	}
	x = x.withIndex(index.Open(dir))
	m := x.members[len(x.members)-1]
	x.warn(m, m.index.Refresh(ctx, []index.Source{{Key: "git history", Version: h.Head.Commit}}, func(index.Source) ([]index.Doc, error) {
		commits, err := h.Git.Commits(ctx, git.Query{Limit: maxCommits})
		var docs []index.Doc
		for _, c := range commits {
			if len(c.Parents) < 2 && c.Session() == "" && !strings.HasPrefix(c.Subject, "daybook: ") {
				subject, _ := secret.Redact(page.Cut(c.Subject, 300))
				docs = append(docs, index.Doc{ID: c.ID, Kind: string(Commit), Text: subject, Detail: commitDetail(c), Date: dates.Day(c.AuthorTime, x.home.Now)})
			}
		}
		return docs, err
	}))
	return x
}

// commitDetail returns a commit's body without its trailers, as a document's Detail.
func commitDetail(c git.Commit) string {
	lines := slices.DeleteFunc(strings.Split(page.Cut(c.Body(), 2000), "\n"), func(line string) bool {
		key, _, _ := strings.Cut(line, ": ")
		return key != line && strings.Contains(key, "-") && !strings.Contains(key, " ")
	})
	body, _ := secret.Redact(strings.Join(strings.Fields(strings.Join(lines, " ")), " "))
	return sectionDoc(memory.Entry{Entry: entry.Entry{Detail: body}}, "").Detail
}

// commits returns the few commits whose messages match well, and more of them if memory has
// nothing. They are searched apart, so that a long history does not change how memory is ranked.
func (x *Searcher) commits(ctx context.Context, h *history.History, q index.Query, alone bool) []Result {
	all := x.withCommits(ctx, h)
	all.members = all.members[len(all.members)-1:]
	defer all.Close()
	found, err := index.Search(ctx, q, all.indexes()...)
	x.warn(all.members[0], err)
	p, needed := all.newPicker(q, shownCommits), len(contentStems(q.Text))
	if alone {
		p.limit, needed = aloneCommits, 1
	} else if needed > 2 {
		needed = (needed + 2) / 2
	}
	for _, hit := range found.Hits {
		hasEnough := len(contentStems(strings.Join(hit.Words, " "))) >= needed || len(hit.Words) == len(terms.Of(q.Text))
		if (len(found.Corrections) == 0 || alone && len(hit.Words) > len(found.Corrections)) && (hit.Passes(x.Gate.Words) || hasEnough && (needed > 0 || alone)) {
			p.offer(ctx, hit)
		}
	}
	return p.results
}
