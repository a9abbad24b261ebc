package dates

import "time"

// Between returns the number of days from one ISO day to another.
func Between(from, to string) int {
	a, errA := time.Parse(time.DateOnly, from)
	b, errB := time.Parse(time.DateOnly, to)
	if errA != nil || errB != nil {
		return 0
	}
	return int((b.Unix() - a.Unix()) / 86400)
}

// Add returns the ISO day n days after day.
func Add(day string, n int) string {
	t, _ := time.Parse(time.DateOnly, day)
	return t.AddDate(0, 0, n).Format(time.DateOnly)
}

// Day returns the ISO day of t where now is.
func Day(t, now time.Time) string { return t.In(now.Location()).Format(time.DateOnly) }

// InFuture reports whether a day cannot have come yet. Tomorrow has, in another zone.
func InFuture(day, today string) bool { return day > today && day > Add(today, 1) }
