// Package glob matches paths against the patterns that people know from .gitignore.
package glob

import (
	"path"
	"slices"
	"strings"
)

// Match reports whether a path, or a folder above it, fits a pattern. "*" stands for any
// part of a name, "**" for any number of folders, and "{a,b}" for either. A pattern without
// a slash fits a name at any depth. One that is malformed fits only itself.
func Match(pattern, file string) bool {
	return slices.ContainsFunc(expand(pattern), func(pattern string) bool {
		pattern = strings.TrimSuffix(pattern, "/")
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		return matchNames(strings.Split(Unanchored(pattern), "/"), strings.Split(file, "/"))
	})
}

// Unanchored returns a pattern without the "./" or "/" that holds it to the top.
func Unanchored(pattern string) string {
	return strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
}

// expand returns a pattern for each choice in braces, and stops choosing before they are many.
func expand(pattern string) []string {
	const most = 64
	all := []string{pattern}
	for i := 0; i < len(all) && len(all) < most; {
		before, rest, _ := strings.Cut(all[i], "{")
		choices, after, closed := strings.Cut(rest, "}")
		if !closed || !strings.Contains(choices, ",") {
			i++
			continue
		}
		all = slices.Delete(all, i, i+1)
		for choice := range strings.SplitSeq(choices, ",") {
			all = append(all, before+choice+after)
		}
	}
	return all
}

// matchNames goes back only to the latest "**", which keeps its work linear in each.
func matchNames(pattern, names []string) bool {
	star, resume := -1, 0
	for p, n := 0, 0; p < len(pattern); {
		switch {
		case pattern[p] == "**":
			star, resume = p, n
			p++
		case n < len(names) && fits(pattern[p], names[n]):
			p, n = p+1, n+1
		case star >= 0 && resume < len(names):
			resume++
			p, n = star+1, resume
		default:
			return false
		}
	}
	return true
}

func fits(pattern, name string) bool {
	ok, _ := path.Match(pattern, name)
	return ok || pattern == name
}

// Folder returns the part of a pattern that has no wildcard, or "." if it starts with one.
func Folder(pattern string) string {
	at := strings.IndexAny(pattern, "*?[")
	if at < 0 {
		return path.Clean(pattern)
	}
	return path.Dir(pattern[:at] + "x")
}
