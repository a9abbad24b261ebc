package importer

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
)

const indexFile = "MEMORY.md"

// maxText is the longest first line of a note. The rest goes below it.
const maxText = 300

// fact is one thing that auto memory says, as a note.
type fact struct {
	entry.Entry
	file, description string
	// personal is set for a fact about the user.
	personal bool
}

// readFacts returns what the folder's markdown files say, redacted.
func readFacts(dir string) (facts []fact, warnings []string) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		warnings = append(warnings, "cannot read "+dir+": "+store.Cause(err).Error())
	}
	for _, f := range files {
		if !strings.EqualFold(filepath.Ext(f.Name()), ".md") || f.IsDir() {
			continue
		}
		raw, err := readOwn(dir, f.Name())
		text, _, decodeErr := markdown.Decode(raw)
		if !utf8.Valid(text) {
			decodeErr = errors.New("it is not UTF-8 text")
		}
		err = cmp.Or(err, decodeErr)
		if err != nil {
			warnings = append(warnings, f.Name()+" was not read: "+err.Error())
			continue
		}
		clean, redacted := redact.Markdown(string(text))
		for _, w := range redacted {
			warnings = append(warnings, f.Name()+": "+w)
		}
		for _, found := range factsOf(markdown.Parse([]byte(clean), entry.Options{}), dir) {
			found.file, found.Kind = f.Name(), entry.Note
			if hasWords(found.Text) {
				facts = append(facts, found)
			}
		}
	}
	return facts, warnings
}

// readOwn refuses a link, since a clone's settings can name a folder that came with it.
func readOwn(dir, name string) ([]byte, error) {
	path := filepath.Join(dir, name)
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return nil, errors.New("it is a link")
	}
	return store.ReadLimited(path, name, store.MaxFile)
}

// factsOf reads a file with front matter as one fact. In any other, each bullet
// or paragraph is one, apart from pointers to the other files.
func factsOf(d *markdown.Doc, dir string) []fact {
	if len(d.Blocks) > 0 && d.Blocks[0].Type == markdown.FrontMatter {
		return []fact{wholeFile(d)}
	}
	var facts []fact
	for _, b := range d.Blocks {
		lines := d.Lines[b.Start:b.End]
		switch b.Type {
		case markdown.ListItem, markdown.Text, markdown.Quote:
			if !strings.HasSuffix(strings.TrimSpace(lines[0]), mirrorMark) && !pointsToFile(lines[0], dir) {
				facts = append(facts, fact{Entry: noteOf(lines, b.Type != markdown.Text, "")})
			}
		case markdown.Code, markdown.Table: // it belongs to the words before it
			if n := len(facts); n > 0 {
				facts[n-1].Detail = strings.TrimSpace(facts[n-1].Detail + "\n" + detailOf(lines))
			} else {
				facts = append(facts, fact{Entry: noteOf(lines, false, "")})
			}
		}
	}
	return facts
}

func wholeFile(d *markdown.Doc) fact {
	front, body := d.Lines[:d.Blocks[0].End], d.Blocks[1:]
	f := fact{description: field(front, "description"), personal: field(front, "type") == "user"}
	for len(body) > 0 && body[0].Type == markdown.Heading {
		body = body[1:]
	}
	title := cmp.Or(f.description, field(front, "name"))
	switch {
	case len(body) == 0:
		f.Entry = noteOf([]string{title}, false, "")
	case body[0].Type != markdown.Text && title != "":
		f.Entry = noteOf(append([]string{title, ""}, d.Lines[body[0].Start:]...), false, "")
	default:
		f.Entry = noteOf(d.Lines[body[0].Start:], body[0].Type == markdown.ListItem, title)
	}
	return f
}

// field returns a value of the front matter at any depth, with its continuation lines.
func field(front []string, key string) string {
	for i, line := range front {
		value, ok := strings.CutPrefix(strings.TrimSpace(line), key+":")
		if !ok {
			continue
		}
		value = strings.TrimLeft(strings.TrimSpace(value), ">|-+")
		for _, more := range front[i+1:] {
			if markdown.Indent(more) <= markdown.Indent(line) {
				break
			}
			value += " " + more
		}
		value = markdown.OneLine(value)
		if unquoted, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			return markdown.OneLine(unquoted)
		} else if len(value) > 1 && value[0] == '\'' && value[len(value)-1] == '\'' {
			return strings.ReplaceAll(value[1:len(value)-1], "''", "'")
		}
		return value
	}
	return ""
}

// noteOf makes a note of some lines: the first paragraph is its text, "Why:" its
// reason, and the rest its detail. A title stands in for a paragraph that is too long.
func noteOf(lines []string, marked bool, title string) entry.Entry {
	first := strings.TrimSpace(lines[0])
	if _, rest, ok := strings.Cut(first, " "); marked && ok {
		first = rest
	}
	for lines = lines[1:]; len(lines) > 0 && continues(lines[0]); lines = lines[1:] {
		first += " " + lines[0]
	}
	e := entry.Entry{Text: markdown.OneLine(markdown.Clean(first))}
	var detail []string
	if short := page.Cut(e.Text, maxText); short != e.Text {
		e.Text, detail = cmp.Or(page.Cut(title, maxText), short), []string{e.Text}
	}
	for ; len(lines) > 0; lines = lines[1:] {
		line := strings.TrimSpace(lines[0])
		if why, ok := strings.CutPrefix(markdown.Clean(strings.TrimPrefix(line, "- ")), "Why:"); ok && e.Why == "" {
			for ; len(lines) > 1 && continues(lines[1]); lines = lines[1:] {
				why += " " + markdown.Clean(lines[1])
			}
			e.Why = markdown.OneLine(why)
		} else {
			detail = append(detail, line)
		}
	}
	e.Detail = detailOf(detail)
	return e
}

// detailOf returns lines as a note holds them. Each becomes a bullet there, so
// their own bullets, fences and rules go.
func detailOf(lines []string) string {
	var kept []string
	for _, line := range lines {
		line = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "- "), "* ")
		if line != "" && !strings.HasPrefix(line, "```") && strings.Trim(line, "|-: ") != "" {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// continues reports whether a line is the rest of a wrapped sentence.
func continues(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && !strings.ContainsAny(line[:1], "-*+#>|") && !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "Why:") && !strings.HasPrefix(line, "1.")
}

// pointsToFile reports whether a line is an index's: "- [Title](file.md) — hook",
// for a file that is there.
func pointsToFile(line, dir string) bool {
	_, rest, linked := strings.Cut(line, "](")
	target, _, _ := strings.Cut(rest, ")")
	target = strings.TrimPrefix(target, "./")
	startsWithLink := linked && strings.HasPrefix(strings.TrimLeft(line, "-*+ "), "[")
	isNeighbour := filepath.Base(target) == target && filepath.Ext(target) == ".md"
	if !startsWithLink || !isNeighbour {
		return false
	}
	_, err := os.Lstat(filepath.Join(dir, target))
	return err == nil
}
