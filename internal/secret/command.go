package secret

import (
	"slices"
	"strings"
	"sync"
)

const (
	// maxCommand is how many words after a tool's name can belong to it.
	maxCommand = 40
	// maxNesting is how deep commands are sought in the quoted arguments of others.
	maxNesting = 3
)

const (
	// proseWords show that a sentence has taken over from the command.
	proseWords wordList = "the an and or but then is are was were it its that which when while with without to for so if " +
		"because instead before after via not does flag option switch argument prompts"
	// otherPrograms begin another command, whose flags mean something else.
	otherPrograms wordList = "mkdir ssh scp rsync cp git go cargo make find ls ps tar grep gcc clang pytest"
)

var toolsByName = sync.OnceValue(func() map[string][]*tool {
	index := map[string][]*tool{}
	for _, t := range tools() {
		for name := range strings.FieldsSeq(t.names) {
			index[name] = append(index[name], &t)
		}
	}
	return index
})

// inCommands matches the secrets that are given to command-line tools.
func inCommands(text string) []match { return commandsFrom(text, 0, maxNesting) }

// commandsFrom is inCommands from text[at] on. It also looks inside quoted
// arguments, nesting levels deep.
func commandsFrom(text string, at, nesting int) []match {
	var found []match
	for at < len(text) {
		name := leading(text[at:], isNameByte)
		if name == "" || toolsByName()[name] == nil {
			at += max(len(name), 1)
			continue
		}
		words, end := shellWords(text, at)
		for i, word := range words {
			found = append(found, inCommand(words, i)...)
			if inner := word.unquoted(); inner.quote != 0 && nesting > 0 {
				found = append(found, commandsFrom(text[:inner.end()], inner.start, nesting-1)...)
			}
		}
		at = end
	}
	return found
}

// inCommand matches the secrets of the tool that words[i] names, if it names one.
func inCommand(words []value, i int) []match {
	known := toolsByName()[programName(words[i].text)]
	if known == nil {
		return nil
	}
	args := arguments(words[i:])
	rest := words[i+1+len(args):]
	var secrets []value
	for _, t := range known {
		if own, ok := t.subcommand(args); ok {
			secrets = append(secrets, t.secrets(args, own)...)
		}
	}
	secrets = append(secrets, piped(words[i], args, rest)...)
	if len(rest) > 1 && rest[0].text == "<<<" && readsSecret(words[i:i+1+len(args)]) {
		secrets = append(secrets, ifRealSecret(rest[1].unquoted())...)
	}
	var found []match
	for _, v := range secrets {
		found = append(found, v.match("command-secret"))
	}
	return found
}

// programName returns "mysql" for /usr/bin/mysql, $(mysql and mysql.exe.
func programName(word string) string {
	return trailing(strings.TrimSuffix(word, ".exe"), isNameByte)
}

// arguments returns the words that belong to the program line[0].
func arguments(line []value) []value {
	program, words := line[0].text, line[1:min(len(line), maxCommand)]
	plain := 0 // words of letters in a row; many of them are a sentence
	for i, word := range words {
		plain++
		if !all(word.text, isLetter) {
			plain = 0
		}
		if endsCommand(program, words, i) || plain > 5 {
			return words[:i]
		}
		if len(word.text) > 1 && endsWithAny(word.text, ".,") {
			return words[:i+1]
		}
	}
	return words
}

// endsCommand reports whether words[i] is past the end of the command: an
// operator, a comment, another program or a word of prose.
func endsCommand(program string, words []value, i int) bool {
	word := words[i].text
	if shellOperator(word) > 0 || word == "#" {
		return true
	}
	flagValue := i > 0 && startsWithAny(words[i-1].text, "-")
	if flagValue || !isLower(word[0]) {
		return false
	}
	if word == "a" { // an article, unless it is the verb in "7z a" or a name before a flag
		beforeFlag := i+1 < len(words) && startsWithAny(words[i+1].text, "-")
		return i > 0 && !beforeFlag
	}
	return word == program || otherPrograms.has(word) || proseWords.has(word)
}

// subcommand returns the arguments after the tool's subcommand, if they have it.
func (t *tool) subcommand(args []value) ([]value, bool) {
	for choices := range strings.FieldsSeq(t.after) {
		i := slices.IndexFunc(args, func(arg value) bool { return oneOf(choices, arg.text) })
		if i < 0 {
			return nil, false
		}
		args = args[i+1:]
	}
	return args, true
}

// oneOf reports whether word is among choices such as "put|set".
func oneOf(choices, word string) bool {
	for choice := range strings.SplitSeq(choices, "|") {
		if choice == word {
			return true
		}
	}
	return false
}

// secrets returns what the tool's flags and operands hold. own is the end of
// args, after the subcommand.
func (t *tool) secrets(args, own []value) []value {
	var found []value
	for i, arg := range args {
		if !startsWithAny(arg.text, "-/") || !strings.Contains(t.flags, window(arg.text, 0, 2)) {
			continue
		}
		for flag := range strings.FieldsSeq(t.flags) {
			if v, ok := t.flagValue(flag, args[i:]); ok {
				found = append(found, t.secretIn(v)...)
			}
		}
	}
	if t.operands != nil {
		found = append(found, t.operands(own)...)
	}
	return found
}

// flagValue returns the value of the flag, if args begins with it.
func (t *tool) flagValue(flag string, args []value) (value, bool) {
	arg := args[0]
	rest, ok := strings.CutPrefix(arg.text, flag)
	switch {
	case !ok:
		return value{}, false
	case startsWithAny(rest, "="), flag[0] == '/' && startsWithAny(rest, ":"):
		return arg.from(len(flag) + 1).unquoted(), true
	case rest != "": // -pVALUE, but not -path
		v := arg.from(len(flag)).unquoted()
		return v, len(flag) == 2 && (t.attached || !all(rest, isLower))
	case t.attached || len(args) < 2:
		return value{}, false
	}
	v := args[1].unquoted()
	return v, v.quote != 0 || !startsWithAny(v.text, "-") && !continuesSentence(v.text)
}

// continuesSentence reports whether the word after a flag is about the flag, as
// in "redis-cli -a leaks it".
func continuesSentence(word string) bool {
	if !all(word, isLower) {
		return false
	}
	verb := hasSuffixFold(word, "s", "ly") && !hasSuffixFold(word, "ss")
	return len(word) < 6 || verb || proseWords.has(word)
}

func (t *tool) secretIn(v value) []value {
	if t.part != nil {
		return t.part(v)
	}
	return keepIf(realSecret(v.text) && !portMapping(v.text), v)
}

// portMapping reports whether s is the "3306:3306" of a container that is named after a tool.
func portMapping(s string) bool {
	return strings.Contains(s, ":") && strings.Trim(s, "0123456789.:") == ""
}
