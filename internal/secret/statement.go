package secret

import "strings"

// inStatement matches a password that a fixed form of words places, from the
// word text[start:end]: in SQL, in a .netrc file, or in "login: user / password".
func inStatement(text string, start, end int) (match, bool) {
	switch word := text[start:end]; word {
	case "IDENTIFIED", "identified":
		return identifiedBy(text, end)
	case "PASSWORD":
		return sqlPassword(text, end)
	case "machine":
		return netrcPassword(text, end)
	case "PIN":
		n := separator(window(text, end, maxSeparator), false)
		v := valueAt(text, end+n)
		return v.match(rulePassword), n > 0 && pinCode(v.text)
	case "login", "Login", "creds", "Creds", "credentials", "Credentials", "account", "Account":
		return userAndPassword(text, end)
	case "admin", "root":
		if strings.HasPrefix(text[end:], " / ") {
			v := quotationAt(text, end+len(" / "))
			return v.match(rulePassword), passwordLike(v.text) && count(v.text, isUpper) > 0
		}
	case "in":
		if hasSuffixFold(text[:start], "log ", "logged ", "sign ", "signed ") {
			return userAndPassword(text, end)
		}
	}
	return match{}, false
}

func pinCode(s string) bool { return len(s) >= 4 && len(s) <= 8 && all(s, isDigit) }

// fieldsAfter returns up to n blank-separated fields after text[at], with their quotes.
func fieldsAfter(text string, at, n int) []value {
	var fields []value
	for range n {
		at += leadingLen(window(text, at, maxSeparator), func(c byte) bool { return c <= ' ' })
		field := leading(window(text, at, maxExamined), func(c byte) bool { return c > ' ' })
		if field == "" {
			break
		}
		fields = append(fields, value{text: field, start: at})
		at += len(field)
	}
	return fields
}

// identifiedBy matches IDENTIFIED [WITH plugin] BY '…'. Oracle needs no quotes.
func identifiedBy(text string, at int) (match, bool) {
	capitals := isUpper(text[at-1])
	fields := fieldsAfter(text, at, 4)
	if len(fields) == 4 && strings.EqualFold(fields[0].text, "with") {
		fields = fields[2:]
	}
	if len(fields) < 2 || !strings.EqualFold(fields[0].text, "by") {
		return match{}, false
	}
	v := quotationAt(text, fields[1].start)
	if capitals {
		return v.match(rulePassword), v.inQuotes() && realSecret(v.text) || passwordLike(v.text)
	}
	// In small letters this is also English: "users are identified by 'email'".
	const statements wordList = "create alter grant"
	line := windowBefore(text, at, maxExamined)
	for word := range strings.FieldsFuncSeq(line[strings.LastIndexByte(line, '\n')+1:], func(r rune) bool { return r < 'a' }) {
		if statements.has(word) {
			return v.match(rulePassword), v.inQuotes() && realSecret(v.text)
		}
	}
	return match{}, false
}

// sqlPassword matches PASSWORD '…', PASSWORD('…'), PASSWORD = N'…' and PASSWORD FOR user = '…'.
func sqlPassword(text string, at int) (match, bool) {
	rest := window(text, at, maxExamined)
	if strings.HasPrefix(rest, " FOR ") {
		at += max(strings.IndexByte(rest, '='), 0)
	}
	at += leadingLen(window(text, at, 5), func(c byte) bool { return strings.IndexByte(" =(NE", c) >= 0 })
	if !strings.HasPrefix(text[at:], "'") || !endsWithAny(text[:at], " (NE") {
		return match{}, false
	}
	v := valueAt(text, at+1)
	return v.match(rulePassword), v.inQuotes() && realSecret(v.text)
}

// netrcPassword matches "machine HOST login USER password …", on one line or several.
func netrcPassword(text string, at int) (match, bool) {
	fields := fieldsAfter(text, at, 5)
	if len(fields) < 5 || fields[1].text != "login" || fields[3].text != "password" {
		return match{}, false
	}
	v := quotationAt(text, fields[4].start)
	return v.match(rulePassword), realSecret(v.text)
}

// userAndPassword matches the password in "admin / …" or "admin:…", soon after text[at].
func userAndPassword(text string, at int) (match, bool) {
	const leads wordList = "is are with as using"
	line, _, _ := strings.Cut(window(text, at, maxValue), "\n")
	fields := fieldsAfter(text[:at+len(line)], at, 7)
	for i := 1; i < len(fields); i++ {
		if lead := strings.TrimRight(fields[i-1].text, "*"); !leads.has(lead) && !endsWithAny(lead, ":") {
			continue
		}
		if i+2 < len(fields) && fields[i+1].text == "/" {
			v := quotationAt(text, fields[i+2].start)
			return v.match(rulePassword), passwordLike(v.text)
		}
		pair := quotationAt(text, fields[i].start)
		cut := strings.IndexAny(pair.text, ":/")
		if cut <= 0 || reference(pair.text) {
			continue
		}
		v := value{text: pair.text[cut+1:], start: pair.start + cut + 1}
		pathLike := strings.Contains(v.text, "/") || pair.text[cut] == '/' && strings.ContainsAny(v.text, "-_.")
		return v.match(rulePassword), !pathLike && passwordLike(v.text)
	}
	return match{}, false
}
