// Package secret keeps credentials and <private> spans out of stored text.
//
// Begin at credentials, in scan.go, which calls each family of rules. The tables
// are vendors.go for tokens and tools.go for command lines; value.go judges
// whether a value looks like a secret.
//
// A line that holds "daybook:allow" or "gitleaks:allow" may carry what looks
// like a secret. The marker does not exempt a private span, which is never a
// false alarm. Time is linear in the text, and a rule is compiled only when
// its keyword first occurs.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Mask stands in for a secret.
const Mask = "[redacted]"

// RulePrivate is the Rule of a <private> span.
const RulePrivate = "private"

// maxRounds bounds Redact on text whose cuts keep forming new matches.
const maxRounds = 8

// Finding says where a secret or private span begins. It never holds the text.
type Finding struct {
	Line int    `json:"line"` // from 1
	Rule string `json:"rule"`
}

// ruleName says what kind of secret a match is. Findings show it.
type ruleName string

// The names that several rules give. The others are where their rule is.
const (
	rulePassword      ruleName = "password"
	ruleAPIKey        ruleName = "api-key"
	ruleURLPassword   ruleName = "url-password"
	ruleSessionCookie ruleName = "session-cookie"
	ruleAuthorization ruleName = "authorization"
)

// match is a half-open range of bytes that a rule objects to.
type match struct {
	start, end int
	rule       ruleName
}

// Scan reports the secrets and private spans in data, in order.
func Scan(data []byte) []Finding {
	text := string(data)
	return findings(text, find(text))
}

// Redact replaces each secret by Mask and drops each private span; one that is
// never closed runs to the end. Scan finds nothing in the result, so redacting
// it again changes nothing.
func Redact(text string) (clean string, found []Finding) {
	// A cut joins its neighbours, and together they can form a new match.
	for range maxRounds {
		matches := find(text)
		if len(matches) == 0 {
			return text, found
		}
		found = append(found, findings(text, matches)...)
		text = cut(text, matches)
	}
	return Mask, found
}

// find returns the matches in text, ordered and disjoint. Secrets are sought
// between the private spans, so that neither hides part of the other.
func find(text string) []match {
	var matches []match
	from := 0
	between := func(to int) {
		for _, m := range credentials(text[from:to]) {
			matches = append(matches, match{from + m.start, from + m.end, m.rule})
		}
	}
	private, _ := privateSpans(text)
	for _, p := range private {
		between(p.start)
		from = p.end
	}
	between(len(text))
	matches = append(withoutAllowed(text, matches), private...)
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(a.start, b.start) })
	return matches
}

// withoutAllowed drops the matches that begin on a line with an allow marker.
func withoutAllowed(text string, matches []match) []match {
	lineEnd, allowed := 0, false
	return slices.DeleteFunc(matches, func(m match) bool {
		if m.start >= lineEnd {
			var start int
			start, lineEnd = lineAround(text, m.start)
			line := text[start:lineEnd]
			allowed = strings.Contains(line, "daybook:allow") || strings.Contains(line, "gitleaks:allow")
		}
		return allowed
	})
}

func findings(text string, matches []match) []Finding {
	var found []Finding
	line, from := 1, 0
	for _, m := range matches {
		line += strings.Count(text[from:m.start], "\n")
		from = m.start
		found = append(found, Finding{line, string(m.rule)})
	}
	return found
}

func cut(text string, matches []match) string {
	var out strings.Builder
	from := 0
	for _, m := range matches {
		out.WriteString(text[from:m.start])
		if m.rule != RulePrivate {
			out.WriteString(Mask)
		}
		from = m.end
	}
	out.WriteString(text[from:])
	return out.String()
}

// lineAround returns the bounds of the line that holds at, without its newline.
func lineAround(text string, at int) (start, end int) {
	rest, _, _ := strings.Cut(text[at:], "\n")
	return strings.LastIndexByte(text[:at], '\n') + 1, at + len(rest)
}
