package secret

import (
	"slices"
	"strings"
)

// piped returns what echo or printf hands to a command that reads a secret.
// rest is the words after the program's arguments.
func piped(program value, args, rest []value) []value {
	const printers wordList = "echo printf yes Write-Output"
	operands := operandsOf(args)
	if !printers.has(programName(program.text)) || len(operands) == 0 {
		return nil
	}
	const maxStages = 3 // the text may pass through base64 or tr first
	for range maxStages {
		if len(rest) < 2 || rest[0].text != "|" {
			break
		}
		reader := rest[1 : 2+len(arguments(rest[1:]))]
		if readsSecret(reader) {
			return printed(operands[len(operands)-1], reader)
		}
		rest = rest[1+len(reader):]
	}
	return nil
}

// printed returns the secret in the text that is piped to reader.
func printed(v value, reader []value) []value {
	const answers wordList = "yes true false production staging development"
	v.text = strings.TrimSuffix(v.text, `\n`)
	name, _, assigned := strings.Cut(v.text, "=")
	switch {
	case slices.ContainsFunc(reader, func(word value) bool { return word.text == "chpasswd" }):
		return ifRealSecret(v.after(":"))
	case answers.has(v.text):
		return nil
	case assigned && constantName(name):
		return pair(v)
	}
	return ifRealSecret(v)
}

// readsSecret reports whether the command takes a secret on its standard input.
func readsSecret(command []value) bool {
	var words []value
	for _, word := range command {
		// firebase functions:secrets:set
		for part := range strings.SplitSeq(word.unquoted().text, ":") {
			words = append(words, value{text: part})
		}
	}
	for _, pattern := range secretReaders() {
		t := tool{after: pattern}
		if _, ok := t.subcommand(words); ok {
			return true
		}
	}
	return false
}
