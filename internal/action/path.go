package action

import (
	"path"
	"slices"
	"strings"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/glob"
	"github.com/daybook/daybook/internal/text/ties"
	"github.com/daybook/daybook/internal/text/wording"
)

// Every project has several of these, so to name one says little.
const (
	usualFolders = "src lib app apps internal pkg cmd packages crates docs doc test tests scripts source"
	usualNames   = "index main mod lib __init__ readme package cargo types utils config page route layout test doc"
	// bareNames are files without an extension.
	bareNames = "Makefile Dockerfile Containerfile Gemfile Rakefile Procfile Justfile Jenkinsfile Vagrantfile CODEOWNERS"
)

// pathTie is a pattern of an entry's Files field, or a path in its words.
type pathTie struct {
	pattern  string
	strength Strength
}

func pathTies(e entry.Entry) []pathTie {
	var found []pathTie
	for _, pattern := range ties.Files(e) {
		if !strings.HasPrefix(pattern, "!") {
			found = append(found, pathTie{pattern, Declared})
		}
	}
	if found != nil { // its writer has said what it is about
		return found
	}
	statement := e.Text + " " + ties.When(e)
	for _, p := range drift.Paths(entry.Entry{Text: statement}) {
		found = append(found, pathTie{p, InText})
	}
	for word := range strings.FieldsSeq(statement) {
		word = strings.TrimRight(strings.TrimLeft(word, "`'\"("), "`'\").,;:")
		isGlob := strings.Contains(word, "*") && strings.ContainsAny(word, "/.") && !strings.HasPrefix(word, "**.")
		if isGlob || wording.IsAmong(word, bareNames) {
			found = append(found, pathTie{word, InText})
		}
	}
	for _, p := range drift.Paths(entry.Entry{Why: e.Why, Next: e.Next, Detail: e.Detail}) {
		found = append(found, pathTie{p, InDetail})
	}
	return found
}

// excepts reports whether an entry's Files field leaves a file out, with "!" before a pattern.
func excepts(e entry.Entry, file string) bool {
	return slices.ContainsFunc(ties.Files(e), func(pattern string) bool {
		pattern, negated := strings.CutPrefix(pattern, "!")
		return negated && glob.Match(pattern, file)
	})
}

func (t pathTie) isGlob() bool { return strings.ContainsAny(t.pattern, "*?[{") }

// key is the last name of the pattern that has no wildcard before it.
func (t pathTie) key() string {
	fixed, _, _ := strings.Cut(t.pattern, "{")
	if fixed != t.pattern {
		fixed += "*"
	}
	return nameKey(path.Base(glob.Folder(strings.Trim(fixed, "/"))))
}

func nameKey(name string) string { return "path " + name }

func fileKeys(file string) []string {
	keys := []string{nameKey(".")}
	for name := range strings.SplitSeq(file, "/") {
		keys = append(keys, nameKey(name))
	}
	return keys
}

// to returns the strength of the tie to a file.
func (t pathTie) to(file string) Strength {
	if t.strength == Declared || t.isGlob() {
		switch {
		case glob.Unanchored(t.pattern) == file:
			return t.strength
		case glob.Match(t.pattern, file):
			return InFolder
		}
		return Untied
	}
	// People give the end of a path, or only the name.
	stem, _, _ := strings.Cut(strings.ToLower(t.pattern), ".")
	if file == t.pattern || strings.HasSuffix(file, "/"+t.pattern) && !wording.IsAmong(stem, usualNames) {
		return t.strength
	}
	if t.strength == InText && !wording.IsAmong(t.pattern, usualFolders) && strings.Contains("/"+file, "/"+t.pattern+"/") {
		return InFolder
	}
	return Untied
}
