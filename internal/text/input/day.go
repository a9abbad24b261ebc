package input

import (
	"strconv"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/fault"
)

// Direction says which way "friday" or "3d" points from today.
type Direction int

// The directions.
const (
	Past   Direction = -1
	Future Direction = 1
)

// Day reads a day: ISO or in words, "today", a weekday, or a span such as "3d" or
// "2w". It returns the day in ISO form, or "" for "" and "none".
func Day(text string, now time.Time, direction Direction) (string, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	if word == "" || word == "none" {
		return "", nil
	}
	if days, ok := daysFromToday(word, now, int(direction)); ok {
		return dates.Add(now.Format(time.DateOnly), days), nil
	}
	switch d, ok := dates.Whole(text); {
	case !ok:
		return "", fault.Misuse("write it like 2026-12-28, friday or 3d", "%q is not a day", text)
	case d.Swappable:
		return "", fault.Misuse("write it as YYYY-MM-DD", "day and month could be swapped in %q", text)
	case direction == Future:
		return d.Near(now), nil
	default:
		return d.Past(now), nil
	}
}

func daysFromToday(word string, now time.Time, sign int) (days int, ok bool) {
	switch word {
	case "today":
		return 0, true
	case "tomorrow":
		return 1, true
	case "yesterday":
		return -1, true
	}
	for n := 1; n <= 7 && len(word) >= 3; n++ {
		weekday := strings.ToLower(now.AddDate(0, 0, n*sign).Weekday().String())
		if strings.HasPrefix(weekday, word) {
			return n * sign, true
		}
	}
	n, err := strconv.Atoi(word[:len(word)-1])
	if err != nil || n < 0 || n >= 10000 {
		return 0, false
	}
	switch word[len(word)-1] {
	case 'd':
		return n * sign, true
	case 'w':
		return 7 * n * sign, true
	case 'm':
		return 30 * n * sign, true
	}
	return 0, false
}
