package commitmsg

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Conventions are a project's rules for Conventional Commits.
type Conventions struct {
	kind, scope string
	// maxHeader and maxSubject bound the first line, and its part after the colon.
	maxHeader, maxSubject int
	letters               letterCase
}

type letterCase int

const (
	lowerFirst letterCase = iota
	allLower
	upperFirst
)

// usualHeader is the shortest limit among the common presets.
const usualHeader = 72

// Files reads the top folder of a project.
type Files interface {
	Read(path string) ([]byte, error)
	List(dir string) ([]string, error)
}

// Subject is the first line of a recent commit that is no merge.
type Subject struct {
	Text string
	// Excused is set where a plain subject says nothing of the project's habits:
	// on the first commit, and on daybook's own.
	Excused bool
}

// Detect returns the project's conventions, or nil if neither a linter's
// configuration nor most of its recent commits show any.
func Detect(files Files, recent []Subject) *Conventions {
	c := &Conventions{kind: "chore", maxHeader: usualHeader, maxSubject: usualHeader}
	followed := c.learn(recent)
	config, configured := linterConfig(files)
	if configured {
		c.obey(config)
	}
	if followed || configured {
		return c
	}
	return nil
}

var conventional = lazy(`^(feat|fix|chore|docs|refactor|test|build|ci|perf|style|revert)(\([^)]+\))?!?: \S`)

// learn takes the type and scope from history, and reports whether most of it is conventional.
func (c *Conventions) learn(recent []Subject) bool {
	var kinds []string
	plain := 0
	for _, subject := range recent {
		m := conventional().FindStringSubmatch(subject.Text)
		if m == nil {
			if !subject.Excused {
				plain++
			}
			continue
		}
		kinds = append(kinds, m[1])
		if m[2] != "" {
			c.scope = "daybook"
		}
	}
	if slices.Contains(kinds, "docs") && !slices.Contains(kinds, "chore") {
		c.kind = "docs"
	}
	return len(kinds) > plain
}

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
	if scopes.always && !slices.Contains(scopes.values, c.scope) || empty.always {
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
	n, _ := strconv.Atoi(strings.Join(r.values, "")) // a variable cannot be read
	return cmp.Or(n, usualHeader)
}

func (c *Conventions) subject(summary string) string {
	prefix := c.kind + ": "
	if c.scope != "" {
		prefix = c.kind + "(" + c.scope + "): "
	}
	first, rest, _ := strings.Cut(summary, " ")
	initial, size := utf8.DecodeRuneInString(first)
	switch {
	case c.letters == allLower:
		summary = strings.ToLower(summary)
	case c.letters == upperFirst:
		summary = string(unicode.ToUpper(initial)) + summary[size:]
	case unicode.IsUpper(initial) || !unicode.IsLetter(initial):
		summary = strings.ToLower(first) + " " + rest
	}
	// A hook in a shell counts bytes.
	const least = 12
	room := max(least, min(c.maxHeader-len(prefix), c.maxSubject))
	text := shortened(summary, room)
	for most := room - 1; len(text) > room; most-- {
		text = shortened(summary, most)
	}
	return prefix + text
}
