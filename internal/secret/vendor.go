package secret

import (
	"slices"
	"strings"
	"sync"

	"github.com/DefangLabs/secret-detector/pkg/secrets"
)

// maxExamined is how much of a token is examined, which keeps the scan linear.
const maxExamined = 128

// vendor is a kind of token that announces itself by a prefix.
type vendor struct {
	name     ruleName
	prefixes string // separated by spaces
	inner    string // punctuation that the token may hold
	length   int    // the least, prefix included
	confirm  tokenTest
}

// tokenTest reports whether a token that has a vendor's prefix is a real one.
// length is the vendor's least length.
type tokenTest func(token string, length int) bool

type prefixed struct {
	prefix string
	*vendor
}

var vendorsByInitial = sync.OnceValue(func() *[256][]prefixed {
	var index [256][]prefixed
	for _, v := range vendors() {
		for prefix := range strings.FieldsSeq(v.prefixes) {
			index[prefix[0]] = append(index[prefix[0]], prefixed{prefix, &v})
		}
	}
	return &index
})

// vendorToken matches a self-describing secret at the word text[start:end].
func vendorToken(text string, start, end int) (match, bool) {
	if start == end {
		return match{}, false
	}
	if m, ok := shapedToken(text, start, end); ok {
		return m, true
	}
	return prefixedToken(text, start)
}

func prefixedToken(text string, start int) (match, bool) {
	rest := text[start:]
	for _, v := range vendorsByInitial()[rest[0]] {
		if len(rest) < v.length || rest[1] != v.prefix[1] || !strings.HasPrefix(rest, v.prefix) { // cheapest first
			continue
		}
		token := v.token(window(rest, 0, maxExamined))
		if len(token) >= v.length && !blanked(token) && v.confirm(token, v.length) {
			return match{start, start + len(v.token(rest)), v.name}, true
		}
	}
	return match{}, false
}

// token returns the token that begins s, without a sentence's full stop.
func (v *vendor) token(s string) string {
	n := leadingLen(s, func(c byte) bool { return isAlnum(c) || strings.IndexByte(v.inner, c) >= 0 })
	return strings.TrimRight(s[:n], ".:,")
}

// detectsWhole confirms a token with a detector that is built on first use.
func detectsWhole(build func(...string) secrets.Detector) tokenTest {
	detector := sync.OnceValue(func() secrets.Detector { return build() })
	return func(token string, _ int) bool {
		found, err := detector().ScanMap(map[string]string{"": token})
		return err == nil && len(found) > 0
	}
}

// detectsHead confirms only the first bytes of a token, for a detector that knows just
// the shortest form.
func detectsHead(build func(...string) secrets.Detector) tokenTest {
	confirm := detectsWhole(build)
	return func(token string, length int) bool { return confirm(token[:length], length) }
}

// random tells a generated token from a name that shares its prefix.
func random(token string, _ int) bool {
	for part := range strings.FieldsFuncSeq(token, isJoiner) {
		if len(part) >= 20 || len(part) >= 8 && !wordy(part) {
			return true
		}
	}
	return humps(token) >= 2 || count(token, isUpper) >= 3 && !wordy(token)
}

// scrambledToken wants characters drawn at random after the prefix.
func scrambledToken(token string, _ int) bool {
	body := token[strings.IndexAny(window(token, 0, 8), "_-.")+1:]
	return scrambled(body) && !wordy(body)
}

// exact is scrambledToken for a token of just one length.
func exact(token string, length int) bool {
	return len(token) == length && scrambledToken(token, length)
}

// capitals wants a token of about the given length in capitals and digits.
func capitals(token string, length int) bool {
	if len(token) > length+6 || count(token, isLower) > 0 {
		return false
	}
	return count(token[3:], isDigit) > 0 && !wordy(token)
}

// hexAfter wants hexadecimal digits from the end of the prefix to the least length.
func hexAfter(prefix int) tokenTest {
	return func(token string, length int) bool { return all(token[prefix:length], isHex) }
}

// holding wants a token that contains mark.
func holding(mark string) tokenTest {
	return func(token string, _ int) bool { return strings.Contains(token, mark) }
}

// dotted wants parts of the given lengths, joined by dots.
func dotted(lengths ...int) tokenTest {
	return func(token string, _ int) bool {
		return slices.EqualFunc(strings.Split(token, "."), lengths, func(part string, n int) bool { return len(part) == n })
	}
}

// legacyVault tells "s." and 24 random characters from a field of a variable s.
func legacyVault(token string, length int) bool {
	return exact(token, length) && all(token[2:], isAlnum) && classChanges(token) >= 8
}

// jwt wants the dots between the parts of a JSON web token, unless its first
// part fills all that is examined.
func jwt(token string, _ int) bool {
	return strings.Count(token, ".") >= 2 || strings.Contains(token, ".eyJ") || len(token) == maxExamined
}
