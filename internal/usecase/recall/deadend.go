package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/match"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/terms"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace/report"
)

// DeadEnd is an entry of the skip list that a text matches, or a decision whose
// rejected alternative it names.
type DeadEnd struct {
	Result
	// Days is its age.
	Days int `json:"days"`
}

// Warning says in one line what was ruled out, and why.
func (d DeadEnd) Warning() string {
	if d.Kind == entry.Skip {
		why, _ := memory.StillWarns(d.source.Entry)
		warning := strings.TrimSuffix("on the skip list: "+page.Cut(d.Text, 200)+"; why: "+page.Cut(why, 200), "; why: ")
		switch {
		case d.Status == report.Open:
		case d.Date == nil:
			warning += "; it expired on " + d.Expires + ", so check whether that still holds"
		default:
			warning += "; it is " + page.Count(d.Days, "day") + " old and has expired, so check whether that still holds"
		}
		return warning
	}
	return "rejected before: " + strings.TrimSuffix(page.Cut(d.Rejected, 200), ".") + "; decided instead: " + page.Cut(d.Text, 200)
}

// suspicion is how readily a text is warned. Someone who asked, or who proposes
// something, is warned on weaker evidence than someone who only mentions it.
type suspicion struct {
	asked, proposes bool
	// words counts the content words of what was asked.
	words int
}

func deadEndOf(r Result, day string) DeadEnd { return DeadEnd{r, dates.Between(r.source.Date, day)} }

// deadEnds returns the dead ends that q's text is heading for. found is q's result.
// If that was cut at its limit, it searches again among dead ends and decisions alone.
func (x *Searcher) deadEnds(ctx context.Context, q index.Query, found index.Result, s suspicion) (ends []DeadEnd, err error) {
	text := q.Text[:min(len(q.Text), 2048)]
	ends = []DeadEnd{}
	if s.asked {
		s.words = len(contentStems(text))
	} else if !s.proposes && !slices.ContainsFunc(found.Hits, x.passes) {
		return ends, nil
	}
	if s.asked || len(found.Hits) >= q.Limit {
		narrow := index.Query{Text: q.Text, Today: q.Today, AsOf: q.AsOf, Kinds: []string{string(entry.Skip), string(entry.Decision)}, Limit: leastPool}
		found, err = index.Search(ctx, narrow, x.indexes()...)
		if err != nil {
			return nil, err
		}
	}
	for _, h := range found.Hits {
		possible := h.Kind == string(entry.Skip) || h.Kind == string(entry.Decision) && h.InDetail
		strongEnough := x.passes(h) || s.asked || s.proposes
		if !possible || !strongEnough || len(ends) == MaxReminders {
			continue
		}
		if e, _ := entryOf(h.Doc); s.ruledOut(e, h, x.passes(h)) && !x.isOvertaken(ctx, h, e) && !x.opposesLaterDecision(ctx, e, text, q.AsOf) {
			day := cmp.Or(q.AsOf, q.Today)
			ends = append(ends, deadEndOf(x.result(h, e, "", day), day))
		}
	}
	return ends, nil
}

func (s suspicion) ruledOut(e memory.Entry, h index.Hit, strong bool) bool {
	if e.Kind == entry.Decision && e.Rejected == "" {
		return false
	}
	matched := contentStems(strings.Join(h.Words, " "))
	names := func(name match.Subject) bool {
		n := name.Common(matched)
		isHalfTheQuestion := s.asked && 2*len(matched) >= s.words
		// One word of a long alternative is chance, in a text that proposes nothing.
		isPlain := s.asked || s.proposes || e.Kind == entry.Skip || 3*n >= len(name)
		return n > 0 && (strong && isPlain || isHalfTheQuestion || n == len(name))
	}
	if e.Kind == entry.Skip {
		return names(contentStems(e.Text))
	}
	return slices.ContainsFunc(match.RuledOut(&e.Entry), func(option match.Option) bool { return names(option.Stems) })
}

// contentStems returns the distinct stems of text that say what it is about.
func contentStems(text string) match.Subject {
	stems := slices.DeleteFunc(terms.Of(text), terms.Everyday)
	slices.Sort(stems)
	return slices.Compact(stems)
}

// proposes reports whether text suggests taking something up.
func proposes(text string) bool {
	for word := range strings.FieldsSeq(wording.Words(text[:min(len(text), 2048)])) {
		switch word {
		case "use", "using", "try", "switch", "move", "migrate", "adopt", "introduce", "instead", "replace", "install":
			return true
		}
	}
	return false
}
