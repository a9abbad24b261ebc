package protocol

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/daybook/daybook/internal/brief"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// A briefing shows up to maxUnsaved sessions, each for flagDays from the first
// time, so that work which nobody cares to save stops being mentioned.
const (
	maxUnsaved = 3
	flagDays   = 7
)

// unsaved returns this checkout's sessions that left a draft, or did real work
// and are over, without a handoff. others are those not known to be over.
func unsaved(ctx context.Context, s *store.Store, others []local.Session) []brief.Unsaved {
	var records []local.Session
	for _, r := range append(slices.Clone(others), local.Current(s)) {
		if r.Running && r.Unsaved() && belongsHere(s, r) && !r.Live(s.Now) {
			records = append(records, r)
		}
	}
	ended := 0
	for r := range local.Abandoned(s) {
		if !r.Flagged.IsZero() && s.Now.Sub(r.Flagged) > flagDays*24*time.Hour {
			_ = local.GiveUp(ctx, s, r.ID) // then it is tried again next time
		} else if r.Unsaved() && belongsHere(s, r) {
			if records, ended = append(records, r), ended+1; ended == maxUnsaved {
				break
			}
		}
	}
	slices.SortStableFunc(records, func(a, b local.Session) int { return b.Seen.Compare(a.Seen) })
	found := []brief.Unsaved{}
	for _, r := range records[:min(len(records), maxUnsaved)] {
		found = append(found, brief.Unsaved{
			Session: r.ID, Short: ShortSession(s, r.ID), At: r.Seen, Title: r.Title, Files: r.Work.Files, LastReply: r.LastReply, Draft: r.Draft != "",
		})
		if r.Flagged.IsZero() {
			_ = local.Amend(ctx, s, r.ID, func(r *local.Session) { r.Flagged = s.Now }) // then its days count from a later briefing
		}
	}
	return found
}

// belongsHere reports whether a session ran in this checkout, or in a worktree
// that is gone.
func belongsHere(s *store.Store, r local.Session) bool {
	if r.Root == s.Root {
		return true
	}
	_, err := os.Stat(r.Root)
	return os.IsNotExist(err)
}

// DescribeSession names another session by its title, place and branch.
func DescribeSession(s *store.Store, r local.Session) string {
	text := "session " + r.ID[:min(len(r.ID), shortID)]
	if r.Title != "" {
		text += ` "` + page.Cut(r.Title, 60) + `"`
	}
	if r.Root == s.Root {
		return text + " in this checkout"
	}
	if text += " in " + r.Root; r.Branch != "" {
		text += " on " + r.Branch
	}
	return text
}

// sessionNotices tells of the other live sessions, and of what has failed in
// the background.
func sessionNotices(s *store.Store, others []local.Session) []string {
	var notices []string
	for _, r := range others {
		if len(notices) == 3 || !r.Live(s.Now) {
			continue
		}
		notice := "also live: " + DescribeSession(s, r)
		if len(r.Edited) > 0 {
			notice += ", which has edited " + page.Some(r.Edited, 3)
		}
		notices = append(notices, notice)
	}
	if state := autoSyncState(s); state.Failure != "" {
		notices = append(notices, "auto_sync failed "+page.When(state.At, s.Now)+": "+page.Cut(state.Failure, 300)+"; run daybook sync")
	}
	if failures := local.HookLogOf(s).Recent(s.Now); len(failures) > 0 {
		notices = append(notices, "a hook failed "+page.When(failures[len(failures)-1].At, s.Now)+": daybook doctor says why")
	}
	return notices
}
