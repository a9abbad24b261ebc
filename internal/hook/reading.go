package hook

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/agent/transcript"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
)

// maxFiles is the most edited files that a record lists. The latest stay.
const maxFiles = 200

// maxLastReply is the most of a reply that a record keeps, in characters.
const maxLastReply = 300

// catchUp reads what is new in a session's transcript into its record, proposes
// the assumptions that it finds, and returns the record. When ctx ends it keeps
// what it has read.
func catchUp(ctx context.Context, s *store.Store, r local.Session) (local.Session, error) {
	if info, err := os.Stat(r.Transcript); err != nil || !info.Mode().IsRegular() || info.Size() == r.Read {
		return r, nil
	}
	unlock, err := local.Readings(s).Lock(ctx, r.ID)
	if err != nil {
		return r, ctx.Err() // another hook is reading it, or the record will fail too
	}
	defer unlock()
	news := reading{summary: store.Load[transcript.Summary](local.Readings(s), r.ID+".json")}
	readErr := news.summary.Update(ctx, r.Transcript, news.add)
	ctx, cancel := briefly(ctx)
	defer cancel()
	// The place is kept last, so that what was not recorded is read again.
	err = local.Amend(ctx, s, r.ID, func(record *local.Session) {
		news.addTo(record, s)
		r = *record
	})
	if err == nil {
		err = propose(ctx, s, news.assumptions)
	}
	if err == nil {
		err = store.Save(local.Readings(s), r.ID+".json", news.summary)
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

func (n *reading) addTo(r *local.Session, s *store.Store) {
	if r.Read = n.summary.Position.Offset; n.replied { // otherwise the stop hook may know a later one
		r.LastReply = page.Cut(n.summary.LastReply, maxLastReply)
	}
	if r.Title = n.summary.Title; r.Title == "" {
		r.Title, _, _ = strings.Cut(page.Cut(n.summary.FirstPrompt, 80), "\n")
	}
	if last := n.summary.LastActivity; last.After(r.Seen) && !last.After(s.Now) {
		r.Seen = last.In(s.Now.Location())
	}
	for _, step := range n.steps {
		unsaved := n.summary.Attended && step.offset > r.SavedSize && (step.At.IsZero() || step.At.After(r.Saved))
		if step.Kind == transcript.Prompt {
			if unsaved {
				r.Work.Prompts++
			}
		} else if file := projectFile(s.At(r.Root), step.Text); file != "" {
			if r.Edited = withFile(r.Edited, file); unsaved {
				r.Work.Files = withFile(r.Work.Files, file)
			}
		}
	}
}

func withFile(files []string, file string) []string {
	if !slices.Contains(files, file) {
		files = append(files, file)
	}
	return files[max(0, len(files)-maxFiles):]
}

// projectFile returns a path as the project names it, or "" if it is outside or
// is one of daybook's own, which merge by themselves.
func projectFile(s *store.Store, path string) string {
	file := s.Relative(path)
	if file == "" { // the client may have come to the checkout through a link
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			file = s.Relative(filepath.Join(dir, filepath.Base(path)))
		}
	}
	if s.Owns(file) {
		return ""
	}
	return file
}
