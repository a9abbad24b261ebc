package secret

import "strings"

// maxName bounds the parts of a name that are read before and after a label.
const maxName = 40

// labelKind is what a name says about the value that follows it.
type labelKind int

const (
	noLabel       labelKind = iota
	passwordLabel           // people choose these, so they may be short
	keyLabel                // api_key, GITHUB_TOKEN
	vagueLabel              // a bare "token" or "secret", as prose uses them
	weakLabel               // "key", "auth", OPENAI_KEY: often no secret at all
)

// label is a name that announces a secret.
type label struct {
	kind       labelKind
	start, end int  // from the word that gives the kind to the end of the name
	qualified  bool // more parts follow that word, as in DB_PASSWORD_PROD
}

const (
	// secretOwners make "key" a secret.
	secretOwners wordList = "api access secret private auth account client app application service role master signing " +
		"encryption license admin subscription"
	// harmlessOwners make "key" an identifier or something public.
	harmlessOwners wordList = "cache primary foreign sort partition hash range row shard unique composite idempotency dedup " +
		"dedupe lookup index map object s3 bucket file blob storage redis lock routing message event record item entry " +
		"project issue translation i18n public pub publishable site host ssh gpg pgp kms group query task job node"
	// descriptions end a name that is about a secret and does not hold one.
	descriptions wordList = "id ids sid uuid name names file path dir url uri endpoint arn ref hash hashed digest sha sha1 sha256 " +
		"md5 fingerprint checksum type kind length len size count limit ttl expiry expires expiration at version rev prefix " +
		"header field policy regex pattern format algorithm algo encryption method mode provider address contract mint " +
		"commit branch fix test tests reset stdin fd env var public pub user username email host domain"
)

// labelled matches a secret that is known only by the word text[start:end]
// before it: a URL's scheme, an authorization scheme or the name of a setting.
func labelled(text string, start, end int) (match, bool) {
	if m, ok := inAddress(text, start, end); ok {
		return m, true
	}
	if m, ok := authorization(text, start, end); ok {
		return m, true
	}
	if m, ok := inStatement(text, start, end); ok {
		return m, true
	}
	name := labelAt(text, start, end)
	if name.kind == noLabel {
		return match{}, false
	}
	if m, ok := assignment(text, name); ok {
		return m, true
	}
	return inSentence(text, name)
}

// labelAt reads the name that holds the word text[start:end].
func labelAt(text string, start, end int) label {
	name := label{kind: kindOf(text[:end], text[start:end]), start: start, end: end}
	if name.kind == noLabel || !strings.HasPrefix(text[end:], "_") {
		return name
	}
	tail := leading(window(text, end, maxName), func(c byte) bool { return isAlnum(c) || c == '_' })
	last := tail[strings.LastIndexByte(tail, '_')+1:]
	switch {
	case last == "": // emphasis, as in __password__
	case descriptions.hasFold(last) || kindOf(text[:end+len(tail)], last) != noLabel:
		return label{}
	default:
		name.qualified = true
	}
	name.end += len(tail)
	return name
}

// kindOfName classifies a whole name, such as a column's heading.
func kindOfName(name string) labelKind {
	return kindOf(name, trailing(name, isAlnum))
}

// kindOf classifies the name that ends upTo, whose last word is word.
func kindOf(upTo, word string) labelKind {
	if len(word) < len("pw") {
		return noLabel
	}
	compound := endsWithAny(upTo[:len(upTo)-len(word)], "_-")
	switch word[len(word)-1] | 0x20 { // most words are dismissed by their last letter
	case 'd', 'e', 'w', 'k':
		if hasSuffixFold(word, "password", "passwd", "pwd", "passphrase", "passcode") || equalsAnyFold(word, "pw", "psk") {
			return passwordLabel
		}
	case 's', 'l':
		if hasSuffixFold(word, "pass") {
			return kindOfPass(word, compound)
		}
		if hasSuffixFold(word, "credentials", "credential", "creds") {
			return vagueLabel
		}
	case 'n', 't':
		if !compound && equalsAnyFold(word, "token", "secret") {
			return vagueLabel
		}
		if hasSuffixFold(word, "token", "secret") {
			return keyLabel
		}
		if word == "PAT" || compound && equalsAnyFold(word, "pat", "salt") {
			return weakLabel
		}
	case 'h', 'r', 'c':
		if equalsAnyFold(word, "auth", "pepper", "hmac") {
			return weakLabel
		}
	case 'y':
		if hasSuffixFold(word, "key") {
			return kindOfKey(upTo[:len(upTo)-len("key")], word)
		}
	}
	return noLabel
}

// kindOfPass tells DB_PASS and SSHPASS from "pass" and "bypass".
func kindOfPass(word string, compound bool) labelKind {
	const owners wordList = "ssh db pg sql mysql redis smtp mail ftp admin root user store key require srcstore deststore"
	owner := word[:len(word)-len("pass")]
	switch {
	case owner == "" && compound, owners.hasFold(owner):
		return passwordLabel
	case owner == "":
		return weakLabel
	}
	return noLabel
}

// kindOfKey classifies a name by what stands before its "key".
func kindOfKey(before, word string) labelKind {
	if before != "" && !isAlnum(before[len(before)-1]) {
		before = before[:len(before)-1]
	}
	owner := trailing(windowBefore(before, len(before), maxName), isAlnum)
	for ending := range strings.FieldsSeq(string(secretOwners)) {
		if hasSuffixFold(owner, ending) {
			return keyLabel
		}
	}
	if harmlessOwners.hasFold(owner) || harmlessOwners.hasFold(lastHump(owner)) {
		return noLabel
	}
	if len(word) > len("key") && strings.HasSuffix(word, "key") { // monkey, hotkey
		return noLabel
	}
	return weakLabel
}

// lastHump returns the last word of a name in camel case.
func lastHump(name string) string {
	return name[max(0, len(name)-trailingLen(name, isLower)-1):]
}
