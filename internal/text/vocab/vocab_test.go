package vocab

import (
	"strings"
	"testing"
)

func TestEveryPhraseCanMatchAndMeansOneThing(t *testing.T) {
	var group Group
	var class Class
	for line := range strings.Lines(data) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			name, rest, _ := strings.Cut(strings.Trim(line, "[]"), " ")
			group, class = Group(name), Class(rest)
		default:
			for phrase := range strings.SplitSeq(line, ", ") {
				if got := group.Class(phrase); got != class {
					t.Errorf("%q is listed under %s %s, and reads as %q", phrase, group, class, got)
				}
			}
		}
	}
}

func TestMatching(t *testing.T) {
	for _, c := range [][2]Class{
		{Section.Class("🔥 OPEN threads:"), "threads"},
		{Section.Class("Priorita\u0308ten"), "priorities"},
		{Section.Within("Q3 active priorities"), "priorities"},
		{Section.Within("本周优先级列表"), "priorities"},
		{Section.Within("Reopened"), ""},
		{Status.Leading("Resolved by a restart"), "done"},
		{Status.Leading("Not resolved"), "partly"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
