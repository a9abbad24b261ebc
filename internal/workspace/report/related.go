package report

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/page"
)

// Relation is how something new may bear on an open entry. It appears in JSON.
type Relation string

// The relations.
const (
	Replaces Relation = "replaces"
	Repeats  Relation = "repeats"
	Finished Relation = "finished"
)

// Related is an open entry that a write may have overtaken. The writer judges whether it has.
type Related struct {
	ID       string     `json:"id"`
	Kind     entry.Kind `json:"kind"`
	Text     string     `json:"text"`
	Relation Relation   `json:"relation"`
	Because  string     `json:"because"`
	// By is the id of the new entry, or of the commit, and ByText its text or subject.
	By     string `json:"by"`
	ByText string `json:"by_text"`
	// Remark is the part of Because that the two texts do not show by themselves.
	Remark string `json:"-"`
	// Faint is set if a commit shares little with the entry. Text gives only its id.
	Faint bool `json:"-"`
}

// PrintRelated lists related entries under what they are related to, with how to settle them.
func PrintRelated(p *page.Page, related []Related, how string) {
	if len(related) > 0 {
		p.Heading("RELATED", "  "+how)
	}
	var faint []string
	for _, r := range related {
		if r.Faint {
			faint = append(faint, r.ID[:6])
		}
	}
	related = slices.DeleteFunc(slices.Clone(related), func(r Related) bool { return r.Faint })
	for i, first := range related {
		sameSource := func(r Related) bool { return r.By == first.By }
		if slices.ContainsFunc(related[:i], sameSource) {
			continue
		}
		if first.Relation == Finished {
			p.Linef("  commit %.7s \"%s\" may finish", first.By, page.Cut(first.ByText, 50))
		} else {
			p.Linef("  \"%s\" may replace", page.Cut(first.ByText, 50))
		}
		for _, r := range related[i:] {
			if sameSource(r) {
				r.print(p)
			}
		}
	}
	if len(faint) > 0 {
		p.Put(page.Dim, "  commits share a word or two with "+strings.Join(faint, ", ")).End()
	}
}

func (r Related) print(p *page.Page) {
	p.Put(page.Dim, "    "+r.ID[:6]+" ").Put(page.Plain, string(r.Kind)+": "+page.Cut(r.Text, 80))
	if r.Remark != "" {
		p.Put(page.Dim, " ("+page.Cut(r.Remark, 70)+")")
	}
	p.End()
}

// HowToSettle is the advice for related entries once the write is saved.
const HowToSettle = "if one is overtaken: daybook close ID, with --by NEW for what replaces it"
