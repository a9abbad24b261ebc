package commitmsg

import (
	"slices"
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
	// The limit is applied to bytes, since a hook written for a shell counts those.
	const least = 12
	room := max(least, min(c.maxHeader-len(prefix), c.maxSubject))
	text := shortened(summary, room)
	for most := room - 1; len(text) > room; most-- {
		text = shortened(summary, most)
	}
	return prefix + text
}
