package merge

import (
	"bytes"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
)

// token is an entry, or one line of prose.
type token struct {
	// text is whole lines, with their endings.
	text string
	// gap is the blank lines and rules above it, which only space things out.
	gap     string
	entry   *entry.Entry
	shape   entry.Shape
	section string
	columns []string

	// marker is set on a conflict marker.
	marker bool

	key   string // an entry's identity, or a line as no formatter can change it
	from  *version
	index int
	group *group
	// anchor is the base's token that this one still stands for, in its place.
	anchor *token
	// kept[s], on a base token, is side s's token in its place.
	kept [2]*token
}

type version struct {
	tokens []*token
	end    string // the gap at the end
	order  entry.Order
	bom    bool
	crlf   bool
	bullet string // the marker of most of its bulleted entries
}

const bom = "\ufeff"

func read(parse Parser, src []byte) *version {
	text, marked := bytes.CutPrefix(src, []byte(bom))
	doc := parse(text)
	v := &version{order: doc.Order, bom: marked, crlf: 2*bytes.Count(text, []byte("\r\n")) > bytes.Count(text, []byte("\n"))}
	var gap strings.Builder
	add := func(t *token) {
		t.gap, t.from, t.index = gap.String(), v, len(v.tokens)
		v.tokens = append(v.tokens, t)
		gap.Reset()
	}
	for _, s := range doc.Spans {
		if s.Entry != nil {
			add(&token{text: s.Text, entry: s.Entry, shape: s.Shape, section: s.Section, columns: s.Columns, key: keyOf(s.Entry, s.Shape)})
			continue
		}
		for line := range strings.Lines(s.Text) {
			if bare := strings.TrimRight(line, " \t\r\n"); bare == "" || gap.Len() > 0 && markdown.IsRule(bare) {
				gap.WriteString(line)
			} else {
				add(&token{text: line, key: unformatted(line)})
			}
		}
	}
	v.end, v.bullet = gap.String(), UsualBullet(doc)
	return v
}

func keyOf(e *entry.Entry, shape entry.Shape) string {
	switch {
	case e.Kind == entry.Stamp:
		return string(entry.Stamp)
	case shape == entry.Record && e.Kind == entry.Session:
		return e.ID
	}
	return e.Key()
}

func (t *token) prose() bool { return t.entry == nil }

// level returns the level of a heading that is prose, and otherwise 0.
func (t *token) level() int {
	n := len(t.key) - len(strings.TrimLeft(t.key, "#"))
	if !t.prose() || !strings.HasPrefix(t.key[n:], " ") {
		return 0
	}
	return n
}

// heads reports whether the token is a line that entries stand under.
func (t *token) heads() bool { return t.level() > 0 }

// first returns the token's first line, without its ending.
func (t *token) first() string {
	line, _, _ := strings.Cut(t.text, "\n")
	return strings.TrimRight(line, "\r")
}

// content returns an entry's lines without their endings and its place in a count.
func (t *token) content() string {
	text := strings.TrimRight(strings.ReplaceAll(t.text, "\r\n", "\n"), "\n")
	if t.shape == entry.Bullet && markdown.Numbered(t.first()) {
		return strings.Join(markdown.Remarked(strings.Split(text, "\n"), "- "), "\n")
	}
	return text
}

// bare returns an entry's lines without their endings.
func (t *token) bare() []string {
	return strings.Split(strings.TrimRight(strings.ReplaceAll(t.text, "\r\n", "\n"), "\n"), "\n")
}

// with returns a copy of the token that has other lines.
func (t *token) with(lines []string) *token {
	changed := *t
	changed.text = strings.Join(lines, "\n") + "\n"
	if t.from.crlf {
		changed.text = strings.ReplaceAll(changed.text, "\n", "\r\n")
	}
	return &changed
}

func lines(text string) []string { return slices.Collect(strings.Lines(text)) }

func ended(text string) string {
	if strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// pick is a three-way choice in which a wins if both sides have changed.
func pick[T comparable](base, a, b T) T {
	if a == base {
		return b
	}
	return a
}
