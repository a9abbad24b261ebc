package protocol

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/wording"
)

// Fields is what add and edit can set. nil leaves a field alone, and "" clears it.
type Fields struct {
	Text, Why, Rejected, Next *string
	// Due and Expires take what ParseDay takes.
	Due, Expires *string
	Tags, Untag  []string
	Pinned       *bool
}

// settings checks and redacts the fields, for an entry that has the given tags.
func (f Fields) settings(s *store.Store, tags []string) (set []memory.Setting, warnings []string, err error) {
	tags = slices.Clone(tags)
	for _, field := range []struct {
		name  string
		value *string
	}{{"text", f.Text}, {"why", f.Why}, {"rejected", f.Rejected}, {"next", f.Next}, {"due", f.Due}, {"expires", f.Expires}} {
		if field.value == nil {
			continue
		}
		if len(*field.value) > MaxHandoff {
			return nil, nil, fault.New("keep long texts in a file of their own", "the %s is over the limit of 1 MiB", field.name)
		}
		value, found := Redact(*field.value)
		value, warnings = secretless(markdown.OneLine(value)), append(warnings, found...)
		switch field.name {
		case "text":
			draft := markdown.Draft(value, entry.Thread, s.Options())
			if value, tags = draft.Text, append(tags, draft.Tags...); value == "" {
				return nil, nil, fault.New("give the entry some words", "the text is empty")
			}
			set = append(set, slices.DeleteFunc([]memory.Setting{{Name: "due", Value: draft.Due}, {Name: "expires", Value: draft.Expires}},
				func(s memory.Setting) bool { return s.Value == "" })...)
		case "due", "expires":
			if value, err = ParseDay(value, s.Now, 1); err != nil {
				return nil, nil, err
			}
		}
		set = append(set, memory.Setting{Name: field.name, Value: value})
	}
	if f.Pinned != nil {
		set = append(set, memory.Setting{Name: "pinned", Value: map[bool]string{true: "yes"}[*f.Pinned]})
	}
	tagged, err := f.retag(tags)
	return append(set, tagged...), warnings, err
}

func (f Fields) retag(tags []string) ([]memory.Setting, error) {
	for _, given := range f.Tags {
		tag := strings.Join(strings.Fields(strings.TrimPrefix(given, "#")), "-")
		if _, found := secret.Redact(tag); wording.TagLen("#"+tag) != len(tag)+1 || len(found) > 0 {
			return nil, fault.Misuse("a tag starts with a letter and has letters, digits, - _ and /; repeat --tag for several", "%q cannot be a tag", secretless(given))
		}
		tags = append(tags, tag)
	}
	var kept []string
	for _, tag := range tags {
		same := func(other string) bool { return strings.EqualFold(strings.TrimPrefix(other, "#"), tag) }
		if !slices.ContainsFunc(kept, same) && !slices.ContainsFunc(f.Untag, same) {
			kept = append(kept, tag)
		}
	}
	if len(f.Tags)+len(f.Untag) == 0 && (f.Text == nil || !strings.Contains(*f.Text, "#")) {
		return nil, nil
	}
	return []memory.Setting{{Name: "tags", Value: strings.Join(kept, " ")}}, nil
}

// ParseDay reads a day: ISO or in words, "today", a weekday, or a span such as
// "3d" or "2w". direction is 1 if a day to come is meant, and -1 for a past one.
func ParseDay(text string, now time.Time, direction int) (string, error) {
	word, today := strings.ToLower(strings.TrimSpace(text)), now.Format(time.DateOnly)
	if offset, ok := map[string]int{"today": 0, "tomorrow": 1, "yesterday": -1}[word]; ok {
		return dates.Add(today, offset), nil
	}
	if word == "" || word == "none" {
		return "", nil
	}
	for days := 1; days <= 7 && len(word) >= 3; days++ {
		if strings.HasPrefix(strings.ToLower(now.AddDate(0, 0, days*direction).Weekday().String()), word) {
			return dates.Add(today, days*direction), nil
		}
	}
	if n, err := strconv.Atoi(word[:len(word)-1]); err == nil && n >= 0 && n < 10000 {
		if unit := map[byte]int{'d': 1, 'w': 7, 'm': 30}[word[len(word)-1]]; unit > 0 {
			return dates.Add(today, n*unit*direction), nil
		}
	}
	switch d, ok := dates.Whole(text); {
	case ok && d.Swappable:
		return "", fault.Misuse("write it as YYYY-MM-DD", "day and month could be swapped in %q", text)
	case ok && direction > 0:
		return d.Near(now), nil
	case ok:
		return d.Past(now), nil
	}
	return "", fault.Misuse("write it like 2026-12-28, friday or 3d", "%q is not a day", text)
}
