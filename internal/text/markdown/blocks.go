package markdown

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// BlockType says what a top-level block is.
type BlockType int

// The types of block. A list is not one block: each of its items is.
const (
	Text BlockType = iota // a paragraph
	Heading
	ListItem
	Table
	Code
	Comment
	Quote
	Rule
	FrontMatter
)

// Block is a top-level block, without the blank lines after it.
type Block struct {
	Type       BlockType
	Start, End int
	Level      int    // of a heading
	Title      string // of a heading, as written
}

// blockParser leaves out inline parsing and goldmark's tables: locating entries
// needs neither, and both take quadratic time on some inputs.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers([]util.PrioritizedValue{}...))
})

// findBlocks fills d.Blocks. goldmark says where each block starts; a block ends
// where the next one starts.
func (d *Doc) findBlocks() {
	first := d.frontMatter()
	if first > 0 {
		d.Blocks = append(d.Blocks, Block{Type: FrontMatter, End: first})
	}
	skeleton, starts := d.skeleton(first)
	line := 0
	var found []Block
	add := func(n ast.Node, b Block) {
		for line+1 < len(starts) && starts[line+1] <= n.Pos() {
			line++
		}
		b.Start = line
		if len(found) == 0 || line > found[len(found)-1].Start {
			found = append(found, b)
		}
	}
	for n := blockParser().Parse(text.NewReader(skeleton)).FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.List:
			for item := n.FirstChild(); item != nil; item = item.NextSibling() {
				add(item, Block{Type: ListItem})
			}
		case *ast.Heading:
			if n.Lines().Len() > 0 {
				n.SetPos(n.Lines().At(0).Start)
			}
			add(n, Block{Type: Heading, Level: n.Level})
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			add(n, Block{Type: Code})
		case *ast.HTMLBlock:
			add(n, Block{Type: Comment})
		case *ast.Blockquote:
			add(n, Block{Type: Quote})
		case *ast.ThematicBreak:
			add(n, Block{Type: Rule})
		default:
			add(n, Block{Type: Text})
		}
	}
	d.Blocks = slices.Grow(d.Blocks, len(found))
	for i, b := range found {
		b.End = len(d.Lines)
		if i+1 < len(found) {
			b.End = found[i+1].Start
		}
		for b.End > b.Start+1 && d.Blank(b.End-1) {
			b.End--
		}
		d.addBlock(d.splitRun(b, starts), i == len(found)-1)
	}
}

// addBlock adds one of goldmark's blocks, split or joined as its writer meant it.
func (d *Doc) addBlock(b Block, last bool) {
	first := strings.TrimSpace(d.Lines[b.Start])
	fenced := b.Type == Code && Indent(d.Lines[b.Start]) < 4
	switch {
	case d.wrappedLineage(b):
		d.Blocks[len(d.Blocks)-1].End = b.End
		return
	case b.Type == Heading:
		b.Title = headingTitle(first)
	case b.Type == Text:
		d.addText(b)
		return
	case b.Type == ListItem:
		d.addItem(b)
		return
	case b.Type == Code && !fenced && markerLen(first) > 0:
		d.addIndentedList(b)
		return
	case fenced && last && !closedFence(d.Lines[b.Start:b.End]):
		d.refuse(b.Start, "a code fence that is never closed")
	case b.Type == Comment && last && !strings.Contains(d.Lines[b.End-1], "-->"):
		d.refuse(b.Start, "a comment that is never closed")
	}
	d.Blocks = append(d.Blocks, b)
}

// closedFence reports whether the lines of a fenced block end with its closing fence.
func closedFence(lines []string) bool {
	if len(lines) < 2 || Indent(lines[len(lines)-1]) >= 4 {
		return false
	}
	fence, last := fenceOf(lines[0]), strings.TrimSpace(lines[len(lines)-1])
	return len(last) >= len(fence) && strings.Trim(last, fence[:1]) == ""
}

// fenceOf returns the backticks or tildes that open a fenced block.
func fenceOf(line string) string {
	line = strings.TrimSpace(line)
	return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
}

// addItem adds a list item. CommonMark lets any line right below an item carry
// it on; a table, a stamp, a warning or a dated line there is meant to stand alone.
func (d *Doc) addItem(b Block) {
	for i := b.Start + 1; i < b.End; i++ {
		if d.breaksItem(i, b.End) {
			d.Blocks = append(d.Blocks, Block{Type: ListItem, Start: b.Start, End: i})
			d.addText(Block{Start: i, End: b.End})
			return
		}
	}
	d.Blocks = append(d.Blocks, b)
}

// breaksItem reports whether line i starts something of its own, without indentation.
func (d *Doc) breaksItem(i, end int) bool {
	line := d.Lines[i]
	if line == "" || Indent(line) > 0 {
		return false
	}
	if isResolvedLabel(line) || isAlert(line) && !isLower(line[0]) {
		return true
	}
	return d.tableAt(i, end) || LeadsWithBracketedDate(line) || isStampLine(line)
}

// addIndentedList adds the items of a list that a tab has turned into code.
func (d *Doc) addIndentedList(b Block) {
	depth, start := Indent(d.Lines[b.Start]), b.Start
	for i := start + 1; i <= b.End; i++ {
		if i == b.End || Indent(d.Lines[i]) <= depth && markerLen(d.Lines[i]) > 0 {
			d.Blocks = append(d.Blocks, Block{Type: ListItem, Start: start, End: d.Trim(start, i)})
			start = i
		}
	}
}

// addText adds a paragraph, split around the tables in it. A table ends at the
// first line that is not written as a row.
func (d *Doc) addText(b Block) {
	start := b.Start
	flush := func(end int) {
		if end > start {
			d.Blocks = append(d.Blocks, Block{Type: Text, Start: start, End: end})
		}
	}
	for i := b.Start; i < b.End; {
		if !d.tableAt(i, b.End) {
			i++
			continue
		}
		flush(i)
		piped := IsRow(d.Lines[i])
		end := i + 2
		for end < b.End && continuesTable(d.Lines[end], piped) {
			end++
		}
		d.Blocks = append(d.Blocks, Block{Type: Table, Start: i, End: end})
		i, start = end, end
	}
	flush(b.End)
}

// continuesTable reports whether a line is a further row. One inner pipe is enough
// only in a table whose header does not start with a pipe.
func continuesTable(line string, piped bool) bool {
	if IsRow(line) {
		return true
	}
	pipes := strings.Count(line, "|")
	return pipes > 1 || pipes == 1 && !piped
}

func (d *Doc) tableAt(i, end int) bool {
	return i+1 < end && strings.Contains(d.Lines[i], "|") && IsDelimiter(d.Lines[i+1])
}
