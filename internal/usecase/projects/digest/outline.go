package digest

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/page"
)

// A section shows maxLines items of one project, or maxAskedLines in answer to a question.
const (
	maxLines      = 8
	maxAskedLines = 60
)

// section is a part of the digest, worded once for every format. Nothing in it is escaped.
type section struct {
	title  string
	groups []group
}

// group holds a project's lines. Its name is "" in a digest of one project.
type group struct {
	name  string
	lines []line
}

type line struct {
	text, aside, why string
	// pressing marks an aside to act on.
	pressing bool
}

func (d Digest) title() string {
	title := strings.ToUpper(string(d.Period[:1])) + string(d.Period[1:]) + " digest"
	if d.Period == Custom {
		title = "Digest since " + d.From.Format(time.DateOnly)
	}
	if d.Author != "" {
		title += ", by " + page.Cut(d.Author, 60)
	}
	if len(d.Projects) == 1 {
		return title + ": " + page.Cut(d.Projects[0].Name, 60)
	}
	return title + ": " + page.Count(len(d.Projects), "project")
}

func (d Digest) span() string {
	return d.From.Format("Mon 2 Jan 15:04") + " to " + d.To.Format("Mon 2 Jan 2006 15:04")
}

func (d Digest) unit() string {
	switch d.Period {
	case Daily:
		return "day"
	case Custom:
		return "period"
	}
	return "week"
}

// trend compares a count with that of the period before: "up from 4 the week before".
func (d Digest) trend(now, before int) string {
	switch {
	case now > before:
		return fmt.Sprintf("up from %d the %s before", before, d.unit())
	case now < before:
		return fmt.Sprintf("down from %d the %s before", before, d.unit())
	}
	return "as many as the " + d.unit() + " before"
}

// sections returns those that have something to say.
func (d Digest) sections() []section {
	var all []section
	for _, part := range []struct {
		title string
		lines func(Project) []line
	}{
		{"Where to pick up", d.pickUp},
		{"Blockers", func(p Project) []line { return d.listed(p.Blockers, d.waiting) }},
		{"Done", func(p Project) []line { return d.listed(p.Done, d.signed(p)) }},
		{"Decided", func(p Project) []line { return d.listed(p.Decided, d.signed(p)) }},
		{"Dormant", d.dormant},
	} {
		s := section{title: part.title}
		for _, p := range d.Projects {
			if lines := part.lines(p); len(lines) > 0 && len(d.Projects) == 1 {
				s.groups = append(s.groups, group{"", lines})
			} else if len(lines) > 0 {
				s.groups = append(s.groups, group{p.Name, lines})
			}
		}
		if len(s.groups) > 0 {
			all = append(all, s)
		}
	}
	if len(d.Warnings) > 0 {
		var lines []line
		for _, w := range d.Warnings {
			lines = append(lines, line{text: w})
		}
		all = append(all, section{"Warnings", []group{{"", lines}}})
	}
	return all
}

func (d Digest) pickUp(p Project) []line {
	if p.Dormant || d.Author != "" {
		return nil
	}
	return d.standing(p)
}

// standing returns the next action, the nearest deadline and what is not pushed.
func (d Digest) standing(p Project) []line {
	var lines []line
	if p.Next != "" && (p.Deadline == nil || p.Deadline.Text != p.Next) {
		lines = append(lines, line{text: cut(p.Next)})
	}
	if p.Deadline != nil {
		lines = append(lines, line{text: cut(p.Deadline.Text), aside: page.Due(*p.Deadline.Due, d.To), pressing: p.Pressing(d.To)})
	}
	if p.OnlyHere() != "" {
		lines = append(lines, line{aside: p.OnlyHere(), pressing: true})
	}
	return lines
}

func (d Digest) dormant(p Project) []line {
	if !p.Dormant {
		return nil
	}
	return append(d.standing(p), line{aside: "quiet for " + d.since(dates.Day(p.Active, d.To))})
}

func (d Digest) since(day string) string {
	return page.Count(dates.Between(day, d.To.Format(time.DateOnly)), "day")
}

func (d Digest) listed(items []Item, word func(Item) line) []line {
	most := maxLines
	if d.isQuestion() {
		most = maxAskedLines
	}
	var lines []line
	for _, item := range items[:min(len(items), most)] {
		lines = append(lines, word(item))
	}
	if len(items) > most {
		lines = append(lines, line{aside: fmt.Sprintf("and %d more", len(items)-most)})
	}
	return lines
}

func (d Digest) waiting(item Item) line {
	l := line{text: cut(item.Text)}
	if today := d.To.Format(time.DateOnly); cmp.Or(item.Date, today) < today {
		l.aside, l.pressing = "waiting "+d.since(item.Date), dates.Between(item.Date, today) > 7
	}
	return l
}

// isQuestion reports whether someone has asked who did what, or what was done since a day.
func (d Digest) isQuestion() bool { return d.Period == Custom || d.Author != "" }

// signed returns dated, with the author's name unless all of it is the reader's own.
func (d Digest) signed(p Project) func(Item) line {
	return func(item Item) line {
		l := d.dated(item)
		if item.Author != "" && (p.shared || d.isQuestion()) {
			l.aside = page.Cut(item.Author, 60) + ", " + l.aside
		}
		return l
	}
}

func (d Digest) dated(item Item) line {
	l := line{text: cut(item.Text), why: cut(item.Why), aside: page.Day(item.Date, d.To)}
	if item.Kind == entry.Blocker {
		l.text = "Unblocked: " + l.text
	}
	if item.Branch != "" {
		l.aside += ", on " + page.Cut(item.Branch, 40)
	}
	return l
}

// cut also redacts, since a secret typed into a file by hand must not be mailed.
func cut(text string) string {
	clean, _ := secret.Redact(text)
	return page.Cut(clean, 300)
}
