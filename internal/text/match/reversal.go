package match

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
)

// Option is an alternative that a decision or a dead end rules out.
type Option struct {
	Name string
	// Stems name it. They leave out those that it shares with what was chosen.
	Stems Subject
}

// RuledOut returns a decision's rejected alternatives, or what a dead end is about.
func RuledOut(e *entry.Entry) []Option {
	if e.Kind == entry.Skip {
		name := withoutReason(e.Text)
		return []Option{{name, SubjectOf(name).Content()}}
	}
	if e.Rejected == "" {
		return nil
	}
	chosen, _ := sides(e.Text)
	var options []Option
	for option := range strings.SplitSeq(e.Rejected, ";") {
		for name := range strings.SplitSeq(withoutReason(option), ", ") {
			if own := SubjectOf(name).Content().Without(chosen); len(own) > 0 {
				options = append(options, Option{strings.Trim(name, " .,"), own})
			}
		}
	}
	return options
}

// withoutReason returns the alternative in "Redis, because it evicts keys".
func withoutReason(option string) string {
	for _, mark := range []string{"because", " since ", " which ", " as it ", ": ", " (", " — ", " – ", " - "} {
		if name, _, _ := strings.Cut(option, mark); strings.TrimSpace(name) != "" {
			option = name
		}
	}
	return option
}

// sides parts the stems of a decision into what it takes up and what it turns down,
// as in "Move from Redis to Postgres" and "Use Postgres, not Redis".
func sides(text string) (chosen, refused Subject) {
	var yes, no []string
	for clause := range strings.FieldsFuncSeq(text[:min(len(text), maxPassage)], func(r rune) bool { return strings.ContainsRune(",;:(—", r) }) {
		words := strings.Fields(clause)
		denied, leaving := false, false
		for i, word := range words {
			switch word := strings.ToLower(word); {
			case denies(word):
				denied = true
				continue
			case leaves(word), word == "from" && slices.Contains(words[i:], "to"):
				leaving = true
				continue
			case word == "over":
				leaving = leaving || slices.Contains([]string{"prefer", "choose", "chose", "use"}, strings.ToLower(words[0]))
			case slices.Contains([]string{"to", "with", "by", "favour", "favor"}, word):
				leaving = false
			case word == "but":
				denied, leaving = false, false
			}
			if denied || leaving {
				no = append(no, word)
			} else {
				yes = append(yes, word)
			}
		}
	}
	chosen = SubjectOf(strings.Join(yes, " "))
	return chosen, SubjectOf(strings.Join(no, " ")).Content().Without(chosen)
}

// Stance is what a decision or a dead end is for and against.
type Stance struct {
	subject, chosen, refused Subject
	// names holds the stems of the names in its text.
	names   Subject
	options []Option
	deadEnd bool
}

// StanceOf reads an entry's stance.
func StanceOf(e *entry.Entry) Stance {
	s := Stance{subject: SubjectOf(e.Text).Content(), options: RuledOut(e), deadEnd: e.Kind == entry.Skip}
	if !s.deadEnd {
		s.chosen, s.refused = sides(e.Text)
		s.names = SubjectOf(strings.Join(details(e.Text), " "))
	}
	return s
}

// Subject returns the stems that say what the entry is about.
func (s Stance) Subject() Subject { return s.subject }

// Chooses returns the option that another entry rules out and this one takes up.
func (s Stance) Chooses(other Stance) (Option, bool) {
	for _, option := range other.options {
		n, all := option.Stems.Common(s.chosen), len(option.Stems)
		// A dead end usually shares all but one word with what was done instead.
		namesIt := !other.deadEnd && (3*n >= 2*all || 2*n >= all && option.Stems.Common(s.names) == n)
		if n > 0 && (n == all || namesIt) {
			return option, true
		}
	}
	return Option{}, false
}

// dropsChoiceOf reports whether the entry's own text turns down what another has chosen.
func (s Stance) dropsChoiceOf(other Stance) bool {
	return len(s.refused) > 0 && s.refused.Within(other.chosen)
}

// Reversal is how a decision goes back on an earlier one, or on a dead end.
type Reversal struct {
	// Because says so in a few words, in which "it" is the earlier entry.
	Because string
	// Certain is set if the two cannot well be about different things.
	Certain bool
}

// Reverses reports whether a decision goes back on an older entry: on the same subject,
// one chooses what the other rules out.
func (s Stance) Reverses(older Stance) (Reversal, bool) {
	taken, takes := s.Chooses(older)
	dropped, drops := older.Chooses(s)
	if !drops && s.dropsChoiceOf(older) {
		dropped, drops = Option{Stems: s.refused}, true
	}
	topic := s.chosen.Content().Without(taken.Stems).Without(dropped.Stems)
	if len(topic) == 0 { // as in "Never keep sessions in Redis"
		topic = s.subject.Without(taken.Stems).Without(dropped.Stems)
	}
	shared := topic.Common(older.subject)
	sameTopic := shared > 0 && 3*shared >= min(len(topic), len(older.subject))
	switch {
	case takes && older.deadEnd:
		return Reversal{Because: "chooses what it rules out"}, true
	case takes && (sameTopic || len(topic) == 0 || drops && len(older.subject.Without(dropped.Stems)) == 0):
		return Reversal{"chooses " + taken.Name + ", which it rejected", shared == len(topic) && (shared > 0 || drops)}, true
	case drops && sameTopic:
		return Reversal{Because: "rejects what it chose"}, true
	}
	return Reversal{}, false
}

// TakesSides reports whether an entry may rule something out. It is much cheaper than
// StanceOf, and of two entries that do not, neither reverses the other.
func TakesSides(e *entry.Entry) bool {
	if e.Kind == entry.Skip || e.Rejected != "" {
		return true
	}
	for word := range strings.FieldsSeq(strings.ToLower(e.Text)) {
		if denies(word) || leaves(word) || word == "from" || word == "over" {
			return true
		}
	}
	return false
}

func denies(word string) bool {
	return slices.Contains([]string{"not", "no", "never", "don't", "don’t", "dont", "avoid", "stop", "without", "instead", "rather", "against", "reject"}, word)
}

func leaves(word string) bool {
	return slices.Contains([]string{"replace", "replaces", "replacing", "drop", "remove", "retire", "abandon", "off"}, word)
}

// Reverses is Stance.Reverses for two entries.
func Reverses(newer, older *entry.Entry) (Reversal, bool) {
	if !TakesSides(newer) && !TakesSides(older) {
		return Reversal{}, false
	}
	return StanceOf(newer).Reverses(StanceOf(older))
}
