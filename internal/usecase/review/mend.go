package review

import (
	"maps"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/workspace"
)

// brokenRow is a table row that a forge would not show as it was meant.
type brokenRow struct {
	line    int
	message string
	// mend is nil where only a person can tell what was meant.
	mend *markdown.Splice
}

// brokenRows looks at a state file. A log's tables are history, and stay as they are.
func brokenRows(role store.Role, text []byte, opts entry.Options) (rows []brokenRow) {
	if slices.Contains([]store.Role{store.Sessions, store.Handoff, store.NextSession, store.Identity}, role) {
		return nil
	}
	d := markdown.Parse(text, opts)
	var header []string
	for i, b := range d.Blocks {
		from := b.Start
		switch {
		case b.Type == markdown.Table:
			header, from = markdown.Header(d.Lines[b.Start]), b.Start+2
		case b.Type == markdown.Text && header != nil && onlyRows(d.Lines[b.Start:b.End]):
			rows = append(rows, brokenRow{b.Start + 1, "a blank line cuts this row off from its table", &markdown.Splice{From: d.Blocks[i-1].End, To: b.Start}})
		case b.Type == markdown.Text && onlyRows(d.Lines[b.Start:b.End]):
			rows = append(rows, brokenRow{b.Start + 1, "a table row outside any table", nil})
			continue
		default:
			header = nil
			continue
		}
		for line := from; line < b.End; line++ {
			if row, broken := miscounted(d.Lines[line], line, len(header)); broken {
				rows = append(rows, row)
			}
		}
	}
	if d.Writable() != nil {
		for i := range rows {
			rows[i].mend = nil
		}
	}
	return rows
}

func onlyRows(lines []string) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return !markdown.IsRow(line) || markdown.IsDelimiter(line) })
}

// miscounted compares a row's cells with its header's. The missing cells of a
// short row are shown as empty ones at its end, so writing them changes nothing.
func miscounted(row string, line, columns int) (brokenRow, bool) {
	missing := columns - len(markdown.Header(row))
	if missing < 0 {
		return brokenRow{line + 1, `a table row with more cells than the header; write a | in the text as \|`, nil}, true
	}
	broken := brokenRow{line + 1, "a table row with fewer cells than the header", nil}
	row = strings.TrimRight(row, " \t")
	if markdown.IsRow(row) && strings.HasSuffix(row, "|") && !strings.HasSuffix(row, `\|`) {
		broken.mend = &markdown.Splice{From: line, To: line + 1, Lines: []string{row + strings.Repeat("  |", missing)}}
	}
	return broken, missing > 0
}

// mend returns the state files with their tables mended and their stamps rolled.
func mend(ws *workspace.Workspace) ([]store.Change, error) {
	over := map[string][]byte{}
	roll := false
	for _, file := range ws.StateFiles() {
		raw, err := ws.Files().Read(file)
		text, encoding, decodeErr := markdown.Decode(raw)
		if err != nil || decodeErr != nil { // it stays a finding
			continue
		}
		var splices []markdown.Splice
		for _, row := range brokenRows(ws.Role(file), text, ws.Options()) {
			if row.mend != nil {
				splices = append(splices, *row.mend)
			}
		}
		if len(splices) > 0 {
			over[file], err = encoding.Encode(markdown.Parse(text, ws.Options()).Apply(splices...))
			if err != nil {
				return nil, err
			}
		}
		roll = roll || ws.Role(file) == store.Current && len(stackedStamps(text, memory.Parse(store.Current, text, ws.Options()), ws.Options())) > 0
	}
	if m := ws.StoredIn(memory.Overlay{Under: ws.Files(), Over: over}); roll {
		if err := m.RollStamps(); err != nil {
			return nil, err
		}
		rolled, err := m.Changes()
		if err != nil {
			return nil, err
		}
		for _, c := range rolled {
			over[c.Path] = c.New
		}
	}
	var changes []store.Change
	for _, file := range slices.Sorted(maps.Keys(over)) {
		old, err := ws.Files().Read(file)
		if err != nil {
			return nil, err
		}
		changes = append(changes, store.Change{Path: file, Old: old, New: over[file]})
	}
	return changes, nil
}
