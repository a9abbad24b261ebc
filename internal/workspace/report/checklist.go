package report

import (
	"slices"

	"github.com/daybook/daybook/internal/text/page"
)

// Status is how a step went.
type Status string

// The statuses. They appear in JSON.
const (
	Done    Status = "done"
	Skipped Status = "skipped"
	Failed  Status = "failed"
	Planned Status = "planned" // in a dry run
)

// Step is one line of a checklist.
type Step struct {
	Step   string `json:"step"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
}

// Checklist is what a command did, step by step.
type Checklist []Step

// NeedsPerson reports whether a step has failed.
func (steps Checklist) NeedsPerson() bool {
	return slices.ContainsFunc(steps, func(s Step) bool { return s.Status == Failed })
}

// Print gives each step a line.
func (steps Checklist) Print(p *page.Page) {
	width := 0
	for _, s := range steps {
		width = max(width, len(s.Step))
	}
	for _, s := range steps {
		switch s.Status {
		case Done:
			p.Put(page.Green, "✓")
		case Failed:
			p.Put(page.Red, "✗")
		case Planned:
			p.Put(page.Plain, "→")
		default:
			p.Put(page.Dim, "–")
		}
		p.Linef(" %-*s  %s", width, s.Step, s.Detail)
	}
}

// PrintAdvice prints a line such as "next: git push", unless there is no text.
func PrintAdvice(p *page.Page, label, text string) {
	if text != "" {
		p.Put(page.Dim, label+": ").Put(page.Plain, text).End()
	}
}
