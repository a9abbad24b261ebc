package secret

import "strings"

// isStandIn reports whether value is written in place of a secret.
func isStandIn(value string) bool { return placeholder(value) || reference(value) }

// placeholder reports whether value only shows where a secret would go.
func placeholder(value string) bool {
	if value == "" || startsWithAny(value, "<[{(*") {
		return true
	}
	if blanked(value) || variable(value) {
		return true
	}
	lower := strings.ToLower(value)
	switch lower {
	case "password", "passwd", "pass", "pwd", "pw", "secret", "token", "string", "required", "optional", "undefined", "postgres":
		return true
	}
	if containsAny(lower, "...", "…", "***", "redacted", "placeholder", "changeme", "change-me", "change_me", "${", "{{") {
		return true
	}
	return containsAny(lower, "your", "example", "dummy", "xxx", "password") && wordy(value)
}

// variable reports whether value is $NAME, %NAME% or a substitution.
func variable(value string) bool {
	if !startsWithAny(value, "$%") {
		return false
	}
	name := strings.Trim(value, "$%")
	capitals := all(name, isNameByte) && count(name, isLower) == 0
	return capitals || startsWithAny(name, "{(") || wordy(name)
}

// blanked reports whether a token's body was overwritten for display.
func blanked(token string) bool {
	return containsAny(token, "xxxxxxxx", "XXXXXXXX") && count(token, func(c byte) bool { return c|0x20 == 'x' })*3 > len(token)
}

// reference reports whether value says where a secret is kept: a path, a URL,
// an environment variable or an expression.
func reference(value string) bool {
	if containsAny(value, "://", `:\`) || strings.HasPrefix(value, "arn:") {
		return true
	}
	expression := strings.TrimPrefix(value, "&")
	name := leading(expression, func(c byte) bool { return isAlnum(c) || c == '_' || c == '.' })
	after := expression[len(name):]
	if (startsWithAny(after, "([<") || after == "{") && wordy(name) {
		return true
	}
	if name == value && constantName(value) {
		return true
	}
	// Base64 can begin with a slash too, but is rich in capitals.
	path := strings.HasPrefix(strings.TrimLeft(value, ".~"), "/") && count(value, isUpper)*5 < len(value)
	return path || strings.ContainsAny(value, "./") && wordy(value)
}

// constantName reports whether value is written like DB_PASSWORD.
func constantName(value string) bool {
	return strings.Contains(value, "_") && count(value, isLower) == 0 && isUpper(value[0])
}

// isHashOrUUID reports whether value is a commit hash or a UUID.
func isHashOrUUID(value string) bool {
	hex := count(value, isHex)
	if hex == len(value) {
		return hex == 40 || hex == 64
	}
	return len(value) == 36 && hex == 32 && strings.Count(value, "-") == 4
}

// fileName reports whether value ends in a common extension, with or without a line number.
func fileName(value string) bool {
	const extensions wordList = "md txt go rs py rb js ts tsx jsx java kt cs c h php sh sql json yaml yml toml xml html css " +
		"env ini conf cfg log pem key pub crt p8 p12 pfx jks kdbx gpg age enc png jpg pdf csv zip gz"
	dot := strings.LastIndexByte(value, '.')
	extension, _, _ := strings.Cut(value[dot+1:], ":")
	return dot > 0 && extensions.has(extension)
}

func emailAddress(value string) bool {
	_, host, _ := strings.Cut(value, "@")
	return strings.Contains(host, ".") && wordy(host) && len(trailing(host, isLower)) >= 2
}
