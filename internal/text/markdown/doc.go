// Package markdown locates entries in a file and splices lines into it. It
// never renders a whole file, so bytes that an edit does not mean stay as they
// are. Which list or table holds which kind of entry is for its callers to say.
//
// To read, [Parse] cuts a file into blocks and [Doc.Outline] puts them under their
// headings. [Doc.Collect], [Doc.Rows] and [Doc.Headed] turn blocks into items, and
// [Doc.Document] joins the items with the prose between them. [Doc.Account] reports as
// unread every other line that says something, unless [Doc.Explain] has vouched for it.
//
// To write, [Doc.Place] finds where a new entry goes and in which [Style], and
// [Doc.Amend] changes an existing one. [Doc.Apply] makes the splices.
//
// Some terms used throughout:
//
//   - The head is an entry's first line: a marker, then the lead (a number, date or
//     status), the core (its text) and the trail (tags, annotation and comments).
//   - An annotation is the closing "*(created 2026-03-01, pinned)*", and a mark is
//     one of its comma-separated pieces.
//   - A field is a labelled line under the head, such as "Why: speed".
//   - To spell text is to escape it just enough that it reads back unchanged.
package markdown

import (
	"regexp"
	"strings"
	"sync"

	"github.com/daybook/daybook/entry"
)

const bom = "\ufeff"

// Doc is a file cut into lines and top-level blocks. Line numbers count from 0,
// and ranges exclude their end.
type Doc struct {
	// Lines has no line endings and no byte order mark; see also withoutPasteMarks.
	Lines  []string
	Blocks []Block
	Opts   entry.Options

	src    string
	starts []int // where each line starts in src, and then len(src)
	eol    string
	unread []entry.Unread
	broken error
	// verdicts has one for each line, and reasons says why lines were left; see Account.
	verdicts []verdict
	reasons  []string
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
		d.Lines = append(d.Lines, withoutPasteMarks(strings.TrimRight(line, "\r\n")))
	}
	d.starts = append(d.starts, at)
	if crlf > 0 && 2*crlf >= n-1 {
		d.eol = "\r\n"
	}
	if len(d.Lines) > 0 {
		d.Lines[0] = strings.TrimPrefix(d.Lines[0], bom)
	}
	d.findBlocks()
	if line := d.conflictLine(); line >= 0 {
		d.refuseConflict(line)
	}
	return d
}

// withoutPasteMarks returns a line as it was meant, if pasting from a web page or a
// terminal has put no-break spaces or colour codes where its markup is.
func withoutPasteMarks(line string) string {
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

// Blank reports whether a line is empty or outside the file.
func (d *Doc) Blank(line int) bool {
	return line < 0 || line >= len(d.Lines) || strings.TrimSpace(d.Lines[line]) == ""
}

// Trim returns end without the blank lines and rules before it, down to start.
func (d *Doc) Trim(start, end int) int {
	for end > start+1 && (d.Blank(end-1) || IsRule(d.Lines[end-1])) {
		end--
	}
	return end
}
