package input

import (
	"testing"
	"time"
)

func TestDay(t *testing.T) {
	friday := time.Date(2026, 12, 25, 14, 5, 0, 0, time.UTC)
	for text, want := range map[string][2]string{ // in the past, and to come
		"none": {"", ""}, "Today": {"2026-12-25", "2026-12-25"}, "yesterday": {"2026-12-24", "2026-12-24"},
		"fri": {"2026-12-18", "2027-01-01"}, "monday": {"2026-12-21", "2026-12-28"}, "2w": {"2026-12-11", "2027-01-08"},
		"Jan 5": {"2026-01-05", "2027-01-05"},
	} {
		past, pastErr := Day(text, friday, Past)
		future, futureErr := Day(text, friday, Future)
		if got := [2]string{past, future}; got != want || pastErr != nil || futureErr != nil {
			t.Errorf("%q: %q, %v, %v", text, got, pastErr, futureErr)
		}
	}
	for _, text := range []string{"soon", "d", "-3d", "03/04/2026"} {
		if day, err := Day(text, friday, Future); err == nil {
			t.Errorf("%q was read as %s", text, day)
		}
	}
}
