package secret

import "strings"

// This file has the rules for a secret whose label is on an earlier line.

// belowLabel matches a value that has a line or a bullet to itself, if the label's
// line ends at text[at]. It is linked if a word such as "is" leads to it.
func belowLabel(text string, name label, at int, linked bool) (match, bool) {
	marks := leading(window(text, at, maxSeparator), func(c byte) bool { return c == ':' || c == '*' || isBlank(c) })
	at += len(marks)
	if !startsWithAny(text[at:], "\r\n") {
		return match{}, false
	}
	v := quotationAt(text, at+blockMarkup(window(text, at, maxSeparator)))
	if !passwordLike(v.text) || !standsAlone(text, v) {
		return match{}, false
	}
	linked = linked || strings.Contains(marks, ":")
	switch {
	case name.kind == passwordLabel && !name.qualified:
		return v.match(rulePassword), linked || unlikeName(v.text)
	case name.kind == keyLabel && linked:
		return v.match(ruleAPIKey), scrambled(v.text)
	case name.kind == weakLabel:
		return v.match(ruleAPIKey), opaque(v.text) && !isHashOrUUID(v.text)
	}
	return v.match(ruleAPIKey), scrambled(v.text) && !isHashOrUUID(v.text)
}

// blockMarkup returns the length of the blank lines, opening fence, quotation
// marks and bullet that begin s.
func blockMarkup(s string) int {
	const spacing = " \t\r\n>"
	rest := strings.TrimLeft(s, spacing)
	if strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") {
		rest = strings.TrimLeft(strings.TrimLeft(rest, "`~"), "abcdefghijklmnopqrstuvwxyz")
		rest = strings.TrimLeft(rest, spacing)
	}
	const bullets wordList = "- * + • 1. 1)"
	if marker, item, _ := strings.Cut(rest, " "); bullets.has(marker) {
		rest = strings.TrimLeft(item, " ")
	}
	return len(s) - len(rest)
}

// standsAlone reports whether v is all of its line, but for a remark in
// brackets, and is not a setting or a shell's prompt.
func standsAlone(text string, v value) bool {
	if !v.inQuotes() && strings.ContainsAny(strings.TrimRight(v.text, "="), ":=") {
		return false
	}
	rest := strings.TrimLeft(window(text, v.end(), maxSeparator), "\"'`”’»*.,; \t")
	return rest == "" || startsWithAny(rest, "\r\n(") || fillsWindow(len(v.text))
}

// inTables matches the cells of a markdown table under a heading such as "Password".
func inTables(text string) []match {
	var (
		found   []match
		columns []labelKind
		above   string
		at      int
	)
	for line := range strings.Lines(text) {
		switch {
		case !strings.Contains(line, "|"):
			columns = nil
		case strings.Trim(line, "|-: \t\r\n") == "":
			columns = nil
			for heading := range strings.SplitSeq(above, "|") {
				columns = append(columns, kindOfName(strings.Trim(heading, " *`\r\n")))
			}
		case columns != nil:
			found = append(found, inRow(line, at, columns)...)
		}
		above = line
		at += len(line)
	}
	return found
}

func inRow(row string, at int, columns []labelKind) []match {
	var found []match
	for _, kind := range columns {
		cell, rest, more := strings.Cut(row, "|")
		v := value{text: strings.Trim(cell, " *`\r\n")}
		v.start = at + strings.Index(cell, v.text)
		switch {
		case kind == passwordLabel && passwordLike(v.text):
			found = append(found, v.match(rulePassword))
		case holdsKey(kind, v.text):
			found = append(found, v.match(ruleAPIKey))
		}
		if !more {
			break
		}
		row, at = rest, at+len(cell)+1
	}
	return found
}

func holdsKey(column labelKind, cell string) bool {
	if column == vagueLabel {
		return opaque(cell) && !isHashOrUUID(cell)
	}
	return column == keyLabel && opaque(cell)
}

// inManifests matches the values under "data:" in a Kubernetes Secret.
func inManifests(text string) []match {
	if !strings.Contains(text, "kind: Secret") {
		return nil
	}
	var (
		found    []match
		inSecret bool
		at       int
	)
	dataIndent := -1 // of the "data:" that the line is under
	for line := range strings.Lines(text) {
		indent := leadingLen(line, isBlank)
		if indent <= dataIndent {
			dataIndent = -1
		}
		switch content := strings.TrimSpace(line); {
		case dataIndent >= 0:
			_, after, _ := strings.Cut(content, ": ")
			v := value{text: strings.Trim(after, ` "'`)}
			v.start = at + strings.LastIndex(line, v.text)
			if humanPassword(v.text, false) {
				found = append(found, v.match("kubernetes-secret"))
			}
		case strings.HasPrefix(content, "kind:") || content == "---" || strings.HasPrefix(content, "```"):
			inSecret = content == "kind: Secret"
		case inSecret && (content == "data:" || content == "stringData:"):
			dataIndent = indent
		}
		at += len(line)
	}
	return found
}
