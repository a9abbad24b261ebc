package secret

import "strings"

// generated reports whether value looks like a machine-made key.
func generated(value string) bool {
	return len(value) >= 16 && !strings.Contains(value, " ") && !placeholder(value) && !reference(value) && !wordy(value)
}

// chosen reports whether value looks like somebody's password. Plain words
// count only as a literal, since elsewhere they are the rest of a sentence.
func chosen(value string, literal bool) bool {
	if len(value) < 6 || placeholder(value) || reference(value) {
		return false
	}
	if literal {
		lower := strings.ToLower(value)
		prose := strings.Contains(lower, " ") && containsAny(lower, "password", "enter ", "must ", "invalid")
		return !prose && (len(value) >= 8 || !wordy(value))
	}
	return !strings.Contains(value, " ") && !wordy(value)
}

// placeholder reports whether value only shows where a secret would go.
func placeholder(value string) bool {
	if value == "" || strings.IndexByte("<[{(*", value[0]) >= 0 || blanked(value) {
		return true
	}
	if value[0] == '$' || value[0] == '%' {
		name := strings.Trim(value, "$%")
		if name == "" || name[0] == '{' || name[0] == '(' || wordy(name) {
			return true
		}
	}
	lower := strings.ToLower(value)
	switch lower {
	case "password", "passwd", "pass", "pwd", "pw", "secret", "token", "string", "required", "optional", "undefined", "postgres":
		return true
	}
	return containsAny(lower, "...", "…", "***", "redacted", "placeholder", "changeme", "change-me", "change_me", "${", "{{") ||
		wordy(value) && containsAny(lower, "your", "example", "dummy", "xxx", "password")
}

// blanked reports whether a token's body was overwritten for display.
func blanked(token string) bool {
	return containsAny(token, "xxxxxxxx", "XXXXXXXX") && count(token, func(c byte) bool { return c|0x20 == 'x' })*3 > len(token)
}

// reference reports whether value says where a secret is kept: a path, a URL,
// an environment variable or an expression.
func reference(value string) bool {
	if strings.Contains(value, "://") || strings.HasPrefix(value, "arn:") || strings.Contains(value, `:\`) {
		return true
	}
	name := run(value, func(c byte) bool { return isAlnum(c) || c == '_' || c == '.' })
	if name < len(value) && strings.IndexByte("([<", value[name]) >= 0 && wordy(value[:name]) {
		return true
	}
	if name == len(value) && strings.Contains(value, "_") && count(value, isLower) == 0 && isUpper(value[0]) {
		return true
	}
	// Base64 can begin with a slash too, but is rich in capitals.
	path := strings.HasPrefix(strings.TrimLeft(value, ".~"), "/") && count(value, isUpper)*5 < len(value)
	return path || strings.ContainsAny(value, "./") && wordy(value)
}

// identifier reports whether value is a commit hash or a UUID.
func identifier(value string) bool {
	hex := count(value, func(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' })
	return hex == len(value) && (hex == 40 || hex == 64) || len(value) == 36 && hex == 32 && strings.Count(value, "-") == 4
}

// wordy reports whether value is made of words, numbers and technical terms,
// as names and prose are.
func wordy(value string) bool {
	parts, mixed := 0, 0
	for part := range strings.FieldsFuncSeq(strings.TrimRight(value, "!?*"), isJoiner) {
		parts++
		switch {
		case word(part), count(part, isDigit) == len(part) && len(part) <= 8, technical(part):
		case len(part) <= 3 && count(part, isAlnum) == len(part): // v2, 15m, k8s
			mixed++
		default:
			return false
		}
	}
	return mixed <= 2 || mixed*2 <= parts
}

// word accepts letters in one case or in camel case.
func word(s string) bool {
	upper, lower := count(s, isUpper), count(s, isLower)
	return upper+lower == len(s) && (lower == 0 && upper <= 20 || upper == 0 && lower <= 20 || upper > 0 && upper*2 <= lower+1 && humps(s)*4 <= len(s))
}

// humps counts the capitals that follow a small letter.
func humps(s string) int {
	n := 0
	for i := 1; i < len(s); i++ {
		if isUpper(s[i]) && isLower(s[i-1]) {
			n++
		}
	}
	return n
}

// technical accepts the terms with digits that prose about secrets uses.
func technical(s string) bool {
	s = strings.ToLower(s)
	switch s {
	case "argon2id", "argon2i", "1password", "2fa":
		return true
	}
	switch strings.Trim(s, "0123456789") {
	case "argon", "sha", "md", "base", "pbkdf", "oauth", "auth", "utf", "aes", "rsa", "rs", "hs", "es", "ed", "x",
		"chars", "char", "bit", "bits", "bytes", "min", "days":
		return true
	}
	return false
}

// scrambled reports whether value changes between capitals, small letters and
// digits as often as random characters do, and names do not.
func scrambled(value string) bool {
	return changes(value) >= max(4, min(len(value)/5, 12))
}

// changes counts the humps and the places where a digit meets a letter.
func changes(s string) int {
	n := humps(s)
	for i := 1; i < len(s); i++ {
		if isAlnum(s[i-1]) && isAlnum(s[i]) && isDigit(s[i-1]) != isDigit(s[i]) {
			n++
		}
	}
	return n
}
