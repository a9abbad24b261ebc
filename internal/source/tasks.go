package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
)

// task is one of a tracker's.
type task struct {
	memory.Entry
	inProgress bool
	// waitsFor holds the labels of the tasks that must be done first, and rank is lowest for the most urgent.
	waitsFor []string
	rank     int
}

func (t *task) setStatus(status string) {
	switch wording.Words(strings.NewReplacer("_", " ", "-", " ").Replace(status)) {
	case "done", "closed", "completed", "complete", "finished", "cancelled", "canceled", "won't do", "wont do", "archived", "tombstone":
		t.Closed = true
	case "in progress", "doing", "started", "active":
		t.inProgress, t.Tags = true, append(t.Tags, "in-progress")
	case "blocked", "deferred":
		t.Tags, t.rank = append(t.Tags, strings.ToLower(status)), math.MaxInt
	}
}

// readTaskFile reads a task of Backlog.md.
func readTaskFile(file string, text []byte, opts entry.Options) task {
	d := markdown.Parse(text, opts)
	meta := frontMatter(d)
	label, name, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".md"), " - ")
	t := task{Entry: memory.Entry{File: file}, rank: 2}
	t.Entry.Entry = entry.Entry{
		Kind: entry.Task, Label: cmp.Or(meta["id"].value, label), Text: cmp.Or(meta["title"].value, name), Line: meta["title"].line + 1,
		Date: dayIn(meta["created_date"].value, opts.Now), Detail: page.Cut(proseOf(d, 0, len(d.Lines)), maxDetail),
	}
	if rank := slices.Index([]string{"critical", "high", "medium", "low"}, strings.ToLower(meta["priority"].value)); rank >= 0 {
		t.rank = rank
	}
	t.waitsFor = strings.FieldsFunc(meta["dependencies"].value, func(r rune) bool { return strings.ContainsRune(`[], "'`, r) })
	t.setStatus(meta["status"].value)
	t.Closed = t.Closed || path.Base(path.Dir(file)) == "completed"
	if t.Closed {
		t.ClosedOn = dayIn(meta["updated_date"].value, opts.Now)
	}
	return t
}

// issue is a line of beads' export.
type issue struct {
	ID, Title, Description, Design, Notes, Status string
	Priority                                      int
	CreatedAt                                     string `json:"created_at"`
	ClosedAt                                      string `json:"closed_at"`
	CloseReason                                   string `json:"close_reason"`
	Comments                                      []struct{ Text string }
	Dependencies                                  []struct {
		On   string `json:"depends_on_id"`
		Type string
	}
}

func readIssues(c *Contents, file string, text []byte, opts entry.Options) []task {
	const maxUnread = 5
	var tasks []task
	n := 0
	for line := range bytes.Lines(text) {
		n++
		var i issue
		err := json.Unmarshal(line, &i) // a field of another type leaves the others read
		if i.Title == "" {
			if reason := i.whyUnread(line, err); reason != "" && len(c.Unread) < maxUnread {
				c.Unread = append(c.Unread, memory.Unread{File: file, Line: n, Reason: reason})
			}
			continue
		}
		if i.Status != "tombstone" {
			tasks = append(tasks, i.task(file, n, opts.Now))
		}
	}
	return tasks
}

// whyUnread explains a line that gave no title. It returns "" for one that is not meant as an issue.
func (i issue) whyUnread(line []byte, decodeErr error) string {
	switch {
	case len(bytes.TrimSpace(line)) == 0 || i.Status == "tombstone":
		return ""
	case decodeErr != nil:
		return "it is not an issue in JSON"
	case i.ID != "":
		return "the issue has no title"
	}
	return ""
}

func (i issue) task(file string, line int, now time.Time) task {
	said := []string{i.Description, i.CloseReason, i.Design, i.Notes}
	for _, comment := range i.Comments {
		said = append(said, comment.Text)
	}
	t := task{Entry: memory.Entry{File: file}, rank: i.Priority}
	t.Entry.Entry = entry.Entry{
		Kind: entry.Task, Label: i.ID, Text: markdown.OneLine(i.Title), Line: line, Date: dayIn(i.CreatedAt, now), ClosedOn: dayIn(i.ClosedAt, now),
		Detail: page.Cut(strings.Join(slices.DeleteFunc(said, func(s string) bool { return s == "" }), "\n"), maxDetail),
	}
	for _, d := range i.Dependencies {
		if d.Type == "blocks" {
			t.waitsFor = append(t.waitsFor, d.On)
		}
	}
	t.setStatus(i.Status)
	return t
}

// addTasks adds tasks, oldest first. The focus is those in progress, or else the most urgent that wait for nothing.
func (c *Contents) addTasks(tasks []task) {
	slices.SortStableFunc(tasks, func(a, b task) int {
		return cmp.Or(strings.Compare(a.Date, b.Date), len(a.Label)-len(b.Label), strings.Compare(a.Label, b.Label))
	})
	open := map[string]bool{}
	for _, t := range tasks {
		c.Entries = append(c.Entries, t.Entry)
		open[strings.ToLower(t.Label)] = open[strings.ToLower(t.Label)] || !t.Closed
	}
	begun := slices.ContainsFunc(tasks, func(t task) bool { return t.inProgress && !t.Closed })
	tasks = slices.DeleteFunc(tasks, func(t task) bool {
		waits := t.rank == math.MaxInt || slices.ContainsFunc(t.waitsFor, func(label string) bool { return open[strings.ToLower(label)] })
		return t.Closed || !t.inProgress && (begun || waits)
	})
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(a.rank, b.rank) })
	for _, t := range tasks[:min(maxFocus, len(tasks))] {
		state := "Ready: "
		if t.inProgress {
			state = "In progress: "
		}
		c.Focus = append(c.Focus, Focus{state + page.Cut(t.Text, 300), t.File, t.Line})
	}
}
