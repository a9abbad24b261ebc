package drift

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// maxPaths bounds what one entry can ask of history.
const maxPaths = 8

// Paths returns what looks like a path from the repository's root in an entry's
// text, reason, next action and detail. It returns at most eight.
func Paths(e Entry) []string {
	var paths []string
	for word := range strings.FieldsFuncSeq(e.Text+" "+e.Why+" "+e.Next+" "+e.Detail, endsPath) {
		if p, ok := pathIn(word); ok && !slices.Contains(paths, p) {
			paths = append(paths, p)
		}
		if len(paths) == maxPaths {
			break
		}
	}
	return paths
}

func endsPath(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`'\"()[]{}<>,;*|", r) }

// pathIn returns the path that a word names, without a line number or anchor.
func pathIn(word string) (string, bool) {
	if strings.Contains(word, "://") {
		return "", false
	}
	word, _, _ = strings.Cut(strings.TrimPrefix(word, "./"), ":")
	word, _, _ = strings.Cut(word, "#")
	word = strings.TrimRight(word, ".!?")
	p := strings.TrimSuffix(word, "/")
	return p, looksLikePath(word) && p == path.Clean(p)
}

func looksLikePath(word string) bool {
	if len(word) < 4 || len(word) > 200 {
		return false
	}
	// Not a path outside the repository, a flag or a variable.
	if strings.IndexByte("/~-$", word[0]) >= 0 || strings.HasPrefix(word, "..") {
		return false
	}
	return strings.Contains(word, "/") || isExtension(path.Ext(word))
}

func isExtension(ext string) bool {
	return len(ext) > 1 && len(ext) <= 8 && unicode.IsLetter(rune(ext[1]))
}
