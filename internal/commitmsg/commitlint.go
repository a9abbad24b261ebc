package commitmsg

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	commitlintKey = lazy(`"commitlint"\s*:\s*\{`)
	otherLinter   = lazy(`conventional-pre-commit|id:\s*(?:commitizen|commitlint)|contrib-title-conventional-commits|\[tool\.commitizen\]`)
)

// linterConfig returns the text of commitlint's configuration. Another linter of
// Conventional Commits counts as one without rules.
func linterConfig(files Files) (config string, found bool) {
	names, _ := files.List(".") // what cannot be read sets no rule
	for _, name := range names {
		read := func() string {
			text, _ := files.Read(name)
			return string(text)
		}
		switch {
		case strings.HasPrefix(name, ".commitlintrc"), strings.HasPrefix(name, "commitlint.config."):
			return read(), true
		case name == "package.json":
			text := read()
			if at := commitlintKey().FindStringIndex(text); at != nil {
				return text[at[0]:], true
			}
		case name == "cog.toml", name == ".cz.toml":
			found = true
		case name == ".pre-commit-config.yaml", name == ".gitlint", name == "pyproject.toml":
			found = found || otherLinter().MatchString(read())
		}
	}
	return "", found
}

// obey applies commitlint's rules. Its configuration can be a program, which
// daybook does not run, so it reads the rules that are written out.
func (c *Conventions) obey(config string) {
	c.scope = "daybook"
	if strings.Contains(config, "config-angular") {
		c.kind = "docs"
	}
	if strings.Contains(config, "-scopes") {
		c.scope = ""
	}
	if kinds := ruleOf(config, "type-enum"); kinds.always && len(kinds.values) > 0 {
		c.kind = preferred(kinds.values, "chore", "docs")
	}
	scopes, empty := ruleOf(config, "scope-enum"), ruleOf(config, "scope-empty")
	scopeUnlisted := scopes.always && !slices.Contains(scopes.values, c.scope)
	if scopeUnlisted || empty.always {
		c.scope = ""
	}
	if empty.never && c.scope == "" {
		c.scope = preferred(scopes.values, "daybook", "docs", "repo", "misc")
	}
	c.maxHeader = min(c.maxHeader, ruleOf(config, "header-max-length").number())
	c.maxSubject = min(c.maxSubject, ruleOf(config, "subject-max-length").number())
	cases := ruleOf(config, "subject-case")
	if !cases.always {
		cases = ruleOf(config, "header-case")
	}
	if cases.always && slices.Contains(cases.values, "sentence-case") {
		c.letters = upperFirst
	} else if cases.always {
		c.letters = allLower
	}
}

// preferred returns the first wish that is allowed, or else the first that is allowed at all.
func preferred(allowed []string, wishes ...string) string {
	for _, wish := range wishes {
		if len(allowed) == 0 || slices.Contains(allowed, wish) {
			return wish
		}
	}
	return allowed[0]
}

// rule is one of commitlint's, such as [2, "always", 72]. The zero rule is off.
type rule struct {
	always, never bool
	values        []string
}

var (
	comment   = lazy(`(?m)(?:^|\s)(?://|#).*$`)
	ruleValue = lazy(`\w[\w./-]*`)
)

// ruleOf reads a rule from JavaScript, JSON or YAML.
func ruleOf(config, name string) rule {
	pattern := regexp.MustCompile(name + `['"]?\s*:\s*(\[(?:[^\[\]]|\[[^\[\]]*\])*\]|(?:\s*-[ \r\n].*)+)`)
	m := pattern.FindStringSubmatch(comment().ReplaceAllString(config, ""))
	if m == nil {
		return rule{}
	}
	words := ruleValue().FindAllString(m[1], -1)
	if len(words) < 2 || words[0] == "0" || strings.HasSuffix(words[0], "Disabled") {
		return rule{}
	}
	return rule{always: words[1] == "always", never: words[1] == "never", values: words[2:]}
}

// number returns the rule's limit, or the usual one.
func (r rule) number() int {
	n, _ := strconv.Atoi(strings.Join(r.values, "")) // 0 if the limit is a variable
	return cmp.Or(n, usualHeader)
}
