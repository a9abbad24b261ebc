package secret

import "strings"

// This file has what assignment needs to read a name and its value as two
// arguments, as in setenv("DB_PASSWORD", "…").

// nextArgument returns the length of what leads from a name to a string in the
// next argument, such as `", "` or `', default='`, or 0.
func nextArgument(s string) int {
	rest, ok := strings.CutPrefix(strings.TrimLeft(s, `\"'`), ",")
	if !ok {
		return 0
	}
	rest = strings.TrimLeft(rest, " \t\r\n")
	if keyword := leading(rest, isLetter); equalsAnyFold(keyword, "default", "defaultValue", "fallback") {
		rest = strings.TrimLeft(rest[len(keyword):], " =:")
	}
	rest = strings.TrimLeft(rest, `\b@`) // an escape, or the prefix of b"…" and @"…"
	if !startsWithAny(rest, `"'`) {
		return 0
	}
	return len(s) - len(rest) + 1
}

// argumentIsValue tells the name's value from the next name in a list. The less
// the call says about its arguments, the more v must look like a secret.
func argumentIsValue(text string, name label, v value) bool {
	if !wholeArgument(text, v) {
		return false
	}
	function := callee(text, name.start)
	switch {
	case takesSetting(function):
		anotherName := wordy(v.text) && kindOfName(v.text) != noLabel
		return !anotherName
	case isHashOrUUID(v.text) || !passwordLike(v.text):
		return false
	}
	return isAccessor(function) || unlikeName(v.text)
}

// wholeArgument reports whether v is a closed string, and not the next key of an object.
func wholeArgument(text string, v value) bool {
	if !v.inQuotes() {
		return fillsWindow(len(v.text))
	}
	return !startsWithAny(strings.TrimLeft(window(text, v.end(), 4), `\"' `), ":=")
}

// callee returns the function whose first argument holds text[at], such as
// "os.getenv", or "".
func callee(text string, at int) string {
	before := windowBefore(text, at, 2*maxSeparator)
	argument := trailingLen(before, func(c byte) bool { return strings.IndexByte("(),[", c) < 0 })
	before, ok := strings.CutSuffix(before[:len(before)-argument], "(")
	if !ok {
		return ""
	}
	return trailing(strings.TrimSuffix(before, " "), func(c byte) bool { return isNameByte(c) || c == '.' })
}

// takesSetting reports whether the function's second argument can only be a
// value, so that even a plain word counts.
func takesSetting(function string) bool {
	return equalsAnyFold(function, "define", "env") || hasSuffixFold(function,
		"getenv", "setenv", "putenv", "env.fetch", "env.get", "env.set", "environ.get", "environ.setdefault",
		"getProperty", "setProperty", "setEnvironmentVariable", "set_var", "put_env", "get_env")
}

// isAccessor reports whether the function is named like one that stores or looks up a value.
func isAccessor(function string) bool {
	const verbs wordList = "set get put add append fetch fill config header setdefault"
	method := function[strings.LastIndexByte(function, '.')+1:]
	if method == "" {
		return false
	}
	return verbs.hasFold(method[:1+leadingLen(method[1:], isLower)])
}
