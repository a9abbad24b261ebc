// Package textdiff compares texts by line and by word, with go-diff.
package textdiff

import (
	"fmt"
	"slices"
	"strings"
)

// Op says whether a piece is in the old text, the new one or both.
type Op byte

// The ops, as a unified diff spells them.
const (
	Same    Op = ' '
	Removed Op = '-'
	Added   Op = '+'
)

// Piece is a line, or a run of words.
type Piece struct {
	Op   Op
	Text string
}

func pieces(a, b []string) []Piece {
	var out []Piece
	i, j := 0, 0
	for _, p := range append(Common(a, b), [2]int{len(a), len(b)}) {
		for ; i < p[0]; i++ {
			out = append(out, Piece{Removed, a[i]})
		}
		for ; j < p[1]; j++ {
			out = append(out, Piece{Added, b[j]})
		}
		if i < len(a) {
			out = append(out, Piece{Same, a[i]})
			i, j = i+1, j+1
		}
	}
	return out
}

// Words returns the runs of words that turn one line into another.
func Words(was, now string) []Piece {
	var runs []Piece
	for _, p := range pieces(strings.Fields(was), strings.Fields(now)) {
		if n := len(runs); n > 0 && runs[n-1].Op == p.Op {
			runs[n-1].Text += " " + p.Text
		} else {
			runs = append(runs, p)
		}
	}
	return runs
}

// Unified returns the change to a file as a unified diff. A new file has nil for was.
func Unified(path string, was, now []byte) string {
	const context = 2
	all := pieces(slices.Collect(strings.Lines(string(was))), slices.Collect(strings.Lines(string(now))))
	var out strings.Builder
	from, to := "a/"+path, "b/"+path
	if was == nil {
		from = "/dev/null"
	} else if now == nil {
		to = "/dev/null"
	}
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", from, to)
	near := func(i int) bool {
		return slices.ContainsFunc(all[max(0, i-context):min(len(all), i+context+1)], func(p Piece) bool { return p.Op != Same })
	}
	var line [2]int // lines passed in the old and the new text
	for i := 0; i < len(all); {
		start, shown := line, near(i)
		var body strings.Builder
		for ; i < len(all) && near(i) == shown; i++ {
			if all[i].Op != Added {
				line[0]++
			}
			if all[i].Op != Removed {
				line[1]++
			}
			if shown {
				body.WriteString(string(all[i].Op) + strings.TrimRight(all[i].Text, "\r\n") + "\n")
			}
		}
		if shown {
			fmt.Fprintf(&out, "@@ -%s +%s @@\n%s", span(start[0], line[0]), span(start[1], line[1]), body.String())
		}
	}
	return out.String()
}

func span(from, to int) string { return fmt.Sprintf("%d,%d", min(from+1, to), to-from) }
