package protocol

import (
	"context"
	"slices"

	"github.com/daybook/daybook/internal/brief"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// StartRequest says how much start may do.
type StartRequest struct {
	Offline bool
	// Hook is set in a hook, which uses no network, changes no file of the project
	// and asks history only what is cheap.
	Hook bool
}

// Started is the briefing.
type Started struct {
	*brief.Briefing
	text page.Result
}

// Print implements page.Result.
func (r Started) Print(p *page.Page) { r.text.Print(p) }

// Start briefs a session and records what it was shown. It does not fail: what
// goes wrong is in the briefing. When ctx ends it gives what it has.
func Start(ctx context.Context, s *store.Store, req StartRequest) Started {
	fetched, notices := "", slices.Clone(s.Warnings)
	if !req.Hook {
		if err := Finish(ctx, s); err != nil {
			notices = append(notices, "an interrupted write is not finished: "+err.Error())
		}
		RestoreDriver(ctx, s)
	}
	if !req.Hook && !req.Offline {
		if tried, err := Fetch(ctx, s); tried && err == nil {
			fetched = "fetched just now"
			fetchContents(ctx, s)
		} else if tried {
			fetched = "could not fetch"
		}
	}
	if !req.Hook {
		notices = append(notices, proposeStranded(ctx, s)...)
	}
	h := OpenHistory(ctx, s)
	defer h.Close()
	b := cachedBriefing(ctx, s, h, req.Hook)
	b.Project, b.Date, b.Weekday, b.Fetch = s.Name(), s.Today(), s.Now.Weekday().String(), fetched
	if s.Repo != nil {
		head, _ := s.Repo.Head(ctx) // without it the title names no branch
		b.Branch = head.Branch
	}
	others := local.Others(s)
	b.Inbox, b.Unsaved = inbox(s), unsaved(ctx, s, others)
	b.Notices = append([]string{}, slices.Concat(b.Notices, notices, localNotices(s), sessionNotices(s, others))...)
	shown := b.Lay(s.Now)
	if s.Exists() {
		local.NoteProject(s)
		local.Prune(s)
		// Without the record, this session's end replaces no notes, which is safe.
		_ = local.Touch(ctx, s, func(r *local.Session) {
			r.Branch, r.Shown = b.Branch, slices.Compact(slices.Sorted(slices.Values(append(r.Shown, shown...))))
		})
	}
	return Started{b, b.At(s.Now)}
}

// inbox counts what waits in the drop zone.
func inbox(s *store.Store) int {
	names, _ := s.List(s.Path(store.Inbox))
	return len(slices.DeleteFunc(names, func(name string) bool {
		return name[0] == '.' || slices.Contains([]string{"README.md", "readme.md", "Thumbs.db", "desktop.ini"}, name)
	}))
}

func localNotices(s *store.Store) []string {
	var notices []string
	if !s.Exists() {
		notices = append(notices, "this project has no memory yet: daybook init")
	}
	if err := s.Writable(); err != nil {
		notices = append(notices, err.Error()+": upgrade daybook")
	}
	if n := len(local.Proposals(s)); n > 0 {
		notices = append(notices, page.Count(n, "proposal")+" to accept or dismiss: daybook list proposal")
	}
	return notices
}
