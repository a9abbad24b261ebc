// Package local keeps what daybook knows on this machine only: sessions,
// drafts, proposals and which notes were used. Losing it loses no memory.
package local

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/wording"
)

// Session is the record of one agent session.
type Session struct {
	ID     string `json:"id"`
	Root   string `json:"root"`
	Branch string `json:"branch,omitempty"`
	// Began and Seen are its first and latest signs of life.
	Began time.Time `json:"began"`
	Seen  time.Time `json:"seen"`
	// Shown lists the blocks of NEXT_SESSION.md that its briefings have shown whole.
	Shown []string `json:"shown,omitempty"`
	// Draft is the handoff that end --dry-run was given, redacted.
	Draft string `json:"draft,omitempty"`
	// Edited lists the files that it changed by its own account, relative to Root.
	Edited []string `json:"edited,omitempty"`

	// Running holds from its first hook until it is known to be over.
	Running    bool    `json:"running,omitempty"`
	Process    Process `json:"process,omitzero"`
	Unattended bool    `json:"unattended,omitempty"`
	// Checkout is where its hooks last saw it. Root also follows its commands.
	Checkout string `json:"checkout,omitempty"`
	// Transcript is the client's file, of which Read bytes have been read.
	Transcript string `json:"transcript,omitempty"`
	Read       int64  `json:"read,omitempty"`
	Title      string `json:"title,omitempty"`
	LastReply  string `json:"last_reply,omitempty"`
	// Given holds a key for each thing that the hooks have put in its context.
	Given []string `json:"given,omitempty"`

	// Saved and SavedSize are the time and the transcript's size at its last
	// handoff, and Work is what it has done since.
	Saved     time.Time `json:"saved,omitzero"`
	SavedSize int64     `json:"saved_size,omitempty"`
	Work      Work      `json:"work,omitzero"`
	// Flagged is when a briefing first said that it was not saved.
	Flagged time.Time `json:"flagged,omitzero"`
}

// Work is what a session has done that no handoff covers.
type Work struct {
	Prompts int      `json:"prompts,omitempty"`
	Files   []string `json:"files,omitempty"`
}

// realPrompts is the length from which a conversation is worth a handoff,
// although it changed no file.
const realPrompts = 5

// Unsaved reports whether the session has a draft, or has done real work with a
// person since its last handoff.
func (r Session) Unsaved() bool {
	return r.Draft != "" || !r.Unattended && (len(r.Work.Files) > 0 || r.Work.Prompts >= realPrompts)
}

// MarkSaved records that a handoff covers all that the session has done so far.
func (r *Session) MarkSaved(now time.Time) {
	r.Saved, r.Work, r.Flagged = now, Work{}, time.Time{}
	if info, err := os.Stat(r.Transcript); err == nil {
		r.SavedSize = info.Size()
	}
}

// SessionID returns the id under which a run is logged and recorded. Without
// one from the agent, the checkout and the day stand for the session.
func SessionID(s *store.Store) string {
	switch id := s.Session; {
	case id == "":
		return standIn(s, s.Today())
	case len(id) > 80 || id[0] == '-' || strings.ContainsFunc(id, unsafeInName) || len(secret.Scan([]byte(id))) > 0:
		return "id-" + wording.Hash(id)
	default:
		return id
	}
}

func standIn(s *store.Store, day string) string {
	host, _ := os.Hostname()
	return "local-" + wording.Hash(host+s.Root+day)
}

// longestPause is how long a session without an id can be quiet over midnight,
// and still be the same one.
const longestPause = 6 * time.Hour

// IsThisSession reports whether what was logged under a session's id, at a time, is this session's.
func IsThisSession(s *store.Store, id string, at time.Time) bool {
	return id == SessionID(s) || s.Session == "" && s.Now.Sub(at) < longestPause && id == standIn(s, dates.Add(s.Today(), -1))
}

func unsafeInName(r rune) bool {
	letter := 'a' <= r|0x20 && r|0x20 <= 'z'
	return !letter && (r < '0' || r > '9') && r != '-' && r != '_'
}

func sessions(s *store.Store) store.Folder { return s.Shared.Sub("sessions") }

// Readings returns the folder in which the hooks keep their place in each
// session's transcript, in files whose names start with its id.
func Readings(s *store.Store) store.Folder { return s.Shared.Sub("readings") }

func load(s *store.Store, id string) Session { return store.Load[Session](sessions(s), id+".json") }

// Current returns this session's record, which is zero if there is none.
func Current(s *store.Store) Session { return load(s, SessionID(s)) }

// Touch changes this session's record, which it makes if need be.
func Touch(ctx context.Context, s *store.Store, change func(*Session)) error {
	return Amend(ctx, s, SessionID(s), func(r *Session) {
		r.Root, r.Seen = s.Root, s.Now
		change(r)
	})
}

// Amend changes the record of any session, without counting as a sign of life.
func Amend(ctx context.Context, s *store.Store, id string, change func(*Session)) error {
	return store.Modify(ctx, sessions(s), id+".json", func(r *Session) {
		if r.ID != id {
			*r = Session{ID: id, Root: s.Root, Began: s.Now, Seen: s.Now}
		}
		change(r)
		running(s).set(id, r.Running)
		unsaved(s).set(id, !r.Running && r.Unsaved())
	})
}

// GiveUp stops a session from counting as unsaved. Its draft stays.
func GiveUp(ctx context.Context, s *store.Store, id string) error {
	unlock, err := sessions(s).Lock(ctx, "records")
	if err == nil {
		unsaved(s).set(id, false)
		unlock()
	}
	return err
}

// Complete returns the ids of the recorded sessions that start with prefix.
func Complete(s *store.Store, prefix string) []string {
	files, _ := os.ReadDir(string(sessions(s)))
	var ids []string
	for _, f := range files {
		if id, ok := strings.CutSuffix(f.Name(), ".json"); ok && strings.HasPrefix(id, prefix) {
			ids = append(ids, id)
		}
	}
	return ids
}

// keepDays is how long a session's record is kept after its last change.
const keepDays = 30

// Prune deletes the records of old sessions, but not of those that are still to
// be recovered. It looks once a day.
func Prune(s *store.Store) {
	if store.Load[string](s.Shared, "pruned.json") == s.Today() || store.Save(s.Shared, "pruned.json", s.Today()) != nil {
		return
	}
	for _, folder := range []store.Folder{sessions(s), Readings(s)} {
		files, _ := os.ReadDir(string(folder))
		for _, f := range files {
			id, _, _ := strings.Cut(f.Name(), ".")
			info, err := f.Info()
			if err == nil && time.Since(info.ModTime()) > keepDays*24*time.Hour && id != "records" && !running(s).has(id) && !unsaved(s).has(id) {
				_ = os.Remove(folder.File(f.Name()))
			}
		}
	}
}

// Once reports whether this is the first time that it is asked about a topic.
func Once(s *store.Store, topic string) bool {
	if _, err := os.Stat(s.Shared.Sub("said").File(topic)); err == nil {
		return false
	}
	return s.Shared.Sub("said").Write(topic, nil) == nil
}
