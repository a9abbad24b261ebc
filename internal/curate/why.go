package curate

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/wording"
	"github.com/daybook/daybook/sessionlog"
)

// Story is where an entry came from, and what became of it.
type Story struct {
	Entry protocol.Entry `json:"entry"`
	// Session is the id of the session that added it, if that is known.
	Session *string `json:"session"`
	// Commit is the one that brought it, or nil while it is not committed.
	Commit *Commit `json:"commit"`
	// Mentions lists the handoffs that added, repeated or finished it, oldest first.
	Mentions []Mention `json:"mentions"`
	// Replaces and ReplacedBy follow the chain of supersession, nearest first.
	Replaces   []protocol.Entry `json:"replaces"`
	ReplacedBy []protocol.Entry `json:"replaced_by"`
	Drift      []drift.Outdated `json:"drift"`
	Warnings   []string         `json:"warnings"`

	now time.Time
}

// Commit is a commit, as far as a person needs it to find it.
type Commit struct {
	ID      string `json:"id"`
	Date    string `json:"date"`
	Author  string `json:"author"`
	Subject string `json:"subject"`
	Session string `json:"session,omitempty"`
}

func commitOf(c git.Commit, now time.Time) Commit {
	subject, _ := secret.Redact(c.Subject)
	return Commit{c.ID, dates.Day(c.AuthorTime, now), c.Author.Name, subject, c.Session()}
}

// Mention is a line of a handoff that is about an entry.
type Mention struct {
	// What is "added", "repeated" or "finished".
	What    string    `json:"what"`
	Time    time.Time `json:"time"`
	Session string    `json:"session,omitempty"`
	Author  string    `json:"author,omitempty"`
	Branch  string    `json:"branch,omitempty"`
	// Summary is what that session was about.
	Summary string `json:"summary,omitempty"`
	File    string `json:"file"`
	Line    int    `json:"line"`
}

// Why tells the story of the entry that a target names, in the project or else
// in the personal store.
func Why(ctx context.Context, s *store.Store, target protocol.Target) (Story, error) {
	s = target.Holder(s)
	if err := protocol.Finish(ctx, s); err != nil {
		return Story{}, err
	}
	m := protocol.View(s)
	e, err := target.Find(m)
	if tasks := memory.Matches(m.Entries(entry.Task), target.Ref); err != nil && len(tasks) == 1 && len(memory.Matches(m.Entries(entry.Writable()...), target.Ref)) == 0 {
		e, err = tasks[0], nil
	}
	if err != nil {
		return Story{}, err
	}
	show := func(e memory.Entry) protocol.Entry {
		if s.Personal {
			e.Origin = protocol.PersonalOrigin
		}
		return protocol.EntryOf(e, s.Today())
	}
	kin := m.Entries(e.Kind)
	r := Story{Entry: show(e), Mentions: mentions(m, e), Drift: []drift.Outdated{}, Warnings: []string{}, now: s.Now}
	r.Replaces = chain(e, kin, show, supersedes)
	r.ReplacedBy = chain(e, kin, show, func(old, by memory.Entry) bool { return supersedes(by, old) })
	if err := r.askGit(ctx, s, e); err != nil {
		r.Warnings = append(r.Warnings, "could not read git history: "+err.Error())
	}
	if len(r.Mentions) > 0 && r.Mentions[0].What == "added" {
		r.Session = protocol.Nullable(r.Mentions[0].Session)
	} else if r.Commit != nil {
		r.Session = protocol.Nullable(r.Commit.Session)
	}
	return r, nil
}

func (r *Story) askGit(ctx context.Context, s *store.Store, e memory.Entry) error {
	h := protocol.OpenHistory(ctx, s)
	if h == nil {
		return nil
	}
	defer h.Close()
	// A line changes when it is renewed, moved or formatted, so its words say more
	// than its last writer does, unless an older entry has them too.
	c, err := h.Git.FirstAdded(ctx, e.Text, append(handoffFiles(s, r.Mentions), e.File)...)
	if err == nil && (c == nil || dates.Day(c.AuthorTime, s.Now) < e.Date) {
		var writers map[string]git.Commit
		writers, err = h.Writers([]memory.Entry{e})
		if c = nil; writers[e.ID].ID != "" {
			c = new(writers[e.ID])
		}
	}
	if err != nil {
		return err
	}
	if c != nil && c.Boundary {
		r.Warnings = append(r.Warnings, "this clone is shallow, and the entry is older than its history")
	} else if c != nil {
		r.Commit = new(commitOf(*c, s.Now))
	}
	if r.Entry.Status == "open" {
		r.Drift, err = h.Outdated([]memory.Entry{e}, false)
	}
	return err
}

// handoffFiles returns where an entry was before a fold brought it to a state file.
func handoffFiles(s *store.Store, mentions []Mention) []string {
	if len(mentions) > 0 && s.Role(mentions[0].File) == store.Handoff {
		return []string{mentions[0].File}
	}
	return nil
}

func mentions(m *memory.Memory, e memory.Entry) []Mention {
	found, lineage, since := []Mention{}, e.Lineage(), ""
	if e.Date != "" {
		since = dates.Add(e.Date, -1) // the writer's day may have been another
	}
	for _, b := range m.BlocksSince(since) {
		note := func(what string, line entry.Entry) {
			if line.Kind, line.Date = e.Kind, e.Date; !slices.Contains(lineage, wording.Hash(line.Key())) {
				return
			}
			mention := Mention{what, b.At, b.Session, b.Author, b.Branch, page.Cut(b.Summary(), 200), b.File, line.Line}
			if b.Kind() == sessionlog.ChangeBlock {
				mention.Summary = ""
			}
			if what == "added" && (len(found) > 0 || e.Date != "" && store.Day(b.File) > e.Date) {
				mention.What = "repeated"
			}
			found = append(found, mention)
		}
		for _, op := range memory.Ops(&b.Block) {
			if op.Verb == memory.Add && op.Entry.Kind == e.Kind {
				note("added", op.Entry)
			}
		}
		for _, line := range slices.Concat(b.Section(sessionlog.Completed).Entries, b.Section(sessionlog.Unblocked).Entries) {
			if e.Kind.Work() {
				note("finished", line)
			}
		}
	}
	return found
}

// supersedes reports whether one entry names another as what it replaces.
func supersedes(by, old memory.Entry) bool {
	return old.Closed && (by.Date == "" || old.Kind != entry.Decision || old.Date <= by.Date) && slices.ContainsFunc(by.Supersedes, func(cite string) bool {
		words := wording.Words(cite)
		return words == wording.Words(old.Cite()) || old.Label != "" && strings.Contains(" "+words+" ", " "+wording.Words(old.Label)+" ")
	})
}

// maxChain bounds how much of a chain is followed.
const maxChain = 20

// chain returns the entries that links lead to from e, nearest first.
func chain(e memory.Entry, kin []memory.Entry, show func(memory.Entry) protocol.Entry, linked func(from, to memory.Entry) bool) []protocol.Entry {
	found, seen := []protocol.Entry{}, map[string]bool{e.ID: true}
	for queue := []memory.Entry{e}; len(queue) > 0 && len(found) < maxChain; queue = queue[1:] {
		for _, other := range kin {
			if !seen[other.ID] && linked(queue[0], other) {
				found, queue, seen[other.ID] = append(found, show(other)), append(queue, other), true
			}
		}
	}
	return found
}
