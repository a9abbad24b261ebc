package match

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/text/terms"
	"github.com/daybook/daybook/internal/text/vocab"
	"github.com/daybook/daybook/internal/text/wording"
)

// Verdict is how two statements stand to each other, as far as their words show.
type Verdict int

// The verdicts.
const (
	Unrelated Verdict = iota
	// Conflicts means the same sentence with another name, number or word in it, or its denial.
	// Both may be true.
	Conflicts
	// MayRepeat means that only a reader can tell.
	MayRepeat
	Repeats
)

// Compare says whether two statements are one fact. sameMeaning is what the model
// thinks, which cannot see a name or a number.
func Compare(a, b string, sameMeaning bool) Verdict {
	x, y := SubjectOf(a), SubjectOf(b)
	alike, half, near := x.Alike(y), x.shares(y, Half), x.Content().shares(y.Content(), Some)
	if !half && !near && !sameMeaning {
		return Unrelated
	}
	onlyA, onlyB := Differences(a, b)
	swapsWord := substitutes(terms.Of(a), terms.Of(b))
	sameSentence := alike || swapsWord && (half || max(len(x), len(y))-x.Common(y) <= 1)
	differs := len(onlyA) > 0 && len(onlyB) > 0
	denied := Denies(a) != Denies(b) || opposes(a, b) || opposes(b, a)
	switch {
	case differs && !sameSentence && !swapsWord && !sameMeaning:
		return Unrelated
	case differs || sameSentence && (swapsWord || denied || swapsDetails(a, b) || swapsTwoWords(a, b)):
		return Conflicts
	case (alike || sameMeaning) && len(onlyA)+len(onlyB) == 0 && !swapsWord && !denied:
		return Repeats
	case alike || near || sameMeaning:
		return MayRepeat
	}
	return Unrelated
}

// Differences returns the names and numbers that only one of two texts has.
func Differences(a, b string) (onlyA, onlyB []string) {
	return detailsMissing(a, b), detailsMissing(b, a)
}

func detailsMissing(text, from string) []string {
	have := map[string]bool{}
	for _, word := range spelledWords(from) {
		have[detailKey(word)] = true
	}
	return slices.DeleteFunc(details(text), func(word string) bool { return have[detailKey(word)] })
}

const numberWords = "zero one two three four five six seven eight nine ten eleven twelve"

func detailKey(word string) string {
	word = strings.TrimSuffix(strings.ToLower(strings.Trim(word, "`")), "'s")
	if n := slices.Index(strings.Fields(numberWords), word); n >= 0 {
		return strconv.Itoa(n)
	}
	if len(word) > 3 && !strings.ContainsFunc(word, unicode.IsDigit) {
		return strings.TrimSuffix(word, "s")
	}
	return word
}

// spelledWords splits at spaces, and takes off the punctuation of a sentence. Each word
// of a code span starts with a backtick.
func spelledWords(text string) []string {
	var words []string
	for i, part := range strings.Split(text[:min(len(text), maxPassage)], "`") {
		for word := range strings.FieldsSeq(part) {
			if i%2 == 1 {
				words = append(words, "`"+word)
			} else if word := strings.TrimLeft(strings.TrimRight(word, `.,;:!?)]"'*”’`), `(["'*“‘`); word != "" {
				words = append(words, word)
			}
		}
	}
	return words
}

// details returns the words of a text that no other can stand for: names, numbers and code.
func details(text string) []string {
	var found []string
	for i, word := range spelledWords(text) {
		capitals := word
		if i == 0 || strings.Contains(text, ". "+word) { // a sentence starts with one anyway
			capitals = string([]rune(word)[1:])
		}
		isName := word != "I" && strings.ContainsFunc(capitals, unicode.IsUpper)
		isCode := strings.ContainsAny(word, "`_/=.@:") || word[0] == '-' && len(word) > 1
		isNumber := strings.ContainsFunc(word, unicode.IsDigit) || vocab.Wording.Class(word) == vocab.WordingExact
		if isName || isCode || isNumber {
			found = append(found, strings.Trim(word, "`"))
		}
	}
	return found
}

// swapsDetails reports whether two texts have the same names and numbers in other
// places, as "EU 15, US 28" and "EU 28, US 15" do.
func swapsDetails(a, b string) bool {
	frame := func(text string) []string {
		named := SubjectOf(strings.Join(details(text), " "))
		return slices.DeleteFunc(terms.Of(text), func(stem string) bool { return slices.Contains(named, stem) })
	}
	x, y := details(a), details(b)
	return len(x) == len(y) && !strings.EqualFold(strings.Join(x, " "), strings.Join(y, " ")) && slices.Equal(frame(a), frame(b))
}

// swapsTwoWords reports whether two texts are the same but for two words that have changed places.
func swapsTwoWords(a, b string) bool {
	x, y := strings.Fields(wording.Words(a)), strings.Fields(wording.Words(b))
	var differing []int
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			differing = append(differing, i)
		}
	}
	return len(x) == len(y) && len(differing) == 2 && x[differing[0]] == y[differing[1]] && x[differing[1]] == y[differing[0]]
}

// substitutes reports whether each of two runs of stems has one of its own in the same
// place: after the same stem, and before the same.
func substitutes(a, b []string) bool {
	places := ownPlaces(a, b)
	return slices.ContainsFunc(ownPlaces(b, a), func(p place) bool { return slices.Contains(places, p) })
}

// place is the gap between two shared stems. Either is "" at an end.
type place struct{ after, before string }

// ownPlaces returns the places in which stems has one that other lacks.
func ownPlaces(stems, other []string) []place {
	var places []place
	last, own := "", false
	for _, stem := range append(slices.Clip(stems), "") {
		if stem != "" && !slices.Contains(other, stem) {
			own = true
			continue
		}
		if own {
			places = append(places, place{last, stem})
		}
		last, own = stem, false
	}
	return places
}

// IsRule reports whether a text is worded as a standing rule, such as "Never use cgo".
func IsRule(text string) bool {
	text = text[:min(len(text), maxPassage)]
	leads := func(clause string) bool { return vocab.Wording.Leading(clause) == vocab.WordingOrder }
	worded := vocab.Wording.Mentions(text, vocab.WordingRule) || slices.ContainsFunc(strings.FieldsFunc(text, endsClause), leads)
	return worded && !IsPassing(text)
}

func endsClause(r rune) bool { return strings.ContainsRune(".,;:—", r) }

// IsPassing reports whether a text is worded as the state of the moment.
func IsPassing(text string) bool { return vocab.Wording.Mentions(text, vocab.WordingPassing) }

// opposes reports whether two texts differ in a small word that has no stem, and turns the sense.
func opposes(a, b string) bool {
	x, y := wording.WordSet(a), wording.WordSet(b)
	only := func(word string, in, notIn []string) bool {
		return slices.Contains(in, word) && !slices.Contains(notIn, word)
	}
	return slices.ContainsFunc([][2]string{{"before", "after"}, {"with", "without"}, {"to", "from"}, {"on", "off"}}, func(pair [2]string) bool {
		return only(pair[0], x, y) && only(pair[1], y, x)
	})
}
