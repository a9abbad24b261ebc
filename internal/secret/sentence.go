package secret

import "strings"

// maxClause is how many words may stand between a label and its verb or value.
const maxClause = 10

const (
	// qualifiers begin the words that say whose secret it is: "for staging".
	qualifiers wordList = "for of on to at in from i we you they used has had got will should"
	// links lead to the value.
	links wordList = "is was are be remains became becomes = - – — → -> => it's"
	// changeLinks lead to the value only after one of the changeVerbs.
	changeLinks wordList = "to as"
	changeVerbs wordList = "set sets reset change changed rotate rotated update updated switched defaults"
	// clauseStarters part a verb from a later label: "updated it to send the password".
	clauseStarters wordList = "to so which when because but if"
	// determiners, like possessives, begin the words before a label: "its password".
	determiners wordList = "the my our your his her its their"
	// fillers may stand between a link and the value.
	fillers wordList = "now still currently just simply always temporarily actually literally"
)

// inSentence matches the value that prose gives to a label: `with password "…"`,
// "the password for staging is …", "changed the token to …".
func inSentence(text string, name label) (match, bool) {
	if m, ok := beforeLabel(text, name); ok {
		return m, true
	}
	at := name.end + leadingLen(window(text, name.end, 4), func(c byte) bool { return isQuote(c) || c == '*' })
	changed, linked := false, false
	for _, is := range [...]string{"'s ", "’s "} {
		if strings.HasPrefix(text[name.end:], is) {
			at, linked = name.end+len(is)-1, true
		}
	}
	for i := range maxClause {
		if i == 0 || linked {
			if m, ok := belowLabel(text, name, at, linked); ok {
				return m, true
			}
		}
		blanks := leadingLen(window(text, at, maxSeparator), isBlank)
		if blanks == 0 {
			break
		}
		at += blanks
		if i == 0 || linked {
			if m, ok := statedValue(text, name, at, linked); ok {
				return m, true
			}
		}
		word := leading(window(text, at, maxSeparator), func(c byte) bool { return c > ' ' })
		at += len(word)
		switch {
		case changeVerbs.hasFold(word):
			changed, linked = true, false
		case changeLinks.has(word) && (changed || wordsBeforeHave(text, name.start, maxClause, changeVerbs)):
			linked = true
		case links.hasFold(word), linked && fillers.has(word):
			linked = true
		case i == 0 && word == "|": // the next cell of a table
			linked = true
		case linked, endsWithAny(word, ".;!?,|"), i == 0 && !beginsQualifier(word):
			return match{}, false
		default:
			linked = endsWithAny(strings.TrimRight(word, "*"), ":")
		}
	}
	return match{}, false
}

func beginsQualifier(word string) bool { return qualifiers.hasFold(word) || startsWithAny(word, "(") }

// statedValue judges the word or quotation at text[at]. It is linked if a word
// such as "is" leads to it, and otherwise follows the label directly.
func statedValue(text string, name label, at int, linked bool) (match, bool) {
	v := quotationAt(text, at)
	if name.kind != passwordLabel || name.qualified {
		// In prose, a hash after "token" or "key" is usually a commit or a fingerprint.
		certain := name.kind == keyLabel && (linked || endsWithAny(text[:name.start], "_"))
		// What is called a "secret" may be made up by a person, like a password.
		typed := linked && hasSuffixFold(text[:name.end], "secret") && passwordLike(v.text)
		plausible := typed || opaque(v.text)
		return v.match(ruleAPIKey), plausible && (certain || !isHashOrUUID(v.text))
	}
	m := v.match(rulePassword)
	if !linked && namesProgram(text, name) {
		return match{}, false
	}
	if passwordLike(v.text) {
		return m, true
	}
	last := endsClause(text, v)
	if !linked && !v.inQuotes() {
		return match{}, false
	}
	if !linked {
		const cues wordList = "with using and encrypted login"
		cued := wordsBeforeHave(text, name.start, 1, cues) || all(text[name.start:name.end], isUpper)
		return m, (cued || last) && humanPassword(v.text, true)
	}
	if v.inQuotes() {
		return m, humanPassword(v.text, true)
	}
	return m, last && passphrase(v)
}

// namesProgram reports whether the label is passwd, htpasswd or pwd, which take other arguments.
func namesProgram(text string, name label) bool {
	word := text[name.start:name.end]
	return word == "pwd" || strings.HasSuffix(word, "passwd")
}

// quotationAt is valueAt for prose, where a value may be in bold or curly quotes.
func quotationAt(text string, at int) value {
	for _, pair := range [...][2]string{{"“", "”"}, {"‘", "’"}, {"«", "»"}, {"**", "**"}} {
		rest, opened := strings.CutPrefix(window(text, at, maxValue), pair[0])
		if !opened {
			continue
		}
		if inside, _, closed := strings.Cut(rest, pair[1]); closed && !strings.Contains(inside, "\n") {
			v := value{inside, at + len(pair[0]), '"'}
			if pair[0] == "**" {
				v.quote = 0
			}
			return v
		}
	}
	return valueAt(text, at+leadingLen(window(text, at, 2), func(c byte) bool { return isQuote(c) || c == '\\' }))
}

// endsClause reports whether no further word follows the value.
func endsClause(text string, v value) bool {
	rest := strings.TrimLeft(window(text, v.end(), 8), "\"'`”’»* ")
	return rest == "" || !isAlnum(rest[0])
}

// passphrase reports whether plain words or digits are a password, and not the
// end of a sentence such as "the password is auto-generated".
func passphrase(v value) bool {
	if len(v.text) < 6 || isStandIn(v.text) || !all(v.text, isNameByte) {
		return false
	}
	if all(v.text, isDigit) {
		return true
	}
	parts := strings.Split(v.text, "-")
	for _, part := range parts {
		if !all(part, isDigit) && !plainNoun(part) {
			return false
		}
	}
	switch {
	case isDigit(v.text[0]): // 12-character
		return false
	case len(parts) > 1:
		return len(parts) > 2 || count(v.text, isDigit) >= 2
	}
	return len(v.text) >= 16 || v.quote == '`' && len(v.text) >= 9
}

// plainNoun rejects the adjectives, participles and terms that describe a password.
func plainNoun(s string) bool {
	const terms wordList = "per non the and not only one time case auto plaintext cleartext mandatory sensitive"
	if len(s) < 3 || !all(s[1:], isLower) || terms.hasFold(s) {
		return false
	}
	describes := len(s) > 5 && hasSuffixFold(s, "ed", "ing", "ly", "able", "ible", "ive", "ic", "ent")
	return !describes && !technical(s)
}

// beforeLabel matches the value in "… is the admin password".
func beforeLabel(text string, name label) (match, bool) {
	if name.kind != passwordLabel && name.kind != keyLabel {
		return match{}, false
	}
	end, ok := linkBefore(text, name.start)
	if !ok || !endsClauseOrQualifies(text, name) {
		return match{}, false
	}
	end -= trailingLen(windowBefore(text, end, 1), isQuote)
	v := value{text: trailing(windowBefore(text, end, maxExamined), inValue)}
	v.start = end - len(v.text)
	if name.kind == keyLabel {
		return v.match(ruleAPIKey), opaque(v.text) && !isHashOrUUID(v.text)
	}
	return v.match(rulePassword), passwordLike(v.text)
}

// linkBefore returns where words such as " is the admin " or " as Bob's " begin,
// if they end at at.
func linkBefore(text string, at int) (int, bool) {
	before := windowBefore(text, at, maxName)
	next := "" // the word after the current one
	for range 5 {
		rest, spaced := strings.CutSuffix(before, " ")
		if !spaced {
			break
		}
		word := trailing(rest, func(c byte) bool { return c > ' ' })
		at -= len(word) + 1
		before = rest[:len(rest)-len(word)]
		lead := word == "is" || word == "as" || word == "for"
		if lead && (possessive(next) || determiners.has(next)) {
			return at - 1, strings.HasSuffix(before, " ")
		}
		if !all(word, isLetter) && !possessive(word) {
			break
		}
		next = word
	}
	return 0, false
}

func possessive(word string) bool {
	word = strings.TrimSuffix(word, "s")
	return strings.HasSuffix(word, "'") || strings.HasSuffix(word, "’")
}

// endsClauseOrQualifies tells "the password for staging" from "the password hasher".
func endsClauseOrQualifies(text string, name label) bool {
	next := leading(strings.TrimLeft(window(text, name.end, maxName), " "), isLetter)
	return next == "" || qualifiers.has(next)
}

// wordsBeforeHave reports whether one of the n words before at, in its clause, is
// in the list. Each part of "on-call" or "user's" counts as a word.
func wordsBeforeHave(text string, at, n int, list wordList) bool {
	before := windowBefore(text, at, 2*maxSeparator)
	for range n {
		gap := trailing(before, func(c byte) bool { return !isAlnum(c) })
		if partsClauses(gap) {
			return false
		}
		before = before[:len(before)-len(gap)]
		word := trailing(before, isAlnum)
		if list.hasFold(word) {
			return true
		}
		if word == "" || gap == " " && clauseStarters.has(word) {
			return false
		}
		before = before[:len(before)-len(word)]
	}
	return false
}

// partsClauses reports whether what stands between two words ends a clause. The
// dot in a host's name does not.
func partsClauses(gap string) bool {
	if gap == " " {
		return false
	}
	stop := strings.ContainsAny(gap, ".:") && strings.Contains(strings.TrimLeft(gap, " "), " ")
	return stop || strings.ContainsAny(gap, "\n,;!?|—")
}
