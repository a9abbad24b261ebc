package markdown

import (
	"bytes"
	"strings"

	"github.com/daybook/daybook/entry"
)

// Damage is the error for a file that is unsafe to write to.
type Damage = entry.Damage

// Writable returns a *Damage if the file must not be edited.
func (d *Doc) Writable() error { return d.broken }

// refuse reports damage, and makes every edit of the file fail.
func (d *Doc) refuse(line int, what string) {
	d.broken = &Damage{Line: line + 1, What: what}
	d.Report(line, what)
}

// refuseConflict is refuse for git's conflict markers.
func (d *Doc) refuseConflict(line int) {
	const what = "conflict markers"
	d.broken = &Damage{Line: line + 1, What: what, Conflict: true}
	d.Report(line, what)
}

// FindConflict returns the line of a file's first conflict marker, from 1, or 0. It
// parses only a file that may have one.
func FindConflict(src []byte) int {
	if !bytes.Contains(src, []byte("<<<<<<<")) && !bytes.Contains(src, []byte(">>>>>>> ")) {
		return 0
	}
	return Parse(src, entry.Options{}).conflictLine() + 1
}

// conflictLine returns the line of git's first conflict marker, or -1. Markers
// that one code fence encloses are an example, not a conflict.
func (d *Doc) conflictLine() int {
	if !strings.Contains(d.src, "<<<<<<<") && !strings.Contains(d.src, ">>>>>>> ") {
		return -1
	}
	for _, b := range d.Blocks {
		first, marks := -1, 0
		for i := b.Start; i < b.End; i++ {
			if !isConflictMarker(d.Lines[i]) {
				continue
			}
			marks++
			if first < 0 {
				first = i
			}
		}
		if first >= 0 && (b.Type != Code || marks%2 != 0) {
			return first
		}
	}
	return -1
}

func isConflictMarker(line string) bool {
	return line == "<<<<<<<" || strings.HasPrefix(line, "<<<<<<< ") || strings.HasPrefix(line, ">>>>>>> ")
}
