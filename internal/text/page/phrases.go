package page

import (
	"fmt"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/text/dates"
)

// Count returns "1 file" or "3 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ay"):
		noun = noun[:len(noun)-1] + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Some lists the first few names, and counts the rest.
func Some(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// Day returns an ISO day as people say it: "today", "Mon 28 Dec", or itself if far off.
func Day(day string, now time.Time) string {
	t, err := time.Parse(time.DateOnly, day)
	switch days := dates.Between(now.Format(time.DateOnly), day); {
	case err != nil || days < -120 || days > 120:
		return day
	case days == 0:
		return "today"
	case days == -1:
		return "yesterday"
	case days == 1:
		return "tomorrow"
	}
	return t.Format("Mon 2 Jan")
}

// When returns a moment as people say it: "yesterday 18:10".
// Midnight stands for a day that was written with no time, and is given as that day.
func When(t, now time.Time) string {
	if t.Equal(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, now.Location())) {
		return Day(t.Format(time.DateOnly), now)
	}
	return Day(dates.Day(t, now), now) + t.In(now.Location()).Format(" 15:04")
}

// Due describes a deadline: "due Mon 28 Dec", or "overdue by 2 days".
func Due(day string, now time.Time) string {
	if late := dates.Between(day, now.Format(time.DateOnly)); late > 0 {
		return "overdue by " + Count(late, "day")
	}
	return "due " + Day(day, now)
}

// Cut shortens text to at most n characters, at a word if it can.
func Cut(text string, n int) string {
	runes := []rune(text[:min(len(text), 4*n+4)])
	if len(runes) <= n {
		return text
	}
	runes = runes[:n-1]
	for i := len(runes) - 1; i > n*2/3; i-- {
		if runes[i] == ' ' {
			runes = runes[:i]
			break
		}
	}
	return string(runes) + "…"
}
