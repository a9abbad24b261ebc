package protocol

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/sessionlog"
)

// Checked is the daily check.
type Checked struct {
	Date          string  `json:"date"`
	LastHeartbeat *string `json:"last_heartbeat"`
	// Commits and Sessions count from the start of the day Since.
	Since      string          `json:"since"`
	Commits    int             `json:"commits"`
	Sessions   int             `json:"sessions"`
	Freshness  []drift.Age     `json:"freshness"`
	Deadlines  []Deadline      `json:"deadlines"`
	StaleItems []StaleItem     `json:"stale_items"`
	Gaps       []Gap           `json:"gaps"`
	Inbox      int             `json:"inbox"`
	Unread     []memory.Unread `json:"unread"`
	Written

	now       time.Time
	proposals []local.Proposal
}

// Deadline is an entry that is urgent, overdue or due within a week.
type Deadline struct {
	Entry
	Overdue bool `json:"overdue"`
	Urgent  bool `json:"urgent"`
}

// StaleItem is a thread that nobody has touched for a while.
type StaleItem struct {
	Entry
	Days int `json:"days"`
	// Likely is set after twice the limit.
	Likely bool `json:"likely_stale"`
	// Proposal is the id under which closing it is proposed.
	Proposal string `json:"proposal"`
}

// Gap is a commit that memory does not reflect.
type Gap struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	// Kind is "decision", or "finished" with the entry's id and words.
	Kind     string `json:"kind"`
	ID       string `json:"id,omitempty"`
	Text     string `json:"text"`
	Proposal string `json:"proposal"`
}

// The sources of the daily check's proposals. Those about stale threads are made
// afresh each time; a gap waits until someone settles it.
const (
	staleSource = "stale"
	gapSource   = "gap"
)

// Today runs the daily check and records it in the heartbeat log, which is all
// that it writes. What goes wrong is a warning, since a failing command aborts a skill.
func Today(ctx context.Context, s *store.Store, dryRun bool) Checked {
	r := Checked{Date: s.Today(), Inbox: inbox(s), StaleItems: []StaleItem{}, Gaps: []Gap{}, now: s.Now}
	warnings := slices.Clone(s.Warnings)
	warn := func(what string, err error) {
		if err != nil {
			warnings = append(warnings, what+": "+err.Error())
		}
	}
	if !dryRun {
		warn("an interrupted write is not finished", Finish(ctx, s))
		RestoreDriver(ctx, s)
	}
	m, h := View(s), OpenHistory(ctx, s)
	defer h.Close()
	kinds := []entry.Kind{entry.Task, entry.Priority, entry.Thread, entry.Weekly, entry.Blocker}
	open := m.OpenEntries(kinds...)
	r.Deadlines, r.Unread = Deadlines(open, r.Date), m.Unread(kinds...)
	r.readHeartbeat(s, m)
	var err error
	r.Freshness, err = freshness(s, h, m.Stamp().Date, slices.ContainsFunc(open, func(e memory.Entry) bool { return e.Kind == entry.Blocker }))
	warn("ages go by modification time", err)
	settled := local.Settled(s)
	warn("commits were not read", r.findGaps(s, h, m, open, settled))
	warn("undated threads were not aged", r.findStale(s, h, open, settled))
	// A project without memory gets its deadlines, and no files of daybook's.
	if r.Entries, r.Files = []Changed{}, []string{}; s.Exists() {
		r.Written, err = Change(ctx, s, dryRun, r.heartbeat)
		warn("the heartbeat was not written", err)
	} else {
		warnings = append(warnings, "this project has no memory yet: daybook init")
	}
	if !dryRun && s.Exists() {
		warnings = append(warnings, proposeStranded(ctx, s)...)
		warn("the proposals were not kept", r.keepProposals(ctx, s, open))
	}
	r.Warnings = append([]string{}, warnings...)
	return r
}

// Deadlines returns the entries that are urgent, overdue or due within a week, soonest first.
func Deadlines(open []memory.Entry, today string) []Deadline {
	found, soon := []Deadline{}, dates.Add(today, 7)
	for _, e := range open {
		if urgent := slices.Contains(e.Tags, "urgent"); urgent || e.Due != "" && e.Due <= soon {
			found = append(found, Deadline{EntryOf(e, today), e.Due != "" && e.Due < today, urgent})
		}
	}
	due := func(d Deadline) string { return *cmp.Or(d.Due, &today) }
	slices.SortStableFunc(found, func(a, b Deadline) int { return strings.Compare(due(a), due(b)) })
	return found
}

// readHeartbeat finds the last check, and counts the sessions since then or in
// the last three days.
func (r *Checked) readHeartbeat(s *store.Store, m *memory.Memory) {
	log, _ := m.Text(s.Path(store.Heartbeat)) // writing the heartbeat reports it
	last, before := "", ""
	for _, day := range sessionlog.ParseBeats(log, s.Options()).Entries() {
		if last = max(last, day.Date); day.Date < r.Date {
			before = max(before, day.Date)
		}
	}
	r.LastHeartbeat, r.Since = Nullable(cmp.Or(before, last)), min(cmp.Or(before, r.Date), dates.Add(r.Date, -3))
	for _, b := range m.BlocksSince(r.Since) {
		if b.Kind() == sessionlog.EndBlock || b.Kind() == sessionlog.NamedSessionBlock {
			r.Sessions++
		}
	}
}

func (r *Checked) propose(settled map[string]bool, source, identity, text, reason string, ops []memory.Op) (id string, open bool) {
	id = local.ProposalID(source + " " + identity)
	if !settled[id] {
		r.proposals = append(r.proposals, local.Proposal{ID: id, Source: source, Text: text, Reason: reason, Ops: ops})
	}
	return id, !settled[id]
}

// keepProposals keeps one proposal for each entry, and drops those about
// entries that are no longer open.
func (r *Checked) keepProposals(ctx context.Context, s *store.Store, open []memory.Entry) error {
	free := map[string]bool{}
	for _, e := range open {
		free[e.ID] = true
	}
	gaps := slices.DeleteFunc(local.Proposals(s), func(p local.Proposal) bool { return p.Source != gapSource || len(p.Ops) == 0 })
	proposals := slices.DeleteFunc(append(gaps, r.proposals...), func(p local.Proposal) bool {
		id := p.Ops[0].Entry.ID
		taken := id != "" && !free[id]
		free[id] = false
		return taken
	})
	_, err := local.Propose(ctx, s, gapSource)
	if err == nil {
		_, err = local.Propose(ctx, s, staleSource, proposals...)
	}
	return err
}

func (r *Checked) findStale(s *store.Store, h *History, open []memory.Entry, settled map[string]bool) (err error) {
	threads := slices.DeleteFunc(slices.Clone(open), func(e memory.Entry) bool { return e.Kind != entry.Thread || e.Pinned })
	var writers map[string]git.Commit
	if undated := slices.DeleteFunc(slices.Clone(threads), func(e memory.Entry) bool { return e.Touched() != "" }); h != nil && len(undated) > 0 {
		writers, err = h.Writers(undated)
	}
	for _, e := range threads {
		day := e.Touched()
		if c, ok := writers[e.ID]; ok && !c.Boundary {
			day = dates.Day(c.AuthorTime, s.Now)
		}
		item := StaleItem{Days: dates.Between(day, r.Date)}
		if item.Days <= s.Settings.Stale.Thread {
			continue
		}
		item.Entry, item.Likely = EntryOf(e, r.Date), item.Days > 2*s.Settings.Stale.Thread
		var ok bool
		if item.Proposal, ok = r.propose(settled, staleSource, e.ID+day, "close the thread: "+e.Text, "untouched since "+day, memory.Closing(e.Entry, "", r.Date)); ok {
			r.StaleItems = append(r.StaleItems, item)
		}
	}
	slices.SortStableFunc(r.StaleItems, func(a, b StaleItem) int { return b.Days - a.Days })
	return err
}

func (r *Checked) findGaps(s *store.Store, h *History, m *memory.Memory, open []memory.Entry, settled map[string]bool) error {
	if h == nil {
		return nil
	}
	midnight, _ := time.ParseInLocation(time.DateOnly, r.Since, s.Now.Location())
	recent, err := h.Git.Commits(h.ctx, git.Query{Since: midnight, Limit: maxCommits})
	var commits []drift.Commit
	for _, c := range recent {
		if c.Session() == "" {
			commits = append(commits, commitOf(c))
			commits[len(commits)-1].Time = c.Time.In(s.Now.Location())
		}
	}
	r.Commits = len(commits)
	var work []entry.Entry
	for _, e := range open {
		if e.Kind != entry.Task {
			work = append(work, e.Entry)
		}
	}
	for _, gap := range drift.Gaps(commits, work, func() (decided []entry.Entry) {
		for _, e := range m.Entries(entry.Decision) {
			decided = append(decided, e.Entry)
		}
		return decided
	}) {
		subject := secretless(gap.Commit.Subject)
		g := Gap{Commit: gap.Commit.ID, Subject: subject, Kind: "decision", Text: subject}
		identity, text, ops := subject, "record the decision: "+subject, []memory.Op{{Verb: memory.Add, Entry: entry.Entry{Kind: entry.Decision, Text: subject}}}
		if e := gap.Finishes; e != nil {
			g.Kind, g.ID, g.Text = "finished", e.ID, e.Text
			identity, text, ops = identity+e.ID, fmt.Sprintf("close the %s: %s", e.Kind, e.Text), memory.Closing(*e, "", r.Date)
		}
		var ok bool
		if g.Proposal, ok = r.propose(settled, gapSource, identity, text, fmt.Sprintf("commit %.7s: %s", g.Commit, subject), ops); ok {
			r.Gaps = append(r.Gaps, g)
		}
	}
	return err
}

func (r *Checked) staleFiles() []drift.Age {
	return slices.DeleteFunc(slices.Clone(r.Freshness), func(a drift.Age) bool { return !a.Stale })
}

// heartbeat returns the operation that records the counts, unless the log has them.
func (r *Checked) heartbeat(m *memory.Memory) ([]memory.Op, error) {
	counts := fmt.Sprintf("Commits: %d\nSessions: %d\nDeadlines: %d\nStale files: %d\nStale threads: %d\nGaps: %d",
		r.Commits, r.Sessions, len(r.Deadlines), len(r.staleFiles()), len(r.StaleItems), len(r.Gaps))
	log, err := m.Text(m.Layout.Path(store.Heartbeat))
	if after, _ := sessionlog.Beat(log, m.Opts, strings.Split(counts, "\n")); err != nil || len(log) > 0 && slices.Equal(after, log) {
		return nil, err
	}
	return []memory.Op{{Verb: memory.Record, Entry: entry.Entry{Kind: entry.Heartbeat, Text: r.Date, Detail: counts}}}, nil
}
