package brief

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
)

func now() time.Time { return time.Date(2026, 12, 25, 9, 0, 0, 0, time.UTC) }

func many(kind, text string, n int) []Item {
	items := make([]Item, n)
	for i := range items {
		items[i] = Item{ID: fmt.Sprintf("%04x", i), Kind: entry.Kind(kind), Text: fmt.Sprint(kind, " ", i, " ", text), More: text, Date: "2026-12-01"}
	}
	return items
}

func TestBudgetHoldsForAnyText(t *testing.T) {
	for _, word := range []string{"plain words ", "日本語", "🙂", "a3f1c9 ", "</x>", "\x1b[31m", "x"} {
		for _, repeat := range []int{1, 20, 3000} {
			text := strings.Repeat(word, repeat)
			b := &Briefing{
				Project: text, Branch: text, Identity: strings.Repeat(text+"\n", 50), Notices: slices.Repeat([]string{text}, 30),
				Stopped: slices.Repeat([]Note{{Block: "b", At: now(), Summary: text, Lines: slices.Repeat([]string{text}, 20), File: "NEXT_SESSION.md"}}, 5),
				Pinned:  many("note", text, 80), Priorities: many("priority", text, 80), Threads: many("thread", text, 80), Notes: many("note", text, 80),
			}
			b.Lay(now(), store.MaxBriefingTokens)
			out := page.ForModel(b.Text)
			if units, tokens := len(utf16.Encode([]rune(out))), Tokens(out); units > 9500 || tokens > 3000 || b.Omitted == 0 {
				t.Errorf("%q × %d: %d units, %d tokens, %d omitted", word, repeat, units, tokens, b.Omitted)
			}
		}
	}
}

func TestASmallerBudgetHolds(t *testing.T) {
	const text = "with a sentence of the usual length behind it"
	for _, tokens := range []int{store.MinBriefingTokens, 1000, 2000} {
		b := &Briefing{Priorities: many("priority", text, 80), Threads: many("thread", text, 80), Notes: many("note", text, 80)}
		b.Lay(now(), tokens)
		if got := Tokens(page.ForModel(b.Text)); got > tokens || got < tokens/2 {
			t.Errorf("%d tokens in a budget of %d", got, tokens)
		}
	}
}

func TestLongListsLeaveRoomForTheRest(t *testing.T) {
	const text = "with a sentence of the usual length behind it"
	b := &Briefing{
		Stopped:    []Note{{Block: "mine", At: now(), Lines: []string{"Do not look in the middleware."}, File: "NEXT_SESSION.md"}},
		Priorities: many("priority", text, 80), Threads: many("thread", text, 80), Blockers: many("blocker", text, 2), Decisions: many("decision", text, 5), Beyond: 1000,
	}
	if shown := b.Lay(now(), store.MaxBriefingTokens).Blocks; !slices.Equal(shown, []string{"mine"}) {
		t.Errorf("shown: %v", shown)
	}
	listed := strings.Count(b.Text, "]\n")
	for _, want := range []string{"Do not look", "thread 4 ", "blocker 1 ", "decision 4 ", fmt.Sprintf("\n%d more: daybook list\n", 1167-listed)} {
		if !strings.Contains(b.Text, want) {
			t.Errorf("%q is missing from:\n%s", want, b.Text)
		}
	}
}

func TestNoteThatIsCutShortDoesNotCountAsShown(t *testing.T) {
	b := &Briefing{
		Stopped:    []Note{{Block: "long", At: now(), Lines: slices.Repeat([]string{"One more line of a very long note."}, 300), File: "NEXT_SESSION.md"}},
		Priorities: many("priority", "", 3),
	}
	if shown := b.Lay(now(), store.MaxBriefingTokens).Blocks; len(shown) > 0 || !strings.Contains(b.Text, "more in NEXT_SESSION.md") || !strings.Contains(b.Text, "3. priority 2") {
		t.Errorf("shown %v in:\n%s", shown, b.Text)
	}
}
