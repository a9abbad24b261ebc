package commitmsg

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/daybook/daybook/internal/text/page"
)

var (
	placeholder   = lazy(`\{(\w+)(?::([^{}]*))?\}`)
	ticketKey     = lazy(`(?i)(?:^|[/_-])([a-z][a-z0-9]+)-(\d+)(?:$|[/_-])`)
	ticketNumber  = lazy(`(?:^|[/_#-])(\d+)(?:$|[/_-])`)
	genericPrefix = lazy(`(?i)^(?:issues?|gh|pr|fix|bug|bugfix|hotfix|feat|feature|task|ticket|release)$`)
	// autosquashPrefix starts a subject that git rebase would act on.
	autosquashPrefix = lazy(`^(fixup|squash|amend)!`)
	// emptySlot matches a placeholder that has no value, which fill marks with a
	// NUL, together with the brackets or the colon that belong to it.
	emptySlot = lazy(`\[#?\x00\]|\(#?\x00\)|^#?\x00:|#?\x00`)
)

// CheckTemplate says what is wrong with a commit_message setting, if anything.
func CheckTemplate(template string) error {
	if template == "" {
		return nil
	}
	if strings.Contains(template, "Daybook-") {
		return fmt.Errorf("commit_message cannot hold one of daybook's own trailers")
	}
	for _, m := range placeholder().FindAllStringSubmatch(template, -1) {
		if m[1] != "summary" && m[1] != "branch" && m[1] != "ticket" {
			return fmt.Errorf("commit_message can hold {summary}, {branch} and {ticket}, not %s", m[0])
		}
	}
	return nil
}

// fill returns the template with its placeholders replaced.
func (s Style) fill(summary string) string {
	summary = autosquashPrefix().ReplaceAllString(summary, "$1")
	if endsInKeyword().MatchString(summary) && !strings.HasSuffix(s.Template, "{summary}") {
		summary += "…" // "fix" directly before a ticket would close that ticket
	}
	if bracketed := "[" + summary + "]"; strings.Contains(s.Template, "{summary}]") && Defuse(bracketed) != bracketed {
		summary += "…" // the template's own brackets would make "[skip ci]" of it
	}
	var lines []string
	for line := range strings.Lines(s.Template) {
		line = placeholder().ReplaceAllStringFunc(page.Safe(line), func(slot string) string {
			m := placeholder().FindStringSubmatch(slot)
			value := summary
			switch m[1] {
			case "branch":
				value = Defuse(s.Branch)
			case "ticket":
				value = ticketOf(s.Branch)
			}
			return cmp.Or(value, m[2], "\x00")
		})
		lines = append(lines, strings.Join(strings.Fields(emptySlot().ReplaceAllString(line, "")), " "))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// ticketOf returns the ticket in a branch's name: ABC-12 for feat/abc-12-login,
// and 12 for fix/12-login.
func ticketOf(branch string) string {
	if m := ticketKey().FindStringSubmatch(branch); m != nil && !genericPrefix().MatchString(m[1]) {
		return strings.ToUpper(m[1]) + "-" + m[2]
	}
	if m := ticketNumber().FindStringSubmatch(branch); m != nil {
		return m[1]
	}
	return ""
}
