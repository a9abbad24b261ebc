package entry

import (
	"testing"

	"github.com/daybook/daybook/internal/text/wording"
)

func TestIdentity(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"Rotate the keys", "**rotate**  the\n_keys_. #auth", true},
		{"snake_case", `snake\_case`, true},
		{"Größe", "Gro\u0308ße", true},
		{"Use C++", "Use C#", false},
		{"Fix #12", "Fix #13", false},
		{"#one", "#two", false},
		{"?", "!", false},
	} {
		if same := (Entry{Text: c.a}).Key() == (Entry{Text: c.b}).Key(); same != c.same {
			t.Errorf("%q and %q: same is %v", c.a, c.b, same)
		}
	}
	for kind, same := range map[Kind]bool{Thread: true, Decision: false} {
		if a, b := (Entry{Kind: kind, Date: "2026-01-01"}), (Entry{Kind: kind, Date: "2026-01-02"}); (a.Key() == b.Key()) != same {
			t.Errorf("%s: the keys are %q and %q", kind, a.Key(), b.Key())
		}
	}
}

// Ids are quoted in files and handoffs, so they may never change.
func TestIDIsStable(t *testing.T) {
	if got := wording.Hash(Entry{Kind: Thread, Text: "Rotate the keys"}.Key()); got != "a76237cba9" {
		t.Errorf("got %s", got)
	}
}

func TestOpenOn(t *testing.T) {
	e := Entry{Date: "2026-01-02", Closed: true, ClosedOn: "2026-01-04"}
	for day, want := range map[string]bool{"2026-01-01": false, "2026-01-02": true, "2026-01-03": true, "2026-01-04": false} {
		if e.OpenOn(day) != want {
			t.Errorf("on %s open is %v", day, !want)
		}
	}
}
