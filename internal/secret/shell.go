package secret

import "strings"

// maxArguments bounds how many words of a line are held at once.
const maxArguments = 200

// shellWords splits a command line that begins at text[at], and returns where it
// ends: at a newline that no backslash continues, or at a backtick. Words keep
// their quotes, and "|", ";" and "&&" are words of their own.
func shellWords(text string, at int) (words []value, end int) {
	for at < len(text) && len(words) < maxArguments {
		rest := text[at:]
		if n := shellGap(rest); n > 0 {
			at += n
			continue
		}
		n := shellOperator(rest)
		if n == 0 {
			n = shellWord(rest)
		}
		if n == 0 {
			break
		}
		words = append(words, value{text: rest[:n], start: at})
		at += n
	}
	return words, at
}

// shellGap returns the length of the blank or line continuation that begins s.
func shellGap(s string) int {
	switch {
	case isBlank(s[0]), strings.HasPrefix(s, `\|`): // a pipe is escaped in a table
		return 1
	case strings.HasPrefix(s, "\\\n"):
		return 2
	case strings.HasPrefix(s, "\\\r\n"):
		return 3
	}
	return 0
}

// shellOperator returns the length of the operator that begins s. A ";" or "&"
// inside a word is left to it, since notes often give a password unquoted.
func shellOperator(s string) int {
	switch {
	case strings.HasPrefix(s, "<<<"):
		return 3
	case strings.HasPrefix(s, "&&"), strings.HasPrefix(s, "||"):
		return 2
	case s[0] == '|', s[0] == ';' && (len(s) == 1 || s[1] <= ' '):
		return 1
	}
	return 0
}

// shellWord returns the length of the word that begins s. A quote without a
// partner ends it: that is an apostrophe, or closes a quotation around the command.
func shellWord(s string) int {
	n := 0
	for n < len(s) && !endsShellWord(s[n:]) {
		if !isQuote(s[n]) {
			n++
			continue
		}
		quote := s[n]
		inside := leadingLen(s[n+1:], func(c byte) bool { return c != quote && c != '\n' })
		if !opensQuotation(s[:n]) || !startsWithAny(s[n+1+inside:], `"'`) {
			break
		}
		n += inside + 2
	}
	return n
}

func endsShellWord(s string) bool {
	if s[0] <= ' ' || s[0] == '`' {
		return true
	}
	return shellGap(s) > 0 || shellOperator(s) > 0
}

// opensQuotation reports whether a quote can open after the start of a word, as
// in -p'…' and NAME="…".
func opensQuotation(before string) bool {
	shortFlag := len(before) == 2 && before[0] == '-'
	return before == "" || shortFlag || endsWithAny(before, `=:%/\$"'`)
}

// from returns the value without its first n bytes.
func (v value) from(n int) value { return value{v.text[n:], v.start + n, v.quote} }

// unquoted returns a shell word without its quotes, or without the punctuation
// of the sentence around it.
func (v value) unquoted() value {
	if strings.HasPrefix(v.text, `\"`) || strings.HasPrefix(v.text, "$'") {
		v = v.from(1)
	}
	if startsWithAny(v.text, `"'`) {
		if end := strings.LastIndexByte(v.text, v.text[0]); end > 0 {
			return value{strings.TrimSuffix(v.text[1:end], `\`), v.start + 1, v.text[0]}
		}
	}
	if v.quote == 0 && !strings.HasSuffix(v.text, "...") {
		v.text = strings.TrimRight(v.text, `.,:)\`)
	}
	return v
}

// after returns what follows the first sep in v, unquoted. It is empty if there is no sep.
func (v value) after(sep string) value {
	i := strings.Index(v.text, sep)
	if i < 0 {
		return value{}
	}
	return v.from(i + len(sep)).unquoted()
}
