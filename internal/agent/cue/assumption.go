package cue

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/secret"
)

// Bounds on a sentence that can become an entry, and on how many one prompt gives.
const (
	minWords       = 4
	maxSentence    = 300
	maxAssumptions = 5
)

// Signal is the kind of wording that shows a sentence to hold an assumption.
type Signal string

// The signals, strongest first.
const (
	Correction  Signal = "correction"  // "No, we deploy from main."
	Expectation Signal = "expectation" // "That should already be there."
	Premise     Signal = "premise"     // "Given that tokens last an hour, …"
	Convention  Signal = "convention"  // "This project uses pnpm."
)

// Assumption is a sentence of the user's that states something taken for true.
type Assumption struct {
	Text   string
	Signal Signal
}

var (
	correction = pattern(`(?i)^(?:(?:no|nope|wrong|actually|correction)[,:]|no [-–—]|actually (?:we|it|the|our)|that's (?:wrong|not right|incorrect)[,:]) ?` +
		`(?:.*\b(?:is|are|it's|isn't|aren't|was|uses?|lives?|runs?|has|we|our|always|never|only)\b|.*, not )|` +
		`\b(?:we|it) (?:don't|doesn't|do not|does not|no longer) use\b|\byou(?:'re| are)? assum(?:ed|ing)\b`)
	expectation = pattern(`(?i)\bshould (?:already (?:be|have|exist)|have been)\b|\bshould (?:be|exist) .*\balready\b|` +
		`\b(?:is|are|was|were) supposed to\b|\bi (?:thought|assumed) (?:we|it|that|the|this)\b`)
	premise    = pattern(`(?i)\bgiven that\b|(?:^|, )(?:assuming|(?:you can |we can |let's )?assume|keep in mind|bear in mind|remember that)\b`)
	convention = pattern(`(?i)\b(?:this|our|the) (?:project|repo|repository|codebase|team) (?:only |always |never |still )?(?:uses|requires|runs on|targets|follows|relies on)\b|` +
		`\bin this (?:project|repo|repository|codebase),? we\b|(?:^|, )we (?:always|never|only use|use)\b|\bour convention is\b`)
	// chatter matches what only begins like a correction: "No, that's fine."
	chatter  = pattern(`(?i)^\w+\W+(?:thanks|thank you|(?:that's|that is|it's|it is) (?:fine|ok|okay|all|good)|never ?mind|let's|(?:we're|we are) (?:done|good)|(?:can|could) (?:you|we))\b`)
	question = pattern(`(?i)^(?:what|which|why|how|where|does|do (?:we|you)|can|could|(?:check|see|find out|tell me) (?:if|whether|what|which))\b`)
)

// Assumptions returns the first few sentences of a prompt in which the user
// corrects the assistant or states what they take for granted, word for word
// but redacted. Questions and pasted text give none.
func Assumptions(prompt string) []Assumption {
	// Redact before splitting, since a <private> span can cover several sentences.
	prompt, _ = secret.Redact(prompt)
	var found []Assumption
	for _, sentence := range sentences(prompt) {
		if len(sentence) > maxSentence || len(words(sentence)) < minWords {
			continue
		}
		a := Assumption{sentence, signal(unquoted(sentence))}
		if a.Signal != "" && !slices.Contains(found, a) && len(found) < maxAssumptions {
			found = append(found, a)
		}
	}
	return found
}

// signal returns the strongest signal in a sentence, or "".
func signal(sentence string) Signal {
	asks := strings.HasSuffix(sentence, "?") || question().MatchString(sentence)
	switch {
	case !asks && correction().MatchString(sentence) && !chatter().MatchString(sentence):
		return Correction
	case !asks && expectation().MatchString(sentence):
		return Expectation
	case premise().MatchString(sentence): // a question can rest on a premise too
		return Premise
	case !asks && convention().MatchString(sentence):
		return Convention
	}
	return ""
}
