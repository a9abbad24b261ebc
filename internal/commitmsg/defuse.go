package commitmsg

import (
	"regexp"
	"strings"
)

// closingKeyword matches the words with which GitHub, GitLab, Bitbucket, Gitea,
// Azure and Linear close or reopen an issue.
const closingKeyword = `(?i:\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?|complet(?:e[sd]?|ing)|reopen(?:s|ed|ing)?))`

var (
	endsInKeyword = lazy(closingKeyword + `:?$`)
	afterKeyword  = lazy(closingKeyword + `[:\s].*`)
	trackerKey    = lazy(`\b([A-Z][A-Z0-9_]+)-(\d+)\b`)

	// directives lists what a forge or a CI service acts on, and its harmless form.
	directives = []struct {
		pattern func() *regexp.Regexp
		with    string
	}{
		{lazy(`(?:/-)?/(?:issues?|pulls?|merge_requests|work_items)/(\d+|[A-Z]+-\d+)`), " no. $1"},
		{lazy(`(?i)\bGH-(\d+)`), "no. $1"},
		{lazy(`([\w/])[#!]+(\d)`), "$1 no. $2"},
		{lazy(`[#!]+(\d)`), "no. $1"},
		{lazy(`(^|\W)[#@]+(\w)`), "$1$2"}, // mentions, and commands such as #close or #major
		{lazy(`\[`), "("},
		{lazy(`\]`), ")"},
		{lazy(`(?i)\bNO_CI\b`), "no CI"},
		{lazy(`(?i)\b(skip|request)-checks\s*:`), "$1 checks"},
		{lazy(`(?i)(?:\+(semver)|\b(breaking[ -]changes?|release-as))\s*:`), "$1$2,"},
	}
)

// Defuse rewrites text so that it closes no issue, mentions nobody and gives no
// instruction to a CI service, and still reads the same.
func Defuse(text string) string {
	if !strings.ContainsAny(text, "#!@[]/-_:") {
		return text
	}
	for before := ""; before != text; {
		before = text
		for _, directive := range directives {
			text = directive.pattern().ReplaceAllString(text, directive.with)
		}
	}
	return afterKeyword().ReplaceAllStringFunc(text, func(rest string) string { return trackerKey().ReplaceAllString(rest, "$1 $2") })
}
