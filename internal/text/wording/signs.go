package wording

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// signMarks is the punctuation that can change what code, a path or a command means.
const signMarks = "!*-./:?_~,;=<>"

// Signs returns what Words drops from a text although it has a meaning: operators
// such as !=, the marks in .env, --force and a_b, a flag's case, and how figures
// such as 1.2.3 hang together. Sentence punctuation and emphasis are no signs.
func Signs(text string) []string {
	text = withoutOuterTags(Compose(text))
	signs := append(quotedMarks(text), bracketSigns(text)...)
	text = withoutEmphasis(strings.Map(dropQuote, text))
	for i := 0; i < len(text); {
		n := figureLen(text[i:])
		sign := text[i : i+n]
		if n == 0 {
			n = len(text[i:]) - len(strings.TrimLeft(text[i:], signMarks))
			sign = signOf(text[:i], text[i:i+n], text[i+n:])
		}
		if sign != "" {
			signs = append(signs, sign)
		}
		i += max(n, 1)
	}
	return signs
}

// quotedMarks returns the sentence punctuation that code spans give a meaning: a span
// of nothing else, such as `;`, and the mark that ends `string?`.
func quotedMarks(text string) (signs []string) {
	const punctuation = `.,;:!?'"()[]{}`
	pieces := strings.Split(text, "`")
	for i := 1; i < len(pieces)-1; i += 2 {
		switch code := strings.TrimSpace(pieces[i]); {
		case code == "":
		case strings.Trim(code, punctuation) == "":
			signs = append(signs, code)
		case strings.HasSuffix(code, "?"), strings.HasSuffix(code, "!"):
			signs = append(signs, code[len(code)-1:])
		}
	}
	return signs
}

// bracketSigns returns the brackets that set off no remark or link: the pair in
// []string, and those of a half-open range such as [0, n).
func bracketSigns(text string) []string {
	text = strings.ReplaceAll(text, `\`, "")
	signs := slices.Repeat([]string{"[]"}, strings.Count(text, "[]"))
	switch unclosed := strings.Count(text, "[") - strings.Count(text, "]"); {
	case unclosed > 0:
		signs = append(signs, "[)")
	case unclosed < 0:
		signs = append(signs, "(]")
	}
	return signs
}

func dropQuote(r rune) rune {
	if strings.ContainsRune("`\\'\"‘’“”", r) {
		return -1
	}
	return r
}

// withoutEmphasis drops the marks at the ends of words, of each kind that both opens and closes.
func withoutEmphasis(text string) string {
	words := strings.FieldsFunc(text, Separates)
	for _, mark := range []string{"*", "_", "~"} {
		opens := func(word string) bool {
			return strings.HasPrefix(strings.TrimLeft(word, "(["), mark) && hasLetter(word)
		}
		closes := func(word string) bool {
			return strings.HasSuffix(strings.TrimRight(word, ".,;:!?)]"), mark) && hasLetter(word)
		}
		if !slices.ContainsFunc(words, opens) || !slices.ContainsFunc(words, closes) {
			continue
		}
		for i, word := range words {
			if hasLetter(word) {
				words[i] = strings.TrimLeft(strings.TrimRight(word, mark+".,;:!?)]"), mark+"([")
			}
		}
	}
	return strings.Join(words, " ")
}

func hasLetter(word string) bool { return strings.ContainsFunc(word, isLetter) }

func isLetter(r rune) bool { return classOf(r) == letter }

// figureLen returns the length of the number that text starts with, such as 1.2.3 or 10:30.
func figureLen(text string) int {
	n := 0
	for i := 0; i < len(text); i++ {
		if '0' <= text[i] && text[i] <= '9' {
			n = i + 1
		} else if n == 0 || n != i || !strings.ContainsRune(".,:", rune(text[i])) {
			break
		}
	}
	return n
}

// signOf returns the sign that a run of marks makes between two texts, or "".
func signOf(before, marks, after string) string {
	if marks == "" {
		return ""
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	inWord := isLetter(previous)
	switch {
	case strings.ContainsAny(marks, "=<>"):
		return strings.Trim(marks, ".,;")
	case !isLetter(next):
		return trailingSign(marks, inWord)
	case inWord && (strings.Trim(marks, "-,;") == "" || marks == "..."):
		return ""
	case !inWord && marks == "-":
		return marks + string(next) // -v is not -V
	}
	return marks + string(unicode.ToLower(next))
}

// trailingSign returns the sign in marks that no letter follows, as in "i--", or "".
func trailingSign(marks string, afterWord bool) string {
	if marks == "??" && !afterWord {
		return marks
	}
	marks = strings.Trim(marks, ".,;:!?")
	if marks == "-" || !afterWord && strings.Trim(marks, "-") == "" {
		return "" // a dash
	}
	return marks
}

// SameText reports whether two texts have the same words and signs.
func SameText(a, b string) bool {
	return a == b || Words(a) == Words(b) && slices.Equal(Signs(a), Signs(b))
}

// HasSigns reports whether text has every sign that part has.
func HasSigns(text, part string) bool {
	have := Signs(text)
	return !slices.ContainsFunc(Signs(part), func(sign string) bool { return !slices.Contains(have, sign) })
}

// HasPhrase reports whether text holds a phrase as whole words, with its signs.
// In a script without spaces, each character is a word.
func HasPhrase(text, phrase string) bool {
	words, wanted := Words(text), Words(phrase)
	first, _ := utf8.DecodeRuneInString(wanted)
	last, _ := utf8.DecodeLastRuneInString(wanted)
	apart := func(inside, outside rune) bool {
		atBoundary := outside == ' ' || outside == utf8.RuneError
		return atBoundary || Unspaced(inside) || Unspaced(outside)
	}
	for from := 0; wanted != ""; from++ {
		at := strings.Index(words[from:], wanted)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(words[:from])
		after, _ := utf8.DecodeRuneInString(words[from+len(wanted):])
		if apart(first, before) && apart(last, after) {
			return HasSigns(text, phrase)
		}
	}
	return false
}
