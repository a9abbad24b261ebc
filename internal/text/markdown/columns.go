package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/vocab"
)

// Columns says what each column of a table holds.
type Columns struct {
	Names   []string
	classes []vocab.Class
	text    int
	date    int // or -1
	// legend is set for a table that explains terms.
	legend bool
}

// entryColumn is the class of the one column that gives each entry its text.
const entryColumn vocab.Class = "entry"

// ReadColumns works out the columns of a table of entries of the kind. named
// says that the column of the text was found by its name, not guessed.
func ReadColumns(names []string, kind entry.Kind) (c Columns, named bool) {
	c = Columns{Names: names, classes: make([]vocab.Class, len(names)), text: -1}
	best, taken := unfit, map[vocab.Class]bool{}
	for i, name := range names {
		name, _, _ = strings.Cut(name, " (")
		class := columnClass(name)
		if fit := fitForText(name, class, kind); fit > best {
			best, c.text = fit, i
		}
		if !taken[class] {
			c.classes[i], taken[class] = class, true
		}
	}
	narrow := len(names) == 2 || len(names) == 3
	c.legend = narrow && c.classes[1] == vocab.ColumnLegend && best < titled
	if c.text >= 0 {
		c.classes[c.text] = entryColumn
	}
	if i := slices.Index(c.classes, vocab.FieldContext); i >= 0 && !taken[vocab.FieldWhy] {
		c.classes[i] = vocab.FieldWhy
	}
	c.date = slices.Index(c.classes, vocab.FieldDate)
	return c, best > guessed
}

func columnClass(name string) vocab.Class {
	if name == "#" {
		return vocab.ColumnLabel
	}
	return cmp.Or(vocab.Field.Class(name), vocab.Column.Class(name), vocab.Field.Leading(name))
}

// textFit says how well a column suits the text of an entry.
type textFit int

const (
	unfit     textFit = iota // it holds another field
	guessed                  // its name is unknown
	described                // "Description"
	titled                   // "Title"
	exact                    // it is named for the kind: "Decision"
)

func fitForText(name string, class vocab.Class, kind entry.Kind) textFit {
	switch {
	case class == vocab.FieldDecision || strings.EqualFold(name, string(kind)):
		return exact
	case class == vocab.ColumnText:
		return titled
	case slices.Contains([]string{"description", "issue", "problem", "action", "details"}, vocab.Fold(name)):
		return described
	case class == "":
		return guessed
	}
	return unfit
}

// Header returns the names in a table's first line.
func Header(row string) []string {
	var names []string
	for _, c := range splitCells(row, false) {
		names = append(names, Clean(cellText(row, c)))
	}
	return names
}

// Usable reports whether any column can hold an entry's text.
func (c Columns) Usable() bool { return c.text >= 0 }

// Legend reports whether the table explains terms, and holds no entries.
func (c Columns) Legend() bool { return c.legend }

// TextName returns the name of the column that holds the text.
func (c Columns) TextName() string { return c.Names[c.text] }

// Has reports whether a column has the class of a field, such as "date".
func (c Columns) Has(class vocab.Class) bool { return slices.Contains(c.classes, class) }

// cells splits a row into at most one cell per column. Where unescaped pipes
// leave too many, the surplus goes where it lets the date stay in its column.
func (c Columns) cells(row string) []span {
	cells := splitCells(row, false)
	if len(cells) > len(c.Names) {
		cells = splitCells(row, true)
	}
	extra := len(cells) - len(c.Names)
	if extra <= 0 {
		return cells
	}
	at := len(c.Names) - 1
	if c.date > c.text {
		if _, ok := dates.Prefix(cellText(row, cells[c.date+extra])); ok {
			at = c.text
		}
	}
	cells[at].to = cells[at+extra].to
	return slices.Delete(cells, at+1, at+1+extra)
}
