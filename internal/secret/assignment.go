package secret

import "strings"

// Bounds on what one label makes the scan look at, which keep it linear.
const (
	maxSeparator = 60
	maxValue     = 256
)

// value is the text that a label may refer to.
type value struct {
	text  string
	start int
	quote byte // 0 if it has none
}

// assignment matches the value that code or configuration gives to a name.
func assignment(text string, name label) (match, bool) {
	flag := isFlag(text, name)
	after := window(text, name.end, maxSeparator)
	n := separator(after, flag)
	if n == 0 && strings.HasPrefix(text[name.end:], "(") {
		return callArgument(text, name)
	}
	if n == 0 {
		return element(text, name)
	}
	sep := text[name.end : name.end+n]
	v := valueAt(text, name.end+n)
	argument := n == nextArgument(after)
	if argument && !argumentIsValue(text, name, v) {
		return match{}, false
	}
	equals := argument || strings.Contains(sep, "=")
	variable := (argument || sep == "=") && isUpper(text[name.end-1])
	switch {
	case name.kind == passwordLabel && name.qualified:
		return v.match(rulePassword), passwordLike(v.text)
	case name.kind == passwordLabel:
		// In NAME=value and in quotes, even plain words are a value and not prose.
		parameter := sep == "=" && (flag || endsWithAny(text[:name.start], ";?&"))
		literal := v.inQuotes() || variable || parameter
		return v.match(rulePassword), humanPassword(v.text, literal) || passphrase(v) && endsClause(text, v)
	case isPass(text, name):
		return v.match(rulePassword), passwordLike(v.text) && !strings.ContainsAny(v.text, "_/:")
	case variable && (name.kind == weakLabel || name.qualified):
		return v.match(ruleAPIKey), keyLike(v.text)
	case name.kind == weakLabel || name.qualified:
		setting := equals || endsWithAny(text[:name.start], "_-")
		return v.match(ruleAPIKey), opaque(v.text) && (setting || !isHashOrUUID(v.text))
	case name.kind == vagueLabel && !equals && !flag:
		return v.match(ruleAPIKey), machineMade(v.text) && !isHashOrUUID(v.text)
	}
	return v.match(ruleAPIKey), machineMade(v.text) || len(v.text) >= 10 && humanPassword(v.text, false)
}

func isPass(text string, name label) bool {
	return strings.EqualFold(text[name.start:name.end], "pass")
}

// isFlag reports whether the name is an option, as in --db-password or -storepass.
func isFlag(text string, name label) bool {
	return strings.HasPrefix(trailing(windowBefore(text, name.start, maxName), isNameByte), "-")
}

// separator returns the length of what leads from a name to its value, such
// as `": "`, `:** `, `", "` or ` is `, or 0 if s begins with no such thing.
func separator(s string, flag bool) int {
	rest := strings.TrimLeft(s, "\\\"'`*] \t")
	if strings.HasPrefix(rest, "==") || strings.HasPrefix(rest, "::") && !strings.HasPrefix(rest, "::=") {
		return 0
	}
	n := operator(rest)
	if n == 0 {
		n = valueField(rest)
	}
	argument := flag && strings.HasPrefix(s, " ")
	if n == 0 && !argument {
		return nextArgument(s)
	}
	rest = strings.TrimLeft(strings.TrimPrefix(rest[n:], "** "), " \t")
	return len(s) - len(strings.TrimLeft(rest, "\\\"'`"))
}

// operator returns the length of the assignment operator that begins s, or 0.
func operator(s string) int {
	for _, op := range [...]string{
		": string =", ": String =", ": str =", "string =", ": |\n", ": |-\n", ": >-\n",
		"::=", ":=", "=>", "?=", "||=", "??=", ":", "=", "：", "is ", "is:",
	} {
		if strings.HasPrefix(s, op) {
			return len(op)
		}
	}
	return 0
}

// valueField returns the length of what leads to the value in a pair of fields,
// as in `name: DB_PASSWORD` above `value: …`, or 0.
func valueField(s string) int {
	rest := strings.TrimLeft(s, ",\\\"' \t\r\n")
	for _, field := range [...]string{"value", "ParameterValue"} {
		if !hasPrefixFold(rest, field) {
			continue
		}
		if after := strings.TrimLeft(rest[len(field):], `\"' `); startsWithAny(after, ":=") {
			return len(s) - len(after) + 1
		}
	}
	return 0
}

// callArgument matches the literal in setPassword("…").
func callArgument(text string, name label) (match, bool) {
	if !startsWithAny(text[name.end+1:], `"'`) {
		return match{}, false
	}
	v := valueAt(text, name.end+2)
	if name.kind == passwordLabel {
		return v.match(rulePassword), passwordLike(v.text)
	}
	return v.match(ruleAPIKey), opaque(v.text) && !isHashOrUUID(v.text)
}

// element matches the content of <password>…</password>.
func element(text string, name label) (match, bool) {
	if !strings.HasPrefix(text[name.end:], ">") {
		return match{}, false
	}
	content, after, _ := strings.Cut(window(text, name.end+1, 4*maxValue), "<")
	v := value{text: strings.TrimSpace(content)}
	v.start = name.end + 1 + strings.Index(content, v.text)
	closing, _, _ := strings.Cut(after, ">")
	if !strings.HasPrefix(closing, "/") || !strings.HasSuffix(closing, text[name.start:name.end]) {
		return match{}, false
	}
	if name.kind == passwordLabel && !name.qualified {
		return v.match(rulePassword), humanPassword(v.text, true)
	}
	return v.match(ruleAPIKey), opaque(v.text)
}

// valueAt returns the value that begins at text[at], after any opening quote.
func valueAt(text string, at int) value {
	s := window(text, at, maxValue)
	if at > 0 && isQuote(text[at-1]) {
		quote := text[at-1]
		n := leadingLen(s, func(c byte) bool { return c != quote && c != '\n' && c != '`' })
		if n < len(s) && s[n] == quote {
			return value{strings.TrimSuffix(s[:n], `\`), at, quote}
		}
	}
	s = leading(s, inValue)
	// The next pair of a query or connection string is not part of the value.
	for i := range len(s) {
		if startsWithAny(s[i:], "&;,") && startsPair(s[i+1:]) {
			s = s[:i]
			break
		}
	}
	return value{text: strings.TrimRight(s, `.,;:)}|\`), start: at}
}

func startsPair(s string) bool {
	name := leadingLen(s, isNameByte)
	return name > 0 && strings.HasPrefix(s[name:], "=")
}

// inQuotes excludes backticks, which hold names as often as values.
func (v value) inQuotes() bool { return v.quote == '"' || v.quote == '\'' }

func (v value) end() int { return v.start + len(v.text) }

func (v value) match(rule ruleName) match {
	return match{v.start, v.end(), rule}
}
