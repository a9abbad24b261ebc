package secret

import "strings"

// machineMade reports whether value looks like a machine-made key.
func machineMade(value string) bool {
	if len(value) < 16 || strings.Contains(value, " ") {
		return false
	}
	return !isStandIn(value) && !wordy(value)
}

// keyLike is machineMade, less code, file names and names that end in a hash.
func keyLike(value string) bool {
	if !all(value, inToken) || !machineMade(value) {
		return false
	}
	return !fileName(value) && !mostlyWords(value)
}

// opaque is the strictest test of a key, for a value whose label proves little.
func opaque(value string) bool { return scrambled(value) && keyLike(value) }

// humanPassword reports whether value looks like somebody's password. Plain words
// count only as a literal, since elsewhere they are the rest of a sentence.
func humanPassword(value string, literal bool) bool {
	if len(value) < 6 || isStandIn(value) {
		return false
	}
	if literal {
		lower := strings.ToLower(value)
		prose := strings.Contains(lower, " ") && containsAny(lower, "password", "enter ", "must ", "invalid")
		return !prose && (len(value) >= 8 || !wordy(value))
	}
	return !strings.Contains(value, " ") && (!wordy(value) || respelt(value))
}

// respelt reports whether a word in value has a zero for an "o", as in "n0t".
func respelt(value string) bool {
	for i := 1; i+1 < len(value); i++ {
		if value[i] == '0' && isLetter(value[i-1]) && isLetter(value[i+1]) {
			return true
		}
	}
	return false
}

// passwordLike is a stricter humanPassword, for a value that only a sentence or its
// place ties to a label.
func passwordLike(value string) bool {
	if !humanPassword(value, false) || !all(value, isVisible) || otherThanPassword(value) {
		return false
	}
	symbol := strings.ContainsAny(strings.TrimRight(value, "!?*"), "!@#$%^&*")
	mixed := symbol || count(value, isDigit) > 0 || scrambled(value)
	return mixed && count(value, isLetter) >= 2
}

// unlikeName reports whether a passwordLike value cannot be a name with a
// number, such as "address1".
func unlikeName(value string) bool {
	return scrambled(value) || strings.ContainsAny(value[1:], "!@#$%^&*")
}

// otherThanPassword reports whether value is one of the things that sentences
// about passwords mention: a commit, a file, an address, a date, code or a term.
func otherThanPassword(value string) bool {
	commit := all(value, isHex) && (len(value) <= 8 || len(value) == 40)
	if commit || fileName(value) || emailAddress(value) {
		return true
	}
	date := len(value) > 10 && all(value[:4], isDigit) && strings.Count(value[:10], "-") == 2
	mentionTagOrFlag := startsWithAny(value, "@#-") && wordy(value[1:])
	if date || mentionTagOrFlag {
		return true
	}
	return containsAny(value, "()", "](", "</", "**", "::", "->") || containsAny(strings.ToLower(value),
		"sha1", "sha2", "sha512", "argon2", "pbkdf", "bcrypt", "scrypt", "base64", "oauth", "auth0", "utf8", "1password")
}

// mostlyWords reports whether words make up half of value, as in a branch's name
// that ends in a hash.
func mostlyWords(value string) bool {
	letters := 0
	for part := range strings.FieldsFuncSeq(value, isJoiner) {
		if len(part) >= 3 && word(part) {
			letters += len(part) + 1
		}
	}
	return letters*2 > len(value)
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
	switch {
	case upper+lower < len(s):
		return false
	case upper == 0 || lower == 0:
		return len(s) <= 20
	}
	return upper*2 <= lower+1 && humps(s)*4 <= len(s)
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
	return classChanges(value) >= max(4, min(len(value)/5, 12))
}

// classChanges counts the humps and the places where a digit meets a letter.
func classChanges(s string) int {
	n := humps(s)
	for i := 1; i < len(s); i++ {
		if isAlnum(s[i-1]) && isAlnum(s[i]) && isDigit(s[i-1]) != isDigit(s[i]) {
			n++
		}
	}
	return n
}
