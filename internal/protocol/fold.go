package protocol

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
)

// Folded is what fold did.
type Folded struct {
	Written
	Handoffs  []string `json:"handoffs"`
	Committed bool     `json:"committed"`
	Commit    string   `json:"commit,omitempty"`
	Checklist []Step   `json:"checklist"`
	Next      string   `json:"next,omitempty"`
}

// Fold applies the handoff files that HEAD holds to the state files, and commits
// the result unless told not to. It pushes nothing.
func Fold(ctx context.Context, s *store.Store, commit, dryRun bool) (r Folded, err error) {
	if s.Repo == nil {
		return r, fault.New("handoff files are folded once they are committed", "there is no git repository here")
	}
	r.Handoffs, r.Checklist = []string{}, []Step{}
	r.Written, err = Store(ctx, s, dryRun, func() ([]store.Change, error) {
		head, err := s.Repo.Head(ctx)
		if err != nil {
			return nil, err
		}
		committed, err := handoffsIn(ctx, s, head.Commit)
		if err != nil {
			return nil, err
		}
		m := memory.Open(s.Layout, s, s.Options())
		r.Handoffs = append(r.Handoffs, slices.DeleteFunc(m.Pending(), func(file string) bool { return !committed[path.Base(file)] })...)
		if err := m.Fold(r.Handoffs); err != nil {
			return nil, err
		}
		return m.Changes()
	})
	if err == nil && commit && !dryRun && len(r.Handoffs) == 0 {
		err = r.resume(ctx, s)
	}
	if err != nil || dryRun || len(r.Handoffs) == 0 {
		return r, err
	}
	r.Checklist = []Step{{"fold", Done, page.Count(len(r.Handoffs), "handoff") + " into " + page.Some(r.Files, 4)}}
	if !commit {
		return r, nil
	}
	o, err := Publishing(ctx, s)
	if err != nil {
		return r, err
	}
	o.Retry = "daybook fold"
	o.Kind, o.Paths, o.Summary = publish.Fold, r.Files, foldSummary(r.Handoffs)
	result := Report(publish.Commit(ctx, o), false)
	r.Committed, r.Commit, r.Next, r.Checklist = result.Committed, result.Commit, result.Next, append(r.Checklist, result.Checklist[0])
	return r, nil
}

// resume takes up a fold that was written and never committed.
func (r *Folded) resume(ctx context.Context, s *store.Store) error {
	head, err := s.Repo.Head(ctx)
	if err != nil {
		return err
	}
	h := s.Repo.History()
	defer h.Close()
	tree, err := h.Tree(ctx, head.Commit)
	if err != nil {
		return err
	}
	files, _, err := foldTree(ctx, s, tree)
	r.Handoffs = append(r.Handoffs, memory.Open(s.Layout, memory.InTree(ctx, tree), s.Options()).Pending()...)
	r.Files = append(r.Files, slices.Sorted(maps.Keys(files))...)
	return err
}

func foldSummary(files []string) string { return "fold " + page.Count(len(files), "handoff") }

// foldFirst folds before an end on the default branch. A fold that fails is
// reported and does not keep the handoff from being saved.
func foldFirst(ctx context.Context, s *store.Store) []Step {
	if s.Repo == nil || len(memory.Open(s.Layout, s, s.Options()).Pending()) == 0 {
		return nil
	}
	at, err := locate(ctx, s)
	if underWay, _ := s.Repo.Operation(ctx); err != nil || at.aside || at.head.Detached() || underWay != git.NoOperation {
		return nil
	}
	folded, err := Fold(ctx, s, true, false)
	if err != nil {
		return []Step{{"fold", Failed, err.Error()}}
	}
	return folded.Checklist[:min(1, len(folded.Checklist))]
}

// foldTree recomputes a fold on another commit.
func foldTree(ctx context.Context, s *store.Store, tree *git.Tree) (publish.Files, string, error) {
	m := memory.Open(s.Layout, memory.InTree(ctx, tree), s.Options())
	pending := m.Pending()
	if err := m.Fold(pending); err != nil {
		return nil, "", err
	}
	changes, err := m.Changes()
	files := publish.Files{}
	for _, c := range changes {
		files[c.Path] = c.New
	}
	return files, foldSummary(pending), err
}

// Print implements page.Result.
func (r Folded) Print(p *page.Page) {
	if len(r.Handoffs) == 0 {
		p.Linef("nothing to fold")
		return
	}
	r.Written.Print(p)
	Published{Checklist: r.Checklist, Next: r.Next}.Print(p)
}

// NeedsPerson implements page.Failing.
func (r Folded) NeedsPerson() bool { return Published{Checklist: r.Checklist}.NeedsPerson() }
