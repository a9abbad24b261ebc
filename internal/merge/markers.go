package merge

import (
	"bytes"
	"slices"

	"github.com/daybook/daybook/entry"
)

// Markers returns the two texts as one conflict, without the lines that they
// start and end with alike.
func Markers(ours, theirs []byte) []byte {
	a, b := lines(string(ours)), lines(string(theirs))
	var out, tail bytes.Buffer
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		out.WriteString(a[0])
		a, b = a[1:], b[1:]
	}
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	for _, line := range a[len(a)-n:] {
		tail.WriteString(line)
	}
	for _, part := range [][]string{{oursMarker}, a[:len(a)-n], {middleMarker}, b[:len(b)-n], {theirsMarker}} {
		for _, line := range part {
			out.WriteString(ended(line))
		}
	}
	return append(out.Bytes(), tail.Bytes()...)
}

const (
	oursMarker   = "<<<<<<< ours\n"
	middleMarker = "=======\n"
	theirsMarker = ">>>>>>> theirs\n"
)

// Unmark takes a file with conflict markers apart again. Where the markers do
// not show the base, it is taken to have had nothing there.
func Unmark(src []byte) (base, ours, theirs []byte, ok bool) {
	const outside, inOurs, inBase, inTheirs = 0, 1, 2, 3
	at := outside
	for line := range bytes.Lines(src) {
		switch marker := string(line[:min(len(line), 7)]); {
		case marker == "<<<<<<<" && at != outside:
			return nil, nil, nil, false
		case marker == "<<<<<<<":
			at = inOurs
		case marker == "|||||||" && at == inOurs:
			at = inBase
		case marker == "=======" && (at == inOurs || at == inBase):
			at = inTheirs
		case marker == ">>>>>>>" && at == inTheirs:
			at = outside
		default:
			for side, text := range [...]*[]byte{inOurs: &ours, inBase: &base, inTheirs: &theirs} {
				if text != nil && (at == outside || at == side) {
					*text = append(*text, line...)
				}
			}
		}
	}
	return base, ours, theirs, at == outside
}

// Recover returns versions to merge for a file that has only its markers to go by.
// ok is false if they are broken, or if each side has prose that the other lacks:
// nothing shows whether that was added or rewritten.
func Recover(parse Parser, src []byte) (base, ours, theirs []byte, ok bool) {
	base, ours, theirs, ok = Unmark(src)
	a, b := parse(ours), parse(theirs)
	if !ok || hasOwnProse(a, b) && hasOwnProse(b, a) {
		return nil, nil, nil, false
	}
	// git has often moved an entry to the closed list outside the markers, while one
	// side still edits it between them. That side, and the base, never had it closed.
	old, openA, openB, outside := parse(base), openKeys(a), openKeys(b), map[string]bool{}
	for _, s := range old.Spans {
		outside[s.Text] = s.Entry != nil && s.Entry.Closed && s.Entry.Kind != entry.Decision
	}
	without := func(doc entry.Document, stray func(key string) bool) []byte {
		text := []byte{}
		for _, s := range doc.Spans {
			if s.Entry == nil || !outside[s.Text] || !stray(s.Entry.Key()) {
				text = append(text, s.Text...)
			}
		}
		return text
	}
	return without(old, func(key string) bool { return openA[key] != openB[key] }),
		without(a, func(key string) bool { return openA[key] && !openB[key] }),
		without(b, func(key string) bool { return openB[key] && !openA[key] }), true
}

func openKeys(doc entry.Document) map[string]bool {
	open := map[string]bool{}
	for _, e := range doc.Entries() {
		open[e.Key()] = open[e.Key()] || !e.Closed
	}
	return open
}

func hasOwnProse(doc, other entry.Document) bool {
	prose := func(doc entry.Document) (all []string) {
		for _, s := range doc.Spans {
			if s.Entry == nil {
				all = append(all, lines(s.Text)...)
			}
		}
		return all
	}
	known := map[string]bool{"": true}
	for _, line := range prose(other) {
		known[unformatted(line)] = true
	}
	return slices.ContainsFunc(prose(doc), func(line string) bool { return !known[unformatted(line)] })
}
