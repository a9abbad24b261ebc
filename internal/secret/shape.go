package secret

import (
	"regexp"
	"strings"
	"sync"

	"github.com/DefangLabs/secret-detector/pkg/detectors/mailchimp"
)

// shape is a kind of token that has no prefix of its own.
type shape struct {
	name ruleName
	// likely is a cheap test of the token's first word and what follows it. The
	// pattern is compiled only when it first passes.
	likely  func(word, rest string) bool
	pattern func() *regexp.Regexp
}

var shapes = sync.OnceValue(func() []shape {
	return []shape{
		{"telegram-token", followedBy(":A", 5, 19), lazily(`^(?:bot)?(\d{5,16}:A[\w-]{32,40})`)},
		{"discord-token", followedBy(".", 23, 28), lazily(`^([MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,50})`)},
		{"facebook-token", followedBy("|", 15, 16), lazily(`^(\d+\|[\w-]{27,40})`)},
		{"terraform-token", followedBy(".atlasv1.", 14, 14), lazily(`^(\w+\.atlasv1\.[\w=-]{50,100})`)},
		{"maxmind-key", likelyMaxMind, lazily(`^(\w{36}_mmk)`)},
		{"azure-client-secret", likelyAzure, lazily(`^([\w.~-]{3}\dQ~[\w.~-]{30,34}[\w~-])`)},
	}
})

var mailchimpKey = sync.OnceValue(func() tokenTest { return detectsWhole(mailchimp.NewDetector) })

// pemKey matches a private key. A header with no key material after it is no secret.
// The lines may be quoted, indented, joined or escaped as in JSON.
var pemKey = sync.OnceValue(func() *regexp.Regexp {
	const (
		label  = `[ A-Z0-9]{0,20} PRIVATE KEY(?: BLOCK)?-----`
		gap    = `(?:[\s>]|\\[nr])`
		header = `(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80}`
		b64    = `[A-Za-z0-9+/=]`
	)
	return regexp.MustCompile(`^-----BEGIN` + label + `(?:` + gap + `|` + header + `)*` +
		b64 + `{16,}(?:` + gap + `+` + b64 + `{16,})*(?:(?:` + gap + `|` + b64 + `|\.){0,200}-----END` + label + `)?`)
})

// shapedToken matches a token that is known by its form, at the word text[start:end].
func shapedToken(text string, start, end int) (match, bool) {
	word, rest := text[start:end], text[end:]
	if word == "BEGIN" && strings.HasSuffix(text[:start], "-----") {
		start -= len("-----")
		n := len(pemKey().FindString(text[start:]))
		return match{start, start + n, "private-key"}, n > 0
	}
	if !startsWithAny(rest, ":.|_~-") {
		return match{}, false
	}
	if len(word) == 32 && strings.HasPrefix(rest, "-us") {
		end += 1 + leadingLen(rest[1:], isAlnum)
		return match{start, end, "mailchimp-key"}, mailchimpKey()(text[start:end], 0)
	}
	for _, s := range shapes() {
		if !s.likely(word, rest) {
			continue
		}
		at := s.pattern().FindStringSubmatchIndex(window(text, start, maxExamined))
		if at == nil {
			continue
		}
		m := match{start + at[2], start + at[3], s.name}
		if token := text[m.start:m.end]; classChanges(token) >= 2 && !wordy(token) && !blanked(token) {
			return m, true
		}
	}
	return match{}, false
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func followedBy(mark string, shortest, longest int) func(word, rest string) bool {
	return func(word, rest string) bool {
		return len(word) >= shortest && len(word) <= longest && strings.HasPrefix(rest, mark)
	}
}

func likelyMaxMind(word, rest string) bool {
	return len(word) == 6 && strings.HasSuffix(window(rest, 0, 34), "_mmk")
}

func likelyAzure(word, rest string) bool {
	return len(word) <= 5 && strings.Contains(window(rest, 0, 6), "~")
}
