package setup

import (
	"slices"
	"strings"
)

// textFile is a file of settings or patterns, as lines. Its byte-order mark, its line
// endings and a missing last one are kept.
type textFile struct {
	bom, eol string
	// lines holds each line with its ending.
	lines     []string
	lacksLast bool
}

func parseTextFile(text []byte) *textFile {
	f := &textFile{eol: "\n"}
	body, hasBOM := strings.CutPrefix(string(text), "\ufeff")
	if hasBOM {
		f.bom = "\ufeff"
	}
	if 2*strings.Count(body, "\r\n") > strings.Count(body, "\n") {
		f.eol = "\r\n"
	}
	f.lacksLast = body != "" && !strings.HasSuffix(body, "\n")
	if f.lacksLast {
		body += f.eol
	}
	f.lines = slices.Collect(strings.Lines(body))
	return f
}

func (f *textFile) bytes() []byte {
	body := strings.Join(f.lines, "")
	if f.lacksLast {
		body = withoutEnding(body)
	}
	return []byte(f.bom + body)
}

func withoutEnding(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// blank reports whether a line is empty, or lies outside the file.
func (f *textFile) blank(i int) bool {
	return i < 0 || i >= len(f.lines) || strings.TrimSpace(f.lines[i]) == ""
}

// add puts those of the lines that the file lacks at its end, after an empty line.
func (f *textFile) add(lines []string) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		return slices.ContainsFunc(f.lines, func(have string) bool { return withoutEnding(have) == line })
	})
	if len(lines) > 0 && !f.blank(len(f.lines)-1) {
		f.lines = append(f.lines, f.eol)
	}
	for _, line := range lines {
		f.lines = append(f.lines, line+f.eol)
	}
}

// remove undoes add. It reports whether the file had any of the lines.
func (f *textFile) remove(lines []string) (found bool) {
	for i := len(f.lines) - 1; i >= 0; i-- {
		if !slices.Contains(lines, withoutEnding(f.lines[i])) {
			continue
		}
		f.lines, found = slices.Delete(f.lines, i, i+1), true
		if i > 0 && f.blank(i-1) && f.blank(i) { // nothing is left of the group that it set apart
			f.lines = slices.Delete(f.lines, i-1, i)
			i--
		}
	}
	return found
}

// findKey returns the line of a top-level TOML key, or -1, and the line before which a
// new one goes.
func (f *textFile) findKey(key string) (at, end int) {
	end = slices.IndexFunc(f.lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "[") })
	if end < 0 {
		end = len(f.lines)
	}
	at = slices.IndexFunc(f.lines[:end], func(line string) bool {
		name, _, _ := strings.Cut(line, "=")
		return strings.Trim(name, " \t\"'") == key
	})
	for end > 0 && f.blank(end-1) {
		end--
	}
	return at, end
}

// setKey gives a top-level TOML key a value, which is written as it is.
func (f *textFile) setKey(key, value string) {
	line := key + " = " + value + f.eol
	if at, end := f.findKey(key); at >= 0 {
		f.lines[at] = line
	} else {
		f.lines = slices.Insert(f.lines, end, line)
	}
}

func (f *textFile) unsetKey(key string) {
	if at, _ := f.findKey(key); at >= 0 {
		f.lines = slices.Delete(f.lines, at, at+1)
	}
}

// setInTable adds a key to a TOML table, which it makes if need be. The value is written as it is.
func (f *textFile) setInTable(table, key, value string) {
	line := key + " = " + value
	isDotted := func(have string) bool { return strings.HasPrefix(strings.TrimSpace(have), table+".") }
	at := slices.IndexFunc(f.lines, func(have string) bool { return strings.HasPrefix(strings.ReplaceAll(have, " ", ""), "["+table+"]") })
	inline, _ := f.findKey(table)
	switch {
	case at >= 0:
		f.lines = slices.Insert(f.lines, at+1, line+f.eol)
	case inline >= 0:
		f.lines[inline] = strings.Replace(strings.Replace(f.lines[inline], "{", "{ "+line+",", 1), ",}", " }", 1)
	case slices.ContainsFunc(f.lines, isDotted):
		f.setKey(table+"."+key, value)
	default:
		f.add([]string{"[" + table + "]", line})
	}
}
