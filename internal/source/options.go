package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/text/terms"
)

// chosenIn reads MADR's sentence "Chosen option: X, because Y". Where the sentence stops at
// "because", the reasons are the lines below it.
func chosenIn(decided string) (option, because string) {
	const lead = "chosen option"
	lines := strings.Split(decided, "\n")
	for i, line := range lines {
		if len(line) <= len(lead) || !strings.EqualFold(line[:len(lead)], lead) {
			continue
		}
		option, because, hasReason := strings.Cut(strings.TrimLeft(line[len(lead):], "s: "), "because")
		because = strings.TrimLeft(because, ": ")
		if hasReason && because == "" {
			because = joinReasons(lines[i+1:])
		}
		if quoted := strings.FieldsFunc(" "+option, func(r rune) bool { return strings.ContainsRune(`"“”`, r) }); len(quoted) > 1 && len(quoted) <= 3 && strings.TrimSpace(quoted[0]) == "" {
			option = quoted[1]
		}
		option, _, _ = strings.Cut(option, ". ")
		return page.Cut(strings.Trim(option, " ,.:'\n"), 150), strings.TrimSpace(because)
	}
	return "", ""
}

// joinReasons returns the items of a list as one line.
func joinReasons(items []string) string {
	var out strings.Builder
	for i, item := range items {
		out.WriteString(item)
		if i < len(items)-1 && strings.TrimRight(item, ".,:;!?") == item {
			out.WriteString(";")
		}
		out.WriteString(" ")
	}
	return out.String()
}

// covers reports whether a text has every word of another.
func covers(text, part string) bool { return shareOf(part, text) == 1 }

// shareOf returns how much of a name's words a text has, from 0 to 1.
func shareOf(name, text string) float64 {
	words, have := terms.Of(name), terms.Of(text)
	missing := len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(have, word) }))
	return float64(len(words)-missing) / float64(max(1, len(words)))
}

// rejectedOptions returns the options that a record weighed and did not choose. Where its words
// do not tell which it chose, it returns none: a warning against that one would mislead.
func (r *record) rejectedOptions(chosen, decided string) []string {
	s := r.find("considered options", "options considered", "option", "alternatives considered", "considered alternatives", "rejected alternatives", "alternative")
	if s == nil {
		return nil
	}
	options := r.optionsIn(s, chosen)
	onlyOthers := strings.Contains(nameOf(s.Heading.Title), "alternative")
	firstParagraph, _, _ := strings.Cut(decided, "\n")
	winner := winnerAmong(options, chosen, firstParagraph)
	if winner < 0 && !onlyOthers || len(r.Tags) > 0 || r.isRejected() {
		return nil
	}
	var rejected []string
	for i, option := range options {
		wasChosen := i == winner && !onlyOthers || covers(chosen, optionName(option)) || marksChosen(option)
		if name := optionName(option); !wasChosen && saysSomething(name) && len(rejected) < 12 {
			rejected = append(rejected, page.Cut(strings.ReplaceAll(name, ";", ","), 120))
		}
	}
	return rejected
}

// optionsIn returns a section's sub-headings, or else its bullets, or else its table's first cells.
func (r *record) optionsIn(s *markdown.Section, chosen string) []string {
	var options []string
	for _, child := range s.Children {
		options = append(options, markdown.Clean(withoutLinks(child.Heading.Title)))
	}
	for _, b := range s.Body {
		switch {
		case len(s.Children) > 0:
		case b.Type == markdown.ListItem:
			options = append(options, optionsOfItem(r.doc.Lines[b.Start:b.End], chosen)...)
		case b.Type == markdown.Table:
			for _, row := range r.doc.Lines[min(b.Start+2, b.End):b.End] {
				cell, _, _ := strings.Cut(strings.TrimLeft(row, "| "), "|")
				options = append(options, plain(cell))
			}
		}
	}
	return options[:min(len(options), 50)]
}

// optionsOfItem returns a bullet as one option. If the chosen one is nested in it, the bullet
// only names a group, and the nested ones are the options.
func optionsOfItem(lines []string, chosen string) []string {
	var nested []string
	depth := 0
	for _, line := range lines[1:] {
		if markdown.Marker(strings.TrimSpace(line)) == "" {
			continue
		}
		depth = cmp.Or(depth, markdown.Indent(line))
		if markdown.Indent(line) == depth {
			nested = append(nested, plain(line))
		}
	}
	own := plain(lines[0])
	isChosen := func(option string) bool {
		return covers(chosen, optionName(option)) && covers(optionName(option), chosen)
	}
	if !covers(own, chosen) && slices.ContainsFunc(nested, isChosen) {
		return nested
	}
	return []string{own}
}

// winnerAmong returns the option that is marked as chosen, that the choice names by its
// number, or whose words the choice or else the decision has most of. It is -1 for none.
func winnerAmong(options []string, chosen, decided string) int {
	if i := slices.IndexFunc(options, marksChosen); i >= 0 {
		return i
	}
	for _, text := range []string{chosen, decided} {
		if number := optionNumber(text); number != "" {
			for i, option := range options {
				if cmp.Or(optionNumber(option), strconv.Itoa(i+1)) == number {
					return i
				}
			}
		}
		best, winner := 0.5, -1
		for i, option := range options {
			switch share := max(shareOf(optionName(option), text), shareOf(text, option)); {
			case share > best:
				best, winner = share, i
			case share == best:
				winner = -1
			}
		}
		if winner >= 0 {
			return winner
		}
	}
	return -1
}

func marksChosen(option string) bool {
	lower := strings.ToLower(option)
	return slices.ContainsFunc([]string{"(chosen", "(selected", "(accepted", "[chosen", "[selected", "- chosen", "— chosen", "✅"}, func(mark string) bool { return strings.Contains(lower, mark) })
}

// optionNumber returns the "2" or "b" of the first "Option 2" or "Option B" in a text, or "".
func optionNumber(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i := 1; i < len(words); i++ {
		if (words[i-1] == "option" || words[i-1] == "alternative") && len(words[i]) == 1 {
			return words[i]
		}
	}
	return ""
}

// optionName returns an option without its number, and without the remarks that follow it.
func optionName(option string) string {
	if first, _, _ := strings.Cut(strings.ToLower(option), " "); optionNumber(option) != "" && len(option) > len(first)+2 && (first == "option" || first == "alternative") {
		option = option[len(first)+2:]
	}
	if number, rest, _ := strings.Cut(option, " "); markdown.Numbered(number + " ") {
		option = rest
	}
	option = strings.TrimLeft(option, " :.)-–—")
	for _, gap := range []string{": ", " - ", " – ", " — ", ". "} {
		option, _, _ = strings.Cut(option, gap)
	}
	return strings.TrimRight(option, " .:")
}
