package curate

import "testing"

func TestFactsAgeAtTheirOwnPace(t *testing.T) {
	for text, days := range map[string]int{
		"The proxy is currently down": 15,
		"The proxy strips cookies":    50,
		"Never log cookies":           200,
	} {
		if kept, gone := newScore(text, days, 0, 0.6), newScore(text, days*6/5, 0, 0.6); kept.Total < worthKeeping || gone.Total >= worthKeeping {
			t.Errorf("%q scores %v after %d days, and %v a fifth later", text, kept.Total, days, gone.Total)
		}
	}
}
