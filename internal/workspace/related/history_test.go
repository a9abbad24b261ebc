package related

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/text/match"
)

// readHistory reads a file of real projects' histories. They are not part of the
// repository: the test skips unless they are in ../shared/data/history beside it.
func readHistory[T any](t *testing.T, name string) (all []T) {
	t.Helper()
	f, err := os.Open(filepath.Join("..", "..", "..", "..", "shared", "data", "history", name))
	if err != nil {
		t.Skip("no histories of real projects here")
	}
	defer func() { _ = f.Close() }()
	for lines := json.NewDecoder(f); ; {
		var line T
		if err := lines.Decode(&line); errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		all = append(all, line)
	}
}

func lists(found []candidate, index int) bool {
	return slices.ContainsFunc(found, func(c candidate) bool { return c.ID == strconv.Itoa(index) })
}

func TestRealReversalsAreListed(t *testing.T) {
	type log struct {
		Decisions []struct{ Date, Text, Why string }
		Links     [][2]int
	}
	var reversals, listed, links, listedLinks int
	for _, log := range readHistory[log](t, "reversals.jsonl") {
		var decisions []*entry.Entry
		for i, d := range log.Decisions {
			decisions = append(decisions, &entry.Entry{ID: strconv.Itoa(i), Kind: entry.Decision, Date: d.Date, Text: d.Text, Why: d.Why})
		}
		hit := map[int]bool{}
		for _, link := range log.Links {
			found := lists(replacedBy(decisions[link[0]:link[0]+1], decisions[:link[0]]), link[1])
			hit[link[0]] = hit[link[0]] || found
			links++
			if found {
				listedLinks++
			}
		}
		for _, found := range hit {
			reversals++
			if found {
				listed++
			}
		}
	}
	t.Logf("%d of %d reversing decisions list one that they superseded; %d of %d links", listed, reversals, listedLinks, links)
	if 100*listed < 82*reversals {
		t.Error("that is under 82%")
	}
}

func TestRealFinishingCommitsAreListed(t *testing.T) {
	type commit struct {
		Open, Paths   []string
		Subject, Body string
		Ticked        []int
	}
	var finishing, listed, inFull, volunteered, idle, wrong int
	for _, c := range readHistory[commit](t, "finishes.jsonl") {
		var open []*entry.Entry
		for i, text := range c.Open {
			open = append(open, &entry.Entry{ID: strconv.Itoa(i), Kind: entry.Thread, Text: text})
		}
		made := git.Commit{Subject: c.Subject, Message: c.Subject + "\n\n" + c.Body}
		for _, path := range c.Paths {
			made.Files = append(made.Files, git.Change{Path: path})
		}
		guess, guessed := match.NewWork(open).FinishedBy(c.Subject, c.Body, func(int) bool { return true })
		if len(c.Ticked) == 0 {
			idle++
			if guessed {
				wrong++
			}
			continue
		}
		finishing++
		found := finishedBy([]git.Commit{made}, open)
		if slices.ContainsFunc(c.Ticked, func(i int) bool { return lists(found, i) }) {
			listed++
		}
		found = slices.DeleteFunc(found, func(c candidate) bool { return c.Faint })
		if slices.ContainsFunc(c.Ticked, func(i int) bool { return lists(found, i) }) {
			inFull++
		}
		if guessed && slices.Contains(c.Ticked, guess.Index) {
			volunteered++
		}
	}
	t.Logf("of %d finishing commits, %d list the item, %d with its text, and %d volunteer it", finishing, listed, inFull, volunteered)
	t.Logf("%d of %d others get a guess", wrong, idle)
	if 100*listed < 88*finishing || 100*wrong > 15*idle {
		t.Error("that is under 88% listed, or over 15% wrong")
	}
}
