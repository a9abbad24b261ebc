package secret

import (
	"encoding/base64"
	"strings"
)

// authorization matches the credentials of an HTTP request, from the word
// text[start:end]: the header's name or its scheme.
func authorization(text string, start, end int) (match, bool) {
	word := text[start:end]
	if equalsAnyFold(word, "authorization") {
		return anyScheme(text, end)
	}
	if !equalsAnyFold(word, "bearer", "basic") || !strings.HasPrefix(text[end:], " ") {
		return match{}, false
	}
	v := tokenAt(text, end+1)
	if strings.EqualFold(word, "bearer") {
		return v.match("bearer-token"), machineMade(v.text)
	}
	plain, err := base64.StdEncoding.DecodeString(v.text)
	printable := all(string(plain), func(c byte) bool { return c == ' ' || isVisible(c) })
	_, password, _ := strings.Cut(string(plain), ":")
	return v.match("basic-auth"), err == nil && printable && !placeholder(password)
}

// anyScheme matches the header's value where it has no scheme or a vendor's own.
func anyScheme(text string, at int) (match, bool) {
	n := separator(window(text, at, maxSeparator), false)
	if n == 0 {
		return match{}, false
	}
	v := tokenAt(text, at+n)
	if equalsAnyFold(v.text, "bearer", "basic") && strings.HasPrefix(text[v.end():], " ") {
		// These have their own rules, which leave out what is short or not base64.
		if m, ok := authorization(text, v.start, v.end()); ok {
			return m, true
		}
		v = tokenAt(text, v.end()+1)
		return v.match(ruleAuthorization), len(v.text) >= 8 && passwordLike(v.text) && !strings.HasSuffix(v.text, "=")
	}
	if wordy(v.text) && strings.HasPrefix(text[v.end():], " ") {
		v = tokenAt(text, v.end()+1)
	}
	return v.match(ruleAuthorization), opaque(v.text)
}

func tokenAt(text string, at int) value {
	return value{text: strings.TrimRight(leading(window(text, at, maxValue), inToken), "."), start: at}
}

// inCookies matches the generated values in Cookie and Set-Cookie headers.
func inCookies(text string) []match {
	var found []match
	for at := 0; ; {
		// Without its first letter, the word is found in either case by one search.
		next := strings.Index(text[at:], "ookie")
		if next < 0 {
			return found
		}
		at += next + len("ookie")
		n := separator(window(text, at, maxSeparator), false)
		if n == 0 {
			continue
		}
		at += n
		for {
			name := leadingLen(window(text, at, maxValue), func(c byte) bool { return isNameByte(c) || c == '.' })
			if name == 0 || !strings.HasPrefix(text[at+name:], "=") {
				break
			}
			v := value{start: at + name + 1}
			v.text = leading(text[v.start:], func(c byte) bool { return inToken(c) || c == ':' })
			if machineMade(v.text) {
				found = append(found, v.match(ruleSessionCookie))
			}
			at = v.end() + leadingLen(text[v.end():], func(c byte) bool { return c == ';' || c == ' ' })
		}
	}
}
