package session

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/agent/transcript"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// maxFiles is the most edited files that a record lists. The latest stay.
const maxFiles = 200

// maxLastReply is the most of a reply that a record keeps, in characters.
const maxLastReply = 300

// CatchUp reads what is new in a session's transcript into its record, proposes
// the assumptions that it finds, and returns the record. When ctx ends it keeps
// what it has read.
func CatchUp(ctx context.Context, ws *workspace.Workspace, r local.Session) (local.Session, error) {
	if info, err := os.Stat(r.Transcript); err != nil || !info.Mode().IsRegular() || info.Size() == r.Read {
		return r, nil
	}
	unlock, err := ws.Sessions().Readings().Lock(ctx, r.ID)
	if err != nil {
		return r, ctx.Err() // another hook is reading it, or the record will fail too
	}
	defer unlock()
	news := reading{summary: store.Load[transcript.Summary](ws.Sessions().Readings(), r.ID+".json")}
	readErr := news.summary.Update(ctx, r.Transcript, news.add)
	ctx, cancel := Briefly(ctx)
	defer cancel()
	// The place is kept last, so that what was not recorded is read again.
	err = ws.Sessions().Amend(ctx, r.ID, func(record *local.Session) {
		news.addTo(record, ws.Code().At(record.Root))
		r = *record
	})
	if err == nil {
		err = propose(ctx, ws, news.assumptions)
	}
	if err == nil {
		err = store.Save(ws.Sessions().Readings(), r.ID+".json", news.summary)
	}
	return r, errors.Join(err, readErr)
}

// reading is the new part of a transcript.
type reading struct {
	summary     transcript.Summary
	steps       []step
	assumptions []candidate
	replied     bool
}

// step is a prompt or an edit, and how far into the transcript it ends.
type step struct {
	transcript.Turn
	offset int64
}

func (n *reading) add(t transcript.Turn) {
	n.replied = n.replied || t.Kind == transcript.Reply
	if t.Kind == transcript.Prompt {
		n.assumptions, t.Text = append(n.assumptions, assumed(t.Text)...), ""
	}
	if t.Kind == transcript.Prompt || t.Kind == transcript.Edit {
		n.steps = append(n.steps, step{t, n.summary.Position.Offset})
	}
}

// addTo adds what was read to the record of a session that works in checkout.
func (n *reading) addTo(r *local.Session, checkout *store.Store) {
	r.Read = n.summary.Position.Offset
	if n.replied { // otherwise the stop hook may know a later one
		r.LastReply = page.Cut(n.summary.LastReply, maxLastReply)
	}
	r.Title = n.summary.Title
	if r.Title == "" {
		r.Title, _, _ = strings.Cut(page.Cut(n.summary.FirstPrompt, 80), "\n")
	}
	if last := n.summary.LastActivity; last.After(r.Seen) && !last.After(checkout.Now) {
		r.Seen = last.In(checkout.Now.Location())
	}
	for _, step := range n.steps {
		unsaved := n.summary.Attended && step.after(*r)
		if step.Kind == transcript.Prompt {
			if unsaved {
				r.Work.Prompts++
			}
		} else if file := projectFile(checkout, step.Text); file != "" {
			r.Edited = withFile(r.Edited, file)
			if unsaved {
				r.Work.Files = withFile(r.Work.Files, file)
			}
		}
	}
}

// after reports whether the step came after the session's last handoff.
func (s step) after(r local.Session) bool {
	return s.offset > r.SavedSize && (s.At.IsZero() || s.At.After(r.Saved))
}

func withFile(files []string, file string) []string {
	if !slices.Contains(files, file) {
		files = append(files, file)
	}
	return files[max(0, len(files)-maxFiles):]
}

// projectFile returns a path as the project names it, or "" if it is outside or
// is one of daybook's own, which merge by themselves.
func projectFile(checkout *store.Store, path string) string {
	file := checkout.Relative(path)
	if file == "" { // the client may have come to the checkout through a link
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			file = checkout.Relative(filepath.Join(dir, filepath.Base(path)))
		}
	}
	if checkout.Owns(file) {
		return ""
	}
	return file
}

// LastReply returns a reply as a session's record keeps it.
func LastReply(text string) string { return excerpt(text, maxLastReply) }

// recordTime is the longest that a hook waits for the lock on a local record.
const recordTime = 120 * time.Millisecond

// Briefly returns a context for writing a record, which is worth doing after the
// time for reading is up, and not worth a long wait.
func Briefly(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), recordTime)
}

// othersTime is the share of a hook's time that other sessions' transcripts get.
const othersTime = 250 * time.Millisecond

// LiveOthers brings the records of the other sessions up to date, closes those of
// sessions that were killed, and returns the live ones with the first failure.
func LiveOthers(ctx context.Context, ws *workspace.Workspace) (live []local.Session, failure error) {
	ctx, cancel := context.WithTimeout(ctx, othersTime)
	defer cancel()
	for _, r := range ws.Sessions().Others() {
		alive := r.Live(ws.Now)
		r, err := CatchUp(ctx, ws, r)
		switch {
		case alive:
			live = append(live, r)
		case ctx.Err() == nil: // otherwise a later hook reads on
			err = ws.Sessions().Amend(ctx, r.ID, func(now *local.Session) { now.Running = now.Live(ws.Now) })
		}
		if ctx.Err() == nil {
			failure = cmp.Or(failure, err)
		}
	}
	return live, failure
}
