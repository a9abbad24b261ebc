package protocol

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// fetchTime is how long start and drift wait for the remote.
const fetchTime = 3 * time.Second

// Fetch brings the remote's branches up to date, briefly and without prompting.
// tried is false where there is no remote.
func Fetch(ctx context.Context, s *store.Store) (tried bool, err error) {
	if s.Repo == nil {
		return false, nil
	}
	head, _ := s.Repo.Head(ctx)
	remote, err := s.Repo.PushRemote(ctx, head.Branch)
	if err != nil || remote == nil {
		return false, nil
	}
	return true, s.Repo.Fetch(ctx, remote, fetchTime)
}

// Drifted is where this checkout and others, or memory and the code, have parted.
type Drifted struct {
	Overlaps []drift.Overlap  `json:"overlaps"`
	Code     []drift.Outdated `json:"code"`
	Warnings []string         `json:"warnings"`
}

// Drift looks for overlaps and for entries that the code has left behind. What
// goes wrong is a warning, since a failing command aborts a skill.
func Drift(ctx context.Context, s *store.Store, offline bool) Drifted {
	r := Drifted{Overlaps: []drift.Overlap{}, Code: []drift.Outdated{}, Warnings: []string{}}
	warn := func(what string, err error) {
		if err != nil {
			r.Warnings = append(r.Warnings, what+": "+err.Error())
		}
	}
	if s.Repo == nil {
		return r
	}
	if !offline {
		_, err := Fetch(ctx, s)
		warn("could not fetch, so this goes by the last fetch", err)
	}
	changed, err := s.Repo.Status(ctx)
	warn("could not list your changes", err)
	var files []string
	for _, f := range changed {
		files = append(files, f.Path)
	}
	r.Overlaps, err = overlaps(ctx, s, files)
	warn("could not look for overlaps", err)
	h := OpenHistory(ctx, s)
	defer h.Close()
	open := View(s).OpenEntries(entry.Writable()...)
	r.Code, err = h.Outdated(open, false)
	warn("could not compare memory with the code", err)
	return r
}

// overlaps takes the uncommitted files, in which a folder ends in a slash.
func overlaps(ctx context.Context, s *store.Store, uncommitted []string) ([]drift.Overlap, error) {
	h := OpenHistory(ctx, s)
	if h == nil {
		return []drift.Overlap{}, nil
	}
	defer h.Close()
	record := local.Current(s)
	files := slices.Concat(uncommitted, record.Edited)
	if folders := slices.DeleteFunc(slices.Clone(uncommitted), func(f string) bool { return !strings.HasSuffix(f, "/") }); len(folders) > 0 {
		inside, _ := s.Repo.StatusOf(ctx, folders...)
		for _, f := range inside {
			files = append(files, f.Path)
		}
	}
	// A record that end itself has just made says nothing of when the work began.
	if !record.Began.Before(s.Now) {
		record.Began = time.Time{}
	}
	found, err := drift.Overlaps(h, s.Now, drift.Session{ID: local.SessionID(s), Began: record.Began, Files: files})
	return append([]drift.Overlap{}, found...), err
}

// maxMentions bounds how many entries are compared with the code. The newest count.
const maxMentions = 300

// Outdated returns the entries that name a path which has changed since they
// were written. With goneOnly set it asks history only about paths that no
// longer exist, which is much cheaper. It is safe to call on nil.
func (h *History) Outdated(entries []memory.Entry, goneOnly bool) ([]drift.Outdated, error) {
	if h == nil {
		return []drift.Outdated{}, nil
	}
	paths := map[string][]string{}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e memory.Entry) bool {
		paths[e.ID] = slices.DeleteFunc(drift.Paths(e.Entry), func(p string) bool { return h.store.Owns(p) || goneOnly && h.store.Has(p) })
		return len(paths[e.ID]) == 0 || e.Origin != ""
	})
	slices.SortStableFunc(entries, func(a, b memory.Entry) int { return strings.Compare(b.Touched(), a.Touched()) })
	entries = entries[:min(len(entries), maxMentions)]
	writers, err := h.Writers(entries)
	if err != nil {
		return []drift.Outdated{}, err
	}
	var mentions []drift.Mention
	for _, e := range entries {
		m := drift.Mention{Entry: e.Entry, Paths: paths[e.ID]}
		writer, committed := writers[e.ID]
		day, dateErr := time.ParseInLocation(time.DateOnly, e.Touched(), h.store.Now.Location())
		switch dayAfter := day.AddDate(0, 0, 1); {
		case committed && !writer.Boundary && (dateErr != nil || writer.AuthorTime.Before(dayAfter)):
			m.Written = drift.Commit{ID: writer.ID, Time: writer.Time}
		case dateErr == nil: // it is older than its line, or not committed
			m.Written.Time = dayAfter
		default:
			continue
		}
		mentions = append(mentions, m)
	}
	found, err := drift.Code(h, mentions)
	return append([]drift.Outdated{}, found...), err
}

// DescribeFate says what happened to a path: "api/auth.go was renamed to …".
func DescribeFate(o drift.Outdated) string {
	switch o.Change {
	case "renamed":
		return o.Path + " was renamed to " + o.To
	case "deleted":
		return o.Path + " was deleted"
	}
	return fmt.Sprintf("%s has changed since (%s, %s)", o.Path, page.Count(o.Commits, "commit"), page.Count(o.Lines, "line"))
}

// Print implements page.Result. It is silent when nothing has drifted.
func (r Drifted) Print(p *page.Page) {
	printOverlaps(p, r.Overlaps)
	if len(r.Code) > 0 {
		p.Heading("THE CODE HAS MOVED ON", "")
	}
	for _, o := range r.Code {
		p.Item(page.Cut(o.Text, 120), "["+o.ID[:6]+"]")
		p.Linef("    %s", DescribeFate(o))
	}
	p.Warn(r.Warnings...)
}

func printOverlaps(p *page.Page, overlaps []drift.Overlap) {
	const most = 20
	if len(overlaps) > 0 {
		p.Heading("ALSO CHANGED BY OTHERS", "")
	}
	for _, o := range overlaps[:min(len(overlaps), most)] {
		p.Item(fmt.Sprintf("%s on %s: %s", o.File, o.Ref, page.Cut(o.Subject, 72)), fmt.Sprintf("(%s, %.7s)", o.Author, o.Commit))
	}
	if len(overlaps) > most {
		p.Linef("  %d more: daybook drift --json", len(overlaps)-most)
	}
}
