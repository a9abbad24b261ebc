package review

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/textdiff"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
	"github.com/daybook/daybook/sessionlog"
)

// Difference is what a branch, with its uncommitted files, does to memory.
type Difference struct {
	// Base names what it is compared with, and Commit is where it left that.
	Base     string    `json:"base"`
	Commit   string    `json:"commit"`
	Sessions []Session `json:"sessions"`
	Changes  []Change  `json:"changes"`
	// Order lists the open priorities, if those that both sides have changed places.
	Order    []string `json:"order"`
	Identity *Edit    `json:"identity,omitempty"`
	// Folded lists the base's handoff files that the branch has folded.
	Folded []string        `json:"folded"`
	Unread []memory.Unread `json:"unread"`
}

// Session is a handoff that the branch has logged.
type Session struct {
	At      time.Time `json:"time"`
	Author  string    `json:"author"`
	Summary string    `json:"summary"`
	Next    []string  `json:"next"`
	Notes   []string  `json:"notes"`
	File    string    `json:"file"`
	Line    int       `json:"line"`
}

// Verb says what became of an entry.
type Verb string

// The verbs. They appear in JSON.
const (
	Added      Verb = "added"
	Edited     Verb = "edited"
	Renewed    Verb = "renewed"
	Closed     Verb = "closed"
	Superseded Verb = "superseded"
	Reopened   Verb = "reopened"
	Removed    Verb = "removed"
)

// Change is an entry as it is now or, if it was removed, as it was.
type Change struct {
	Change Verb `json:"change"`
	report.Entry
	Edits []Edit `json:"edits"`
	// New is set if the base lacks the entry, even if it is closed already.
	New bool `json:"new"`
}

// Edit is a field whose words have changed.
type Edit struct {
	Field string `json:"field"`
	Was   string `json:"was"`
	Now   string `json:"now"`
}

func (e Edit) words() []textdiff.Piece { return textdiff.Words(e.Was, e.Now) }

// Diff compares the checkout's memory with that of the commit where it left
// base, or else the default branch. It goes by what readers see, so folding and
// formatting change nothing.
func Diff(ctx context.Context, ws *workspace.Workspace, base string) (d Difference, err error) {
	d = Difference{Sessions: []Session{}, Changes: []Change{}, Order: []string{}, Folded: []string{}, Unread: []memory.Unread{}}
	d.Base, d.Commit, err = forkPoint(ctx, ws, base)
	if err != nil {
		return d, err
	}
	if err := ws.Finish(ctx); err != nil {
		return d, err
	}
	h := ws.Repo.FetchingHistory(time.Minute)
	defer h.Close()
	v, err := readVersions(func() (*memory.Memory, error) { return memoryAt(ctx, ws, h, d.Commit) }, func() *memory.Memory {
		return memory.View(ws.Layout, redacted{ws.Files()}, ws.Options())
	})
	if err != nil {
		return d, err
	}
	was, now, pairs := v.was, v.now, pair(v.onlyWas, v.onlyNow)
	for _, p := range pairs {
		if c, changed := p.change(ws.Today()); changed {
			d.Changes = append(d.Changes, c)
		}
	}
	slices.SortStableFunc(d.Changes, func(a, b Change) int { return slices.Index(shownKinds(), a.Kind) - slices.Index(shownKinds(), b.Kind) })
	d.Order = append(d.Order, newOrder(pairs)...)
	d.readLogs(was, now)
	before, _ := was.Text(was.Layout.Path(store.Identity)) // check reports a file that cannot be read
	if after, _ := now.Text(ws.Path(store.Identity)); meaning(string(before)) != meaning(string(after)) {
		d.Identity = &Edit{"identity", string(before), string(after)}
	}
	d.Unread = append(append(d.Unread, v.unread...), now.Unread()...) // with the logs that have been read by now
	return d, nil
}

// shownKinds puts first what a reviewer most needs to see.
func shownKinds() []entry.Kind {
	return []entry.Kind{entry.Decision, entry.Thread, entry.Blocker, entry.Priority, entry.Weekly, entry.Note, entry.Skip, entry.Assumption}
}

// readLogs finds the sessions that now has logged and was has not, and the
// handoff files that it has folded.
func (d *Difference) readLogs(was, now *memory.Memory) {
	pending := now.Pending()
	for _, file := range was.Pending() {
		file = moved(file, now)
		if !slices.Contains(pending, file) && slices.Contains(now.Logs(), file) {
			d.Folded = append(d.Folded, file)
		}
	}
	for _, file := range now.Logs() {
		old := moved(file, was)
		before, _ := was.Text(old) // one that cannot be read has no blocks
		if after, err := now.Text(file); err == nil && slices.Equal(before, after) {
			continue
		}
		known := map[string]bool{}
		for _, b := range was.Blocks(old) {
			known[cmp.Or(b.ID, b.Title)] = true
		}
		for _, b := range now.Blocks(file) {
			if !known[cmp.Or(b.ID, b.Title)] && !b.At.IsZero() && b.Kind() != sessionlog.ChangeBlock {
				author, _, _ := strings.Cut(b.Author, " <")
				d.Sessions = append(d.Sessions, Session{b.At, author, b.Summary(), texts(b, sessionlog.NextActions), texts(b, sessionlog.NextSession), file, b.Line})
			}
		}
	}
	slices.SortStableFunc(d.Sessions, func(a, b Session) int { return a.At.Compare(b.At) })
}

// moved returns where m keeps a log of that name.
func moved(file string, m *memory.Memory) string {
	return m.Layout.Path(store.Sessions) + file[strings.LastIndexByte(file, '/'):]
}

func texts(b memory.Block, section string) []string {
	found := []string{}
	for _, e := range b.Section(section).Entries {
		found = append(found, e.Text)
	}
	return found
}
