package dates

import (
	"testing"
	"time"
)

var now = time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)

func TestForms(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-03": "2026-03-03", "2026/3/3": "2026-03-03", "2026-03-03T10:00:00Z": "2026-03-03", "2026-03-03 9:05 pm PST": "2026-03-03",
		"Mar 03, 2026": "2026-03-03", "Sept. 3rd, 2025": "2025-09-03", "3 March 2026": "2026-03-03", "3. März 2026": "2026-03-03",
		"3 de marzo de 2026": "2026-03-03", "marzo de 2026": "2026-03-01", "2026年3月3日": "2026-03-03", "2026년 3월 3일": "2026-03-03",
		"25.12.2025": "2025-12-25", "25/12/2025": "2025-12-25", "April 2026": "2026-04-01",
		"May 27": "2026-05-27", "12/20": "2025-12-20", "2/29": "2024-02-29",
		"01.03.01": "", "DEC-2025-003": "", "2026-03-19-notes.md": "", "2026-03-19.md": "", "2026-02-30": "", "2/18 done": "", "May": "",
	} {
		got := ""
		if d, ok := Whole(text); ok {
			got = d.Past(now)
		}
		if got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestFindSkipsNamesAndLooseDates(t *testing.T) {
	text := "see notes/2026-01-01, v2026.1.2 and 2/18, then 2026-03-03"
	if d, at, ok := Find(text); !ok || text[at:at+d.Len] != "2026-03-03" {
		t.Errorf("got %+v at %d", d, at)
	}
}

func TestDeadlineWithoutAYearIsTheNearest(t *testing.T) {
	if d, _ := Whole("Jul 4"); d.Near(now) != "2026-07-04" || d.Past(now) != "2025-07-04" {
		t.Errorf("got %s and %s", d.Near(now), d.Past(now))
	}
}

func TestTimeAndLocalDay(t *testing.T) {
	d, _ := Whole("2026-12-25 17:30 -0800")
	losAngeles, shanghai := now.In(time.FixedZone("", -8*3600)), now.In(time.FixedZone("", 8*3600))
	if at := d.Time(now); at.UTC().Hour() != 1 || Day(at, losAngeles) != "2026-12-25" || Day(at, shanghai) != "2026-12-26" {
		t.Errorf("got %v", at)
	}
	if Between("2026-02-27", "2026-03-30") != 31 || Add("2026-12-31", 1) != "2027-01-01" {
		t.Error("days are miscounted")
	}
}

func FuzzFind(f *testing.F) {
	f.Add("on 3 March 2026 at 10:00 +01:00")
	f.Fuzz(func(t *testing.T, text string) {
		if d, at, ok := Find(text); ok {
			if _, err := time.Parse(time.DateOnly, d.Past(now)); err != nil || at+d.Len > len(text) {
				t.Fatalf("%q gives %+v at %d", text, d, at)
			}
		}
	})
}
