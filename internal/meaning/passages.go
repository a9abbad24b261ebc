package meaning

import (
	"iter"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/terms"
	"github.com/daybook/daybook/internal/text/ties"
)

// The model gives one vector for a text, so a long entry is read in passages.
const (
	maxTitle    = 150
	passageSize = 400
	maxPassages = 8
)

// Passages returns what the model reads of an entry when it is compared with a prompt: its
// statement, each part of its reasons and detail after that statement, and its occasion.
func Passages(e entry.Entry) []string {
	decided, rest := markdown.Substance(e.Detail)
	passages, title := []string{page.Cut(e.Text, passageSize)}, page.Cut(e.Text, maxTitle)
	if when := ties.Occasion(e); when != "" {
		passages = append(passages, when)
	}
	body := decided + " " + e.Why + " " + rest
	if len(e.Text) > passageSize {
		body = e.Text + " " + body
	}
	part := ""
	for word := range strings.FieldsSeq(body) {
		if len(part)+len(word) > passageSize && part != "" {
			passages, part = append(passages, title+":"+part), ""
		}
		if len(passages) == maxPassages {
			return passages
		}
		part += " " + word
	}
	if part != "" {
		passages = append(passages, title+":"+part)
	}
	return passages
}

// The model takes a millisecond for each word, so it reads little of a long prompt.
const (
	maxSentences = 4
	sentenceSize = 300
)

// Sentences returns the parts of a prompt that the model should read, each by itself. There
// are none if it cannot help: the prompt names no subject, or is not in English.
func Sentences(prompt string) []string {
	var all []string
	for line := range strings.Lines(prompt) {
		for sentence := range sentencesOf(line) {
			if hasSubject(sentence) && terms.English(sentence) {
				all = append(all, page.Cut(sentence, sentenceSize))
			}
		}
	}
	if len(all) > maxSentences { // people write before and after what they paste
		return slices.Delete(all, maxSentences/2, len(all)-maxSentences/2)
	}
	return all
}

func sentencesOf(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 1; i < len(line); i++ {
			if line[i] == ' ' && strings.IndexByte(".?!", line[i-1]) >= 0 {
				if !yield(strings.TrimSpace(line[start:i])) {
					return
				}
				start = i
			}
		}
		yield(strings.TrimSpace(line[start:]))
	}
}

// hasSubject reports whether a sentence has two words that are not those of any conversation.
func hasSubject(sentence string) bool {
	return len(slices.DeleteFunc(terms.Of(sentence[:min(len(sentence), sentenceSize)]), terms.Everyday)) >= 2
}
