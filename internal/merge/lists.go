package merge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/wording"
)

// renumber makes a section's list count up again, if it did on both sides.
func (m *merger) renumber(tokens []*token) {
	irregular := map[string]bool{}
	for _, side := range m.sides {
		eachNumbered(side.tokens, func(i int, marker string) {
			if t := side.tokens[i]; !strings.HasPrefix(t.text, marker) {
				irregular[t.section] = true
			}
		})
	}
	eachNumbered(tokens, func(i int, marker string) {
		if t := tokens[i]; !irregular[t.section] && !strings.HasPrefix(t.text, marker) {
			tokens[i] = t.with(markdown.Remarked(t.bare(), marker))
		}
	})
}

// eachNumbered calls each with the marker that every numbered entry should have.
func eachNumbered(tokens []*token, each func(i int, marker string)) {
	n := 0
	for i, t := range tokens {
		if t.shape != entry.Bullet || !markdown.Numbered(t.first()) {
			n = 0
			continue
		}
		n++
		marker := markdown.Marker(t.first())
		digits := strings.IndexAny(marker, "0123456789")
		each(i, marker[:digits]+strconv.Itoa(n)+strings.TrimLeft(marker[digits:], "0123456789"))
	}
}

func bulletOf(t *token) string {
	if t.shape != entry.Bullet || markdown.Numbered(t.first()) {
		return ""
	}
	return markdown.Marker(t.first())
}

// UsualBullet returns the bullet that most entries of a document have.
func UsualBullet(doc entry.Document) (usual string) {
	count := map[string]int{}
	for _, s := range doc.Spans {
		if bullet := bulletOf(&token{text: s.Text, shape: s.Shape}); s.Entry != nil && bullet != "" {
			count[bullet]++
			if count[bullet] > count[usual] {
				usual = bullet
			}
		}
	}
	return usual
}

// matchBullets gives the other side's entries the bullet that one side has
// changed to throughout, since a change of bullet starts a new list.
func (m *merger) matchBullets(tokens []*token) {
	old, now := m.base.bullet, pick(m.base.bullet, m.sides[0].bullet, m.sides[1].bullet)
	mixesBullets := func(side *version) bool {
		return side.bullet == now && slices.ContainsFunc(side.tokens, func(t *token) bool { return bulletOf(t) == old })
	}
	if old == "" || now == "" || slices.ContainsFunc(m.sides[:], mixesBullets) {
		return
	}
	for i, t := range tokens {
		if bulletOf(t) == old {
			tokens[i] = t.with(markdown.Remarked(t.bare(), now))
		}
	}
}

// matchColumns fits rows to the header above them, which the other side may have changed.
func matchColumns(tokens []*token) {
	var columns []string
	for i, t := range tokens {
		switch {
		case t.prose() && i > 0 && markdown.IsDelimiter(t.first()):
			columns = markdown.Header(tokens[i-1].first())
		case t.shape == entry.Row && columns != nil && !slices.Equal(t.columns, columns):
			tokens[i] = underColumns(t, columns)
		case t.shape != entry.Row && !strings.Contains(t.first(), "|"):
			columns = nil
		}
	}
}

// underColumns returns a row with its cells under the columns of the same names.
// A cell whose column is gone keeps its position if that is free, and otherwise
// joins the last cell.
func underColumns(t *token, columns []string) *token {
	same := func(a, b string) bool { return wording.Words(a) == wording.Words(b) }
	old, now, taken := cells(t.first()), make([]string, len(columns)), make([]bool, len(columns))
	if slices.EqualFunc(t.columns, columns, same) || len(columns) == 0 {
		return t.with(t.bare())
	}
	var withoutColumn []int
	for i := range old {
		at := slices.IndexFunc(columns, func(name string) bool { return i < len(t.columns) && same(name, t.columns[i]) })
		if at < 0 || taken[at] {
			withoutColumn = append(withoutColumn, i)
		} else {
			now[at], taken[at] = old[i], true
		}
	}
	var homeless []string
	for _, i := range withoutColumn {
		if i < len(now) && !taken[i] {
			now[i] = old[i]
		} else if old[i] != "" {
			homeless = append(homeless, old[i])
		}
	}
	for _, text := range homeless {
		now[len(now)-1] = strings.TrimPrefix(now[len(now)-1]+"; "+text, "; ")
	}
	changed := t.with([]string{rowOf(now)})
	changed.columns = columns
	return changed
}

// cells returns a row's cells as they are written, without their padding.
func cells(row string) []string {
	const escaped, standIn = `\|`, "\x00"
	row = strings.TrimSpace(strings.ReplaceAll(row, escaped, standIn))
	all := strings.Split(strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|"), "|")
	for i, c := range all {
		all[i] = strings.ReplaceAll(strings.TrimSpace(c), standIn, escaped)
	}
	return all
}

func cell(all []string, i int) string {
	if i >= len(all) {
		return ""
	}
	return all[i]
}

func rowOf(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
