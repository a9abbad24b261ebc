package git

import (
	"strings"
	"unicode"
)

// tidy returns the end of a process's output, made safe to show and without hints.
func tidy(output string) string {
	const maxLines = 40
	var lines []string
	for line := range strings.Lines(output) {
		line = strings.TrimRight(hideCredentials(printable(line)), " \t")
		if line != "" && line != "remote:" && !strings.HasPrefix(line, "hint:") {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines[max(0, len(lines)-maxLines):], "\n")
}

// printable drops control characters, and colour sequences whole.
func printable(s string) string {
	var b strings.Builder
	inSequence := false
	for i, c := range s {
		switch {
		case strings.HasPrefix(s[i:], "\x1b["):
			inSequence = true
		case inSequence:
			inSequence = !unicode.IsLetter(c)
		case c == '\t' || !unicode.IsControl(c):
			b.WriteRune(c)
		}
	}
	return b.String()
}

// hideCredentials masks the user information and query of every URL in s. A
// token can pose as the user name, so only ssh keeps a name that has no password.
func hideCredentials(s string) string {
	before, rest, ok := strings.Cut(s, "://")
	if !ok {
		return s
	}
	end := strings.IndexAny(rest+" ", " \t\"")
	url, after := rest[:end], rest[end:]
	if query := strings.IndexByte(url, '?'); query >= 0 && !strings.Contains(url[query:], "@") {
		url = url[:query] + "?***"
	}
	host, _, _ := strings.Cut(url, "/")
	at := strings.LastIndexByte(host, '@')
	if at < 0 && strings.Contains(host, ":") {
		at = strings.LastIndexByte(url, '@') // a password with a slash in it
	}
	if at >= 0 && (!strings.HasSuffix(before, "ssh") || strings.Contains(url[:at], ":")) {
		url = "***" + url[at:]
	}
	return before + "://" + url + hideCredentials(after)
}
