package drift

import (
	"slices"
	"strings"
	"unicode"
)

// maxSymbols bounds what one entry can ask of the code.
const maxSymbols = 8

// Symbols returns the functions, types and other names of code that an entry has in
// backticks, such as Verify for `auth.Verify()`. A plain lower-case word may as well be
// a command or a product, so look for its declaration. It returns at most eight.
func Symbols(e Entry) []string {
	var names []string
	spans := strings.Split(e.Text+" "+e.Why+" "+e.Next+" "+e.Detail, "`")
	for i := 1; i < len(spans)-1 && len(names) < maxSymbols; i += 2 {
		if name, ok := symbolIn(spans[i]); ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// symbolIn returns the last part of a name that may be qualified, called or declared.
func symbolIn(span string) (name string, ok bool) {
	for _, keyword := range []string{"func ", "type ", "class ", "def ", "fn ", "function ", "struct ", "interface "} {
		span = strings.TrimPrefix(span, keyword)
	}
	if strings.HasPrefix(span, "(") { // a receiver, as in (*Server).Close
		_, span, _ = strings.Cut(span, ")")
	}
	called := strings.Contains(span, "(")
	if at := strings.IndexAny(span, "(<["); at > 0 {
		span = span[:at]
	}
	parts := strings.FieldsFunc(span, func(r rune) bool { return strings.ContainsRune(".:#*&@", r) })
	if len(parts) == 0 || slices.ContainsFunc(parts, func(part string) bool { return !isIdentifier(strings.TrimSpace(part)) }) {
		return "", false
	}
	name = strings.TrimSpace(parts[len(parts)-1])
	isFile := strings.Contains(span, ".") && !called && span == strings.ToLower(span) && !strings.Contains(name, "_")
	return name, !isFile && len(name) >= 3
}

func isIdentifier(word string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	return word != "" && len(word) <= 100 && strings.Trim(word, allowed) == "" && !unicode.IsDigit(rune(word[0]))
}
