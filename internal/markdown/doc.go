// Package markdown locates entries in a file and splices lines into it. It
// never renders a whole file, so bytes that an edit does not mean stay as they
// are. Which list or table holds which kind of entry is for its callers to say.
package markdown

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/daybook/daybook/entry"
)

const bom = "\ufeff"

// Doc is a file cut into lines and top-level blocks. Line numbers count from 0,
// and ranges exclude their end.
type Doc struct {
	// Lines has no line endings and no byte order mark; see also unpasted.
	Lines  []string
	Blocks []Block
	Opts   entry.Options

	src    string
	starts []int // where each line starts in src, and then len(src)
	eol    string
	unread []entry.Unread
	broken error
}

// Parse cuts UTF-8 text into lines and blocks.
func Parse(src []byte, opts entry.Options) *Doc {
	d := &Doc{src: string(src), Opts: opts, eol: "\n"}
	n := strings.Count(d.src, "\n") + 1
	d.Lines, d.starts = make([]string, 0, n), make([]int, 0, n+1)
	at, crlf := 0, 0
	for line := range strings.Lines(d.src) {
		d.starts = append(d.starts, at)
		at += len(line)
		if strings.HasSuffix(line, "\r\n") {
			crlf++
		}
		d.Lines = append(d.Lines, unpasted(strings.TrimRight(line, "\r\n")))
	}
	d.starts = append(d.starts, at)
	if crlf > 0 && 2*crlf >= n-1 {
		d.eol = "\r\n"
	}
	if len(d.Lines) > 0 {
		d.Lines[0] = strings.TrimPrefix(d.Lines[0], bom)
	}
	d.findBlocks()
	if line := d.ConflictLine(); line >= 0 {
		d.refuse(line, "conflict markers")
	}
	return d
}

// unpasted returns a line as it was meant, if pasting from a web page or a
// terminal has put no-break spaces or colour codes where its markup is.
func unpasted(line string) string {
	if strings.HasPrefix(line, "\x1b[") {
		return Uncoloured(line)
	}
	if i := strings.Index(line[:min(len(line), 16)], "\u00a0"); i >= 0 && strings.Trim(line[:i], " \t#-*+.)[]x0123456789") == "" {
		return strings.ReplaceAll(line, "\u00a0", " ")
	}
	return line
}

// Uncoloured returns text without the colour codes of a terminal.
func Uncoloured(text string) string {
	if !strings.Contains(text, "\x1b[") {
		return text
	}
	return colourCode().ReplaceAllString(text, "")
}

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

// ConflictLine returns the line of git's first conflict marker, or -1. Markers
// that one code fence encloses are an example, not a conflict.
func (d *Doc) ConflictLine() int {
	if !strings.Contains(d.src, "<<<<<<<") && !strings.Contains(d.src, ">>>>>>> ") {
		return -1
	}
	for _, b := range d.Blocks {
		first, marks := -1, 0
		for i := b.Start; i < b.End; i++ {
			line := d.Lines[i]
			if line == "<<<<<<<" || strings.HasPrefix(line, "<<<<<<< ") || strings.HasPrefix(line, ">>>>>>> ") {
				if marks++; first < 0 {
					first = i
				}
			}
		}
		if first >= 0 && (b.Type != Code || marks%2 != 0) {
			return first
		}
	}
	return -1
}

// Damage is a fault that makes it unsafe to write to a file.
type Damage struct {
	Line int // from 1
	What string
}

func (e *Damage) Error() string { return fmt.Sprintf("line %d has %s", e.Line, e.What) }

func (d *Doc) refuse(line int, what string) {
	d.broken = &Damage{Line: line + 1, What: what}
	d.Report(line, what)
}

// Writable returns a *Damage if the file must not be edited.
func (d *Doc) Writable() error { return d.broken }

// Report notes content at line that was not understood.
func (d *Doc) Report(line int, reason string) {
	d.unread = append(d.unread, entry.Unread{Line: line + 1, Reason: reason})
}

// Splice replaces the lines From to To. With From == To it inserts.
type Splice struct {
	From, To int
	Lines    []string
}

// Apply returns the file with the splices made, in its own line ending. Splices
// must not overlap; insertions at one line keep their order.
func (d *Doc) Apply(splices ...Splice) []byte {
	splices = slices.Clone(splices)
	slices.SortStableFunc(splices, func(a, b Splice) int {
		if a.From != b.From {
			return a.From - b.From
		}
		return a.To - b.To
	})
	out := make([]byte, 0, len(d.src)+512)
	at := 0
	if strings.HasPrefix(d.src, bom) {
		out, at = append(out, bom...), len(bom)
	}
	begin := len(out)
	for _, s := range splices {
		out = append(out, d.src[at:max(at, d.starts[s.From])]...)
		at = max(at, d.starts[s.To])
		for _, line := range s.Lines {
			if len(out) > begin && out[len(out)-1] != '\n' {
				out = append(out, d.eol...)
			}
			out = append(append(out, line...), d.eol...)
		}
		// A rewritten line keeps its own ending, or its lack of one.
		if s.To > s.From && len(s.Lines) > 0 {
			old := d.src[d.starts[s.To-1]:d.starts[s.To]]
			out = append(out[:len(out)-len(d.eol)], old[len(strings.TrimRight(old, "\r\n")):]...)
		}
	}
	return append(out, d.src[at:]...)
}

// Blank reports whether a line is empty or outside the file.
func (d *Doc) Blank(line int) bool {
	return line < 0 || line >= len(d.Lines) || strings.TrimSpace(d.Lines[line]) == ""
}

// Paragraph inserts lines before line at, with a blank line on each side.
func (d *Doc) Paragraph(at int, lines []string) Splice {
	if at < len(d.Lines) && d.Blank(at) && !d.Blank(at-1) {
		at++
	}
	if !d.Blank(at - 1) {
		lines = append([]string{""}, lines...)
	}
	if !d.Blank(at) {
		lines = append(slices.Clip(lines), "")
	}
	return Splice{From: at, To: at, Lines: lines}
}

// Trim returns end without the blank lines and rules before it, down to start.
func (d *Doc) Trim(start, end int) int {
	for end > start+1 && (d.Blank(end-1) || IsRule(d.Lines[end-1])) {
		end--
	}
	return end
}

// IsRule reports whether line is a thematic break such as ---.
func IsRule(line string) bool {
	line = strings.TrimSpace(line)
	if len(line) < 3 || strings.IndexByte("-*_", line[0]) < 0 {
		return false
	}
	return strings.Trim(line, line[:1]+" ") == "" && strings.Count(line, line[:1]) >= 3
}
