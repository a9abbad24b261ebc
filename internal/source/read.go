package source

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
)

// Of a source, each file can have maxFile bytes, and all together maxTotal. A Document or an
// IssueLog is one file, which can have them all.
const (
	maxFile  = 1 << 20
	maxTotal = 8 << 20
	// maxDetail is the most of a record or a task that is kept, in characters.
	maxDetail = 6000
)

// Contents is what a source says.
type Contents struct {
	// Entries holds decisions oldest first.
	Entries []memory.Entry
	Focus   []Focus
	Unread  []memory.Unread
}

// Focus is a line that names the work in hand.
type Focus struct {
	Text string `json:"text"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// Read reads a source. It does not fail: what it cannot read is in Unread.
func (s Source) Read(opts entry.Options) Contents {
	var c Contents
	if s.Beyond > 0 {
		c.unread(s.Path, fmt.Sprintf("it has more than %d files, and the first %d are not read", maxFiles, s.Beyond))
	}
	if len(s.otherMarkup) > 0 {
		c.unread(s.otherMarkup[0], fmt.Sprintf("only markdown records are read, and the folder has %s in another markup", page.Count(len(s.otherMarkup), "record")))
	}
	if s.Form == Prose {
		return c
	}
	var records []record
	var tasks []task
	room := maxTotal
	for _, f := range slices.Backward(s.Files) {
		text, err := s.Text(f.Key)
		room -= len(text)
		switch {
		case err != nil:
			c.unread(f.Key, err.Error())
		case s.Form == Document:
			s.readDocument(&c, text, opts)
		case s.Form == IssueLog:
			tasks = readIssues(&c, f.Key, text, opts)
		case s.Form == TaskFiles:
			tasks = append(tasks, readTaskFile(f.Key, text, opts))
		case s.Form == Records:
			records = append(records, readRecord(f.Key, text, opts))
		}
		if room < 0 {
			c.unread(s.Path, fmt.Sprintf("it is over the limit of %d MiB, and the files before %s are not read", maxTotal>>20, path.Base(f.Key)))
			break
		}
	}
	slices.Reverse(records)
	c.addRecords(records)
	c.addTasks(tasks)
	c.sign(s.Convention)
	return c
}

// Text returns one of a source's files as UTF-8.
func (s Source) Text(file string) ([]byte, error) {
	if s.Form == Document || s.Form == IssueLog {
		return readText(s.from, file, maxTotal)
	}
	return readText(s.from, file, maxFile)
}

func readText(s *store.Store, file string, limit int64) ([]byte, error) {
	abs, err := s.Locate(file)
	if err != nil {
		return nil, err
	}
	raw, err := store.ReadLimited(abs, file, limit)
	if err != nil {
		return nil, err
	}
	text, _, err := markdown.Decode(raw)
	return bytes.TrimPrefix(text, []byte("\ufeff")), err
}

func (c *Contents) unread(file, reason string) {
	c.Unread = append(c.Unread, memory.Unread{File: file, Line: 1, Reason: reason})
}

// sign marks the entries as the convention's, and gives each an id of its own.
func (c *Contents) sign(convention Convention) {
	taken := map[string]bool{}
	for i := range c.Entries {
		e := &c.Entries[i]
		e.Source = string(convention)
		e.ID = cmp.Or(e.ID, wording.Hash(e.Key()))
		for taken[e.ID] {
			e.ID = wording.Hash(e.ID + e.File)
		}
		taken[e.ID] = true
	}
}

// DeadEnd returns the dead end that a decision stands for if its status is Rejected. written
// is the decision as its file has it.
func DeadEnd(e entry.Entry, written string) (entry.Entry, bool) {
	if e.Kind != entry.Decision || !e.Closed || !hasRejectedStatus(written) {
		return entry.Entry{}, false
	}
	return deadEndOf(e), true
}

func deadEndOf(e entry.Entry) entry.Entry {
	skip := entry.Entry{Kind: entry.Skip, Text: e.Text, Label: e.Label, Why: e.Why, Date: e.Date, Line: e.Line}
	skip.ID = wording.Hash(skip.Key())
	return skip
}

// hasRejectedStatus looks for the word after "status", or alone in a cell or in brackets.
func hasRejectedStatus(written string) bool {
	lower := strings.ToLower(written)
	if !strings.Contains(lower, "rejected") {
		return false
	}
	words := strings.FieldsFunc(lower, func(r rune) bool { return !unicode.IsLetter(r) })
	for i := 1; i < len(words); i++ {
		if words[i] == "rejected" && words[i-1] == "status" {
			return true
		}
	}
	title, _, _ := strings.Cut(lower, "\n")
	parts := strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune("|()[]—", r) })
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Trim(part, " *_`❌\r") == "rejected" })
}
