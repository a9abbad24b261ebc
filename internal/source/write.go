package source

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/markdown"
)

// NextRecord returns the changes that add a decision to a folder of records, in the form of
// its latest one. replaced holds the files of the records that the decision supersedes.
// The first change is the new file.
func (s Source) NextRecord(e entry.Entry, replaced []string, opts entry.Options) ([]store.Change, error) {
	last := record{name: recordName{digits: "0000", separator: "-"}, lead: "0. ", style: inSection}
	var lastText []byte
	if len(s.Files) > 0 {
		file := s.Files[len(s.Files)-1].Key
		text, err := s.Text(file)
		if err != nil {
			return nil, err
		}
		last, lastText = readRecord(file, text, opts), text
	}
	highest := last.name
	for _, file := range s.otherMarkup {
		if name := parseRecordName(file); name.number > highest.number {
			highest = name
		}
	}
	d := draft{Entry: e, like: last, name: highest.next(e.Text, opts.Now), day: opts.Today(), superseded: s.spelling()}
	file := s.Path + "/" + d.name.String()
	if s.from.Has(file) {
		return nil, fault.New("give the decision other words", "%s exists already", file)
	}
	changes := []store.Change{{Path: file}}
	for _, old := range replaced {
		change, err := d.supersede(s, old, opts)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	changes[0].New = store.WithEndingsOf(lastText, []byte(d.markdown()))
	return changes, nil
}

// spelling returns "Superced" in a folder whose tool has written it so, and else "Supersed".
func (s Source) spelling() string {
	for _, f := range s.Files {
		if text, _ := s.Text(f.Key); bytes.Contains(text, []byte("Superceded by")) { // one that cannot be read has no say
			return "Superced"
		}
	}
	return "Supersed"
}

// draft is a record that is being written.
type draft struct {
	entry.Entry
	like       record
	name       recordName
	day        string
	superseded string
	// links holds a link to each record that it supersedes.
	links []string
}

// heading returns the title with the record's number before it, as the latest record has it.
func (d draft) heading() string {
	lead := d.like.lead
	if start := strings.IndexFunc(lead, unicode.IsDigit); start >= 0 {
		rest := strings.TrimLeft(lead[start:], "0123456789")
		lead = fmt.Sprintf("%s%0*d%s", lead[:start], len(lead)-start-len(rest), d.name.number, rest)
	}
	return lead + markdown.Escape(d.Text)
}

// link refers to a record from a file: by its heading in Nygard's form, and else by its label.
func (d draft) link(from, heading string, to recordName, file string) string {
	target, _ := filepath.Rel(path.Dir(from), file) // both are below the folder
	if d.like.style != inSection {
		heading = cmp.Or(to.label(), heading)
	}
	return "[" + heading + "](" + strings.ReplaceAll(filepath.ToSlash(target), " ", "%20") + ")"
}

// supersede returns the change to an old record's status, and notes the link to it.
func (d *draft) supersede(s Source, file string, opts entry.Options) (store.Change, error) {
	raw, err := s.from.Read(file)
	text, encoding, decodeErr := markdown.Decode(raw)
	if err := cmp.Or(err, decodeErr); err != nil {
		return store.Change{}, err
	}
	old, own := readRecord(file, text, opts), s.Path+"/"+d.name.String()
	d.links = append(d.links, d.link(own, old.lead+markdown.Escape(old.title), old.name, file))
	by := "ed by " + d.link(file, d.heading(), d.name, own)
	lines := strings.SplitAfter(string(text), "\n")
	eol := string(store.WithEndingsOf(text, []byte("\n")))
	switch at := old.status.line; old.style {
	case inFrontMatter:
		lines[at] = withValue(lines[at], strconv.Quote("supersed"+by))
	case inFields:
		lines[at] = withValue(lines[at], casedLike(old.status.value, d.superseded+by))
	case inSection:
		lines[at] = withStatus(lines[at], old.status.value, d.superseded+by, eol)
	default:
		at = min(old.Line, len(lines)) - 1
		lines[at] = strings.TrimRight(lines[at], "\r\n") + eol + eol + "- Status: supersed" + by + eol
	}
	now, err := encoding.Encode([]byte(strings.Join(lines, "")))
	return store.Change{Path: file, Old: raw, New: now}, err
}

// withValue replaces what follows the label of a field's line or row.
func withValue(line, value string) string {
	body := strings.TrimRight(line, "\r\n")
	start := len(body) - len(strings.TrimLeft(body, "| "))
	at := start + strings.IndexAny(body[start:], ":|") + 1
	if strings.HasPrefix(body[at:], "** ") {
		at += len("**")
	}
	if strings.HasSuffix(strings.TrimSpace(body), "|") {
		value += " |"
	}
	return body[:at] + " " + value + line[len(body):]
}

// withStatus replaces a status of one word, and goes before one that says more.
func withStatus(line, was, status, eol string) string {
	switch {
	case strings.HasPrefix(line, "#"):
		return withValue(line, status)
	case strings.Contains(was, " "):
		return status + eol + eol + line
	}
	return status + line[len(strings.TrimRight(line, "\r\n")):]
}

func casedLike(model, text string) string {
	if first, _ := utf8.DecodeRuneInString(model); unicode.IsLower(first) {
		return strings.ToLower(text[:1]) + text[1:]
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// markdown writes the record. A section that the decision has nothing for is left out.
func (d draft) markdown() string {
	var parts []string
	if d.like.style == inFrontMatter {
		parts = append(parts, fmt.Sprintf("---\nstatus: %s\ndate: %s\n---", casedLike(d.like.status.value, "accepted"), d.day))
	}
	parts = append(parts, "# "+d.heading())
	var links []string
	for _, link := range d.links {
		links = append(links, d.superseded+"es "+link)
	}
	switch d.like.style {
	case inFields:
		status := strings.TrimSpace(withValue(d.like.doc.Lines[d.like.status.line], casedLike(d.like.status.value, "accepted")))
		date := withValue(strings.NewReplacer("Status", "Date", "status", "date").Replace(status), d.day)
		if strings.HasPrefix(status, "|") {
			status, date = "- Status: Accepted", "- Date: "+d.day
		}
		parts = append(parts, status+"\n"+date)
	case inSection:
		parts = slices.Concat(parts, []string{"Date: " + d.day, "## Status", "Accepted"}, links)
		links = nil
	}
	parts = append(parts, d.sections()...)
	if len(links) > 0 {
		parts = append(parts, "## Links", "- "+strings.Join(links, "\n- "))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func (d draft) sections() []string {
	var parts, rejected []string
	add := func(heading, text string) {
		if text != "" {
			parts = append(parts, "## "+heading, text)
		}
	}
	for option := range strings.SplitSeq(d.Rejected, ";") {
		if option := strings.TrimSpace(option); option != "" {
			rejected = append(rejected, "- "+markdown.Sentence(option))
		}
	}
	if d.like.hasOptions {
		add("Context and Problem Statement", markdown.Sentence(d.Why))
		add("Considered Options", strings.Join(append([]string{"- " + markdown.Sentence(d.Text)}, rejected...), "\n"))
		add("Decision Outcome", strings.TrimSuffix(`Chosen option: "`+markdown.Escape(d.Text)+`", because `+markdown.Escape(d.Why), ", because "))
	} else {
		add("Context", markdown.Sentence(d.Why))
		add("Decision", markdown.Sentence(d.Text))
		add("Alternatives Considered", strings.Join(rejected, "\n"))
	}
	add("Consequences", markdown.Sentence(d.Next))
	var scope []string
	for line := range strings.Lines(d.Detail) {
		scope = append(scope, "- "+markdown.Sentence(line))
	}
	add("Scope", strings.Join(scope, "\n"))
	return parts
}
