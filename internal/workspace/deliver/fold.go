package deliver

import (
	"context"
	"maps"
	"slices"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Folded is what fold did.
type Folded struct {
	report.Written
	Handoffs  []string         `json:"handoffs"`
	Committed bool             `json:"committed"`
	Commit    string           `json:"commit,omitempty"`
	Checklist report.Checklist `json:"checklist"`
	Next      string           `json:"next,omitempty"`
}

// Fold applies the handoff files that HEAD holds to the state files, and commits
// the result unless told not to. It pushes nothing.
func Fold(ctx context.Context, ws *workspace.Workspace, commit, dryRun bool) (r Folded, err error) {
	if ws.Repo == nil {
		return r, fault.New("handoff files are folded once they are committed", "there is no git repository here")
	}
	r.Handoffs, r.Checklist = []string{}, report.Checklist{}
	r.Written, err = ws.Transact(ctx, dryRun, func() ([]store.Change, error) {
		committed, err := ws.CommittedLogs(ctx)
		if err != nil {
			return nil, err
		}
		m := ws.Stored()
		r.Handoffs = append(r.Handoffs, slices.DeleteFunc(m.Pending(), func(file string) bool { return !committed[file] })...)
		if err := m.Fold(r.Handoffs); err != nil {
			return nil, err
		}
		return m.Changes()
	})
	if err != nil || dryRun {
		return r, err
	}
	if commit && len(r.Handoffs) == 0 {
		err = r.resume(ctx, ws)
	}
	if err != nil || len(r.Handoffs) == 0 {
		return r, err
	}
	r.Checklist = report.Checklist{{Step: "fold", Status: report.Done, Detail: page.Count(len(r.Handoffs), "handoff") + " into " + page.Some(r.Files, 4)}}
	if commit {
		err = r.commit(ctx, ws)
	}
	return r, err
}

// resume takes up a fold that was written and never committed.
func (r *Folded) resume(ctx context.Context, ws *workspace.Workspace) error {
	committed, err := ws.Committed(ctx)
	if err != nil {
		return err
	}
	files, handoffs, err := foldAll(ws.StoredIn(committed))
	r.Handoffs = append(r.Handoffs, handoffs...)
	r.Files = append(r.Files, slices.Sorted(maps.Keys(files))...)
	return err
}

func (r *Folded) commit(ctx context.Context, ws *workspace.Workspace) error {
	o, err := Options(ctx, ws)
	if err != nil {
		return err
	}
	o.Kind, o.Paths, o.Summary, o.Retry = publish.Fold, r.Files, foldSummary(r.Handoffs), "daybook fold"
	result := report.PublishedFrom(publish.Commit(ctx, o), false)
	r.Committed, r.Commit, r.Next = result.Committed, result.Commit, result.Next
	r.Checklist = append(r.Checklist, result.Checklist[0])
	return nil
}

// foldAll folds all of m's handoff files, and returns the files that result.
func foldAll(m *memory.Memory) (files publish.Files, handoffs []string, err error) {
	handoffs = m.Pending()
	if err := m.Fold(handoffs); err != nil {
		return nil, handoffs, err
	}
	changes, err := m.Changes()
	files = publish.Files{}
	for _, c := range changes {
		files[c.Path] = c.New
	}
	return files, handoffs, err
}

func foldSummary(files []string) string { return "fold " + page.Count(len(files), "handoff") }

// Print implements page.Result.
func (r Folded) Print(p *page.Page) {
	if len(r.Handoffs) == 0 {
		p.Linef("nothing to fold")
		return
	}
	r.Written.Print(p)
	r.Checklist.Print(p)
	report.PrintAdvice(p, "next", r.Next)
}

// NeedsPerson implements page.Failing.
func (r Folded) NeedsPerson() bool { return r.Checklist.NeedsPerson() }
