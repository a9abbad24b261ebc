package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/wording"
)

// metadataStyle is where a record keeps its status.
type metadataStyle int

const (
	noMetadata metadataStyle = iota
	inFrontMatter
	inFields // lines or bullets such as "Status: accepted"
	inSection
)

// record is an ADR, in Nygard's form or MADR's.
type record struct {
	memory.Entry
	name recordName
	doc  *markdown.Doc
	// title is the heading's words, after lead, such as "8. " or "ADR-008: ".
	lead, title string
	status      field
	style       metadataStyle
	// hasOptions is set for MADR's form.
	hasOptions bool
	// replaces holds the records that it supersedes.
	replaces []recordName
}

func readRecord(file string, text []byte, opts entry.Options) record {
	r := record{Entry: memory.Entry{File: file}, name: parseRecordName(file), doc: markdown.Parse(text, opts)}
	meta := frontMatter(r.doc)
	r.Kind, r.Label = entry.Decision, r.name.label()
	r.readTitle(meta)
	r.readStatus(meta)
	r.Date = cmp.Or(r.dayOf(cmp.Or(meta["date"], r.field("date"), r.field("decision date"), r.firstLineOf("date")).value), r.name.day(), r.dayOf(r.status.value))
	decided := r.section(decisionSections()...)
	context := r.section("context and problem statement", "context", "problem", "background", "issue")
	chosen, because := r.choice()
	r.Text, r.hasOptions = r.title, r.find("decision outcome") != nil
	if strings.HasPrefix(chosen, r.title+" ") {
		r.Text = chosen
	} else if chosen != "" && !covers(r.title, chosen) {
		r.Text += ": " + chosen
	}
	firstParagraph, _, _ := strings.Cut(cmp.Or(r.section("rationale", "reasoning", "justification"), context), "\n")
	r.Why = page.Cut(cmp.Or(because, firstParagraph), 400)
	r.Rejected = strings.Join(r.rejectedOptions(cmp.Or(chosen, r.title), decided), "; ")
	r.Detail = page.Cut(r.body(decided), maxDetail)
	return r
}

func decisionSections() []string {
	return []string{"decision outcome", "decision", "outcome", "resolution"}
}

// choice returns the chosen option and its reasons. Those end at the next heading, below which
// come consequences.
func (r *record) choice() (option, because string) {
	s := r.find(decisionSections()...)
	if s == nil {
		return "", ""
	}
	if len(s.Children) > 0 {
		option, because = chosenIn(proseOf(r.doc, s.Heading.End, s.Children[0].Heading.Start))
	}
	if option == "" {
		return chosenIn(proseOf(r.doc, s.Heading.End, s.End))
	}
	return option, because
}

// dayOf reads slashes day first in Nygard's form, whose tool once wrote them so.
func (r *record) dayOf(text string) string {
	if day, err := time.Parse("02/01/2006", text); err == nil && r.style == inSection {
		return day.Format(time.DateOnly)
	}
	return dayIn(text, r.doc.Opts.Now)
}

func (r *record) readTitle(meta map[string]field) {
	heading, line := meta["title"].value, meta["title"].line
	at := slices.IndexFunc(r.doc.Blocks, func(b markdown.Block) bool { return b.Type == markdown.Heading })
	if at >= 0 && (r.doc.Blocks[at].Level == 1 || heading == "" && !isSectionName(r.doc.Blocks[at].Title)) {
		heading, line = markdown.Clean(withoutLinks(r.doc.Blocks[at].Title)), r.doc.Blocks[at].Start
	}
	r.Line, r.title = line+1, heading
	if start := strings.IndexFunc(heading, unicode.IsDigit); start >= 0 && start <= len("Architecture Decision Record #") {
		rest := strings.TrimLeft(heading[start:], "0123456789")
		number, _ := strconv.Atoi(heading[start : len(heading)-len(rest)])
		word := strings.ToLower(strings.Trim(heading[:start], "[#-_:. "))
		isLabel := word == "" || strings.EqualFold(word, strings.Trim(r.name.prefix, "-_ ")) || slices.Contains([]string{"adr", "decision", "record", "decision record", "architecture decision", "architecture decision record"}, word)
		if title := strings.TrimLeft(rest, "].:)-–— "); isLabel && title != rest && (number == r.name.number || word != "" || rest[0] == '.') {
			r.lead, r.title = heading[:len(heading)-len(title)], title
		}
	}
	r.title = cmp.Or(r.title, r.firstLineOf("title").value, strings.NewReplacer("-", " ", "_", " ").Replace(r.name.slug), r.Label, r.name.digits)
}

func isSectionName(title string) bool {
	return slices.Contains([]string{"status", "context", "decision", "title", "date"}, nameOf(title))
}

func (r *record) readStatus(meta map[string]field) {
	switch section := r.firstLineOf("status"); {
	case meta["status"].value != "":
		r.status, r.style = meta["status"], inFrontMatter
	case r.field("status").value != "":
		r.status, r.style = r.field("status"), inFields
	case section.value != "":
		r.status, r.style = section, inSection
	}
	status := nameOf(r.status.value)
	word, _, _ := strings.Cut(wording.Words(status), " ")
	switch word {
	case "rejected", "declined", "deprecated", "obsolete", "withdrawn", "retired", "abandoned", "reverted":
		r.Closed = true
	case "superseded", "superceded", "replaced":
		r.Closed, r.Superseded = !isPartial(status), !isPartial(status)
	case "proposed", "draft", "pending":
		r.Tags = []string{word}
	}
	if slices.ContainsFunc(r.preface(), isOutOfDate) {
		r.Closed = true
	}
	for _, line := range r.linkLines(meta) {
		switch words := wording.Words(strings.ReplaceAll(strings.ReplaceAll(plain(line), "_", " "), "-", " ")); {
		case isPartial(words):
		case hasPrefix(words, "superseded by", "superceded by", "replaced by", "accepted superseded by") && len(recordsIn(line)) > 0:
			r.Closed, r.Superseded = true, true
		case hasPrefix(words, "supersedes", "supercedes", "replaces", "accepted supersedes"):
			r.replaces = append(r.replaces, recordsIn(line)...)
		}
	}
}

func (r *record) isRejected() bool { return hasPrefix(nameOf(r.status.value), "rejected", "declined") }

func isPartial(words string) bool {
	return strings.Contains(words, "in part") || strings.Contains(words, "partially") || strings.Contains(words, "partly")
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// linkLines returns the lines in which a record can name another: its metadata, status and links.
func (r *record) linkLines(meta map[string]field) []string {
	var lines []string
	for key, f := range meta {
		lines = append(lines, key+" "+f.value)
	}
	slices.Sort(lines)
	lines = append(lines, r.doc.Lines[:r.headEnd()]...)
	for _, name := range []string{"status", "links", "related", "more information"} {
		if s := findHeading(r.doc.Outline(), name); s != nil {
			lines = append(lines, r.doc.Lines[s.Heading.End:s.End]...)
		}
	}
	return lines
}

// recordsIn returns the records that a line links to or, without a link, the first number that it gives.
func recordsIn(line string) []recordName {
	var names []recordName
	for _, after := range strings.Split(line, "](")[1:] {
		target, _, _ := strings.Cut(after, ")")
		target, _, _ = strings.Cut(strings.ReplaceAll(target, "%20", " "), "#")
		if name := parseRecordName(strings.TrimSuffix(target, ".md") + ".md"); name.valid() {
			names = append(names, name)
		}
	}
	if digits := strings.FieldsFunc(line, func(r rune) bool { return r < '0' || r > '9' }); len(names) == 0 && len(digits) > 0 {
		n, _ := strconv.Atoi(digits[0])
		return []recordName{{number: n}}
	}
	return names
}

// recordNamed returns the one that a name means among the records of its number, or nil if it
// does not tell them apart. Two branches can take one number, and a day can have many records.
func recordNamed(name recordName, sameNumber []*record) *record {
	if len(sameNumber) == 1 {
		return sameNumber[0]
	}
	for _, r := range sameNumber {
		if name.slug != "" && strings.EqualFold(r.name.slug, name.slug) {
			return r
		}
	}
	return nil
}

// headEnd returns where the lines under the title end.
func (r *record) headEnd() int {
	for _, b := range r.doc.Blocks {
		if b.Type == markdown.Heading && b.Start >= r.Line && nameOf(b.Title) != "metadata" {
			return b.Start
		}
	}
	return len(r.doc.Lines)
}

// field returns the value of a line "Name: value", or a row "Name | value", under the title.
func (r *record) field(name string) field {
	for i := min(r.Line, len(r.doc.Lines)); i < r.headEnd(); i++ {
		line := strings.Trim(plain(r.doc.Lines[i]), "| ")
		if at := strings.IndexAny(line, ":|"); at > 0 && nameOf(line[:at]) == name {
			return field{strings.Trim(line[at+1:], "*_ "), i}
		}
	}
	return field{}
}

// firstLineOf returns what a heading says after its colon, or else the first line under it.
func (r *record) firstLineOf(name string) field {
	s := findHeading(r.doc.Outline(), name)
	if s == nil {
		return field{}
	}
	if _, value, _ := strings.Cut(s.Heading.Title, ":"); strings.TrimSpace(value) != "" {
		return field{plain(value), s.Heading.Start}
	}
	for _, b := range s.Body {
		if b.Type != markdown.Comment {
			return field{plain(r.doc.Lines[b.Start]), b.Start}
		}
	}
	return field{}
}

// find returns the first section below the title that has one of the names.
func (r *record) find(names ...string) *markdown.Section {
	for _, name := range names {
		s := findHeading(r.doc.Outline().Title(), name)
		if s != nil && s.Heading.Start >= r.Line && !hasPrefix(nameOf(s.Heading.Title), "decision drivers", "decision makers", "decision date") {
			return s
		}
	}
	return nil
}

func (r *record) section(names ...string) string {
	s := r.find(names...)
	if s == nil {
		return ""
	}
	return proseOf(r.doc, s.Heading.End, s.End)
}

// preface returns the lines between the title and the first section, without the status and the date.
func (r *record) preface() []string {
	var lines []string
	end := r.headEnd()
	for _, b := range r.doc.Blocks {
		if !isProse(b) || b.Start < r.Line || b.Start >= end {
			continue
		}
		for _, line := range r.doc.Lines[b.Start:b.End] {
			text := strings.Trim(plain(line), "| ")
			label, _, _ := strings.Cut(strings.ReplaceAll(text, "|", ":"), ":")
			isMetadata := slices.Contains([]string{"status", "date", "decision date"}, nameOf(label))
			if !isMetadata && saysSomething(text) {
				lines = append(lines, text)
			}
		}
	}
	return lines
}

// isOutOfDate reports whether a line is a notice such as "This ADR is out of date".
func isOutOfDate(line string) bool {
	words := wording.Words(strings.ReplaceAll(line, "-", " "))
	for _, subject := range []string{"this adr ", "this decision ", "this record "} {
		_, rest, _ := strings.Cut(words, subject)
		for _, verb := range []string{"is now ", "is ", "has been ", "was "} {
			state, found := strings.CutPrefix(rest, verb)
			if found && hasPrefix(state, "out of date", "outdated", "obsolete", "deprecated", "superseded", "superceded") {
				return !isPartial(words) && hasPrefix(words, subject, "note "+subject, "warning "+subject)
			}
		}
	}
	return false
}

// body returns what was decided, and then the rest of the record without its metadata.
func (r *record) body(decided string) string {
	start := r.headEnd()
	if start == len(r.doc.Lines) {
		start = r.Line
	}
	rest := proseOf(r.doc, start, len(r.doc.Lines))
	if start > r.Line {
		rest = strings.Join(append(r.preface(), rest), "\n")
	}
	if r.style == inSection {
		rest = strings.Replace(rest, r.section("status"), "", 1)
	}
	return strings.TrimSpace(decided + "\n" + strings.TrimSpace(strings.Replace(rest, decided, "", 1)))
}

// addRecords adds records in the order of their numbers, each linked to those that it supersedes.
func (c *Contents) addRecords(records []record) {
	byNumber := map[int][]*record{}
	for i := range records {
		number := records[i].name.number
		byNumber[number] = append(byNumber[number], &records[i])
	}
	link := func(old, by *record) {
		if old == nil || by == nil || old == by || by.isRejected() || len(by.Tags) > 0 && !old.Closed { // a proposal replaces nothing yet
			return
		}
		old.Closed, old.Superseded, old.ClosedOn = true, true, by.Date
		if name := cmp.Or(old.Label, old.Cite()); !slices.Contains(by.Supersedes, name) {
			by.Supersedes = append(by.Supersedes, name)
		}
	}
	for i := range records {
		r := &records[i]
		for _, name := range r.replaces {
			link(recordNamed(name, byNumber[name.number]), r)
		}
		if r.Superseded && r.ClosedOn == "" && r.style != noMetadata {
			for _, name := range recordsIn(r.doc.Lines[r.status.line]) {
				link(r, recordNamed(name, byNumber[name.number]))
			}
		}
	}
	for _, r := range records {
		c.Entries = append(c.Entries, r.Entry)
		if r.isRejected() {
			c.Entries = append(c.Entries, memory.Entry{Entry: deadEndOf(r.Entry.Entry), File: r.File})
		}
	}
}
