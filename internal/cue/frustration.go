package cue

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// spoken words are what tells a shout from SQL, acronyms and banners.
	spoken = " i i'm me my you your you're why what stop don't dont doesn't didn't isn't won't can't it it's this that that's" +
		" still again wrong broken just please said told no never listen hell damn nothing "
	// outbursts are enough by themselves, when shouted.
	outbursts = " no stop wrong why again ugh wtf ffs argh seriously still broken "
	// cheerful words turn capitals and exclamation marks into delight.
	cheerful = " thanks thank thx great awesome amazing perfect nice love yay yes works worked wow brilliant excellent cool congrats hi hello lgtm "
	negative = " not no never don't doesn't didn't isn't nothing still why stop "
	// complaining holds a word of each phrase of complaint.
	complaining = " told said asked explained times time listening kidding serious keep again stop circles frustrating ridiculous infuriating wtf ffs hell fuck "
	// legal words, in capitals, mark a pasted licence.
	legal = " warranty warranties liable liability merchantability damages copyright license licence provided implied "
)

var (
	complaint = pattern(`(?i)\b(?:i(?:'ve| have)? (?:already|just) (?:told you|said|asked you|explained)|` +
		`i(?:'ve| have)? told you (?:already|before|not to|to stop|twice|\w+ times|(?:this|that) (?:already|before))|` +
		`how many (?:more )?times (?:do|must|have|did) i|for the (?:third|fourth|fifth|last|\w+th|3rd) time[,:]|` +
		`you(?:'re| are)(?: still)? not listening|are you (?:even listening|kidding|serious)|` +
		`(?:why do you|you) keep (?:on )?(?:ignoring|breaking|doing|making|changing|repeating|forgetting)|` +
		`you (?:broke|did) (?:it|that|this) again|(?:that's|that is|this is) not what i (?:asked|said)|` +
		`stop (?:doing that|ignoring me|guessing)|going (?:round |around )?in circles|` +
		`this is (?:so |really |getting )?(?:frustrating|ridiculous|infuriating)|wtf|ffs|what the (?:hell|fuck))(?:\W|$)`)
	// A mark must touch a word and end it: `a ?? b` and `x!!.y` are code.
	repeated = pattern(`\pL(?:[!?]{3,}|\?[?!]|!\?)(?:\s|$)|^[?!]{3,}$`)
)

// Frustrated reports whether the user's own words in a prompt show
// exasperation: shouting, repeated punctuation or "I already told you". Pasted
// logs, code, quotations, constant names and acronyms do not count.
func Frustrated(prompt string) bool {
	if calm(prompt) {
		return false
	}
	all := sentences(prompt)
	pleased := slices.ContainsFunc(all, func(s string) bool { return has(words(s), cheerful) })
	licence := slices.ContainsFunc(all, func(s string) bool {
		return slices.ContainsFunc(words(s), func(w string) bool { return capitals(w) && among(w, legal) })
	})
	for _, sentence := range all {
		sentence = unquoted(sentence)
		said := words(sentence)
		if complaint().MatchString(sentence) {
			return true
		}
		sour := has(said, negative)
		if pleased && !sour {
			continue
		}
		if repeated().MatchString(sentence) || sour && strings.HasSuffix(sentence, "!!") || !licence && shouted(said) {
			return true
		}
	}
	return false
}

// calm reports whether a prompt lacks all that any rule needs. Most do, and are
// spared the compiling of the patterns, which takes half a millisecond.
func calm(prompt string) bool {
	loud := func(word string) bool { return len(word) > 1 && capitals(word) }
	said := strings.FieldsFunc(prompt, func(r rune) bool { return !unicode.IsLetter(r) })
	return !strings.Contains(prompt, "!") && !strings.Contains(prompt, "??") && !has(said, complaining) && !slices.ContainsFunc(said, loud)
}

func shouted(said []string) bool {
	if len(said) > 0 && !slices.ContainsFunc(said, func(w string) bool { return !capitals(w) || !among(w, outbursts) }) {
		return true
	}
	run, speech := 0, 0
	for _, word := range said {
		if !capitals(word) {
			run, speech = 0, 0
			continue
		}
		if run++; among(word, spoken) {
			speech++
		}
		if run >= 3 && (speech >= 2 || speech == 1 && run == len(said)) {
			return true
		}
	}
	return false
}

// capitals reports whether word is a plain word in upper case.
func capitals(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsUpper(r) && r != '\'' })
}

func has(said []string, list string) bool {
	return slices.ContainsFunc(said, func(word string) bool { return among(word, list) })
}
