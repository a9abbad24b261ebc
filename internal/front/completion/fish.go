package completion

import "strings"

// fishHead defines the conditions: which command is on the line, if any, and
// whether its first argument comes next.
const fishHead = `# fish completion for daybook
function __daybook_words
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word %s
            set skip 1
        else if not string match -q -- '-*' $word
            printf '%%s\n' $word
        end
    end
end
function __daybook_in
    set -l words (__daybook_words)
    test "$words[1]" = "$argv[1]"
end
function __daybook_after
    set -l words (__daybook_words)
    test "$words" = "$argv[1]"
end
complete -c daybook -f`

func (w *writer) fish(p Program) {
	w.line(fishHead, strings.Join(p.valueFlags(), " "))
	w.fishFlags("", p.Flags)
	for _, c := range p.Commands {
		w.line("complete -c daybook -n __daybook_in -a %s -d %s", c.Name, fishQuote(c.Summary))
		if len(c.Words) > 0 {
			w.line("complete -c daybook -n '__daybook_after %s' -a '%s'", c.Name, strings.Join(c.Words, " "))
		}
		w.fishFlags(c.Name, c.Flags)
	}
}

func (w *writer) fishFlags(command string, flags []Flag) {
	for _, f := range flags {
		spec := "-s " + f.Name[1:]
		if long, ok := strings.CutPrefix(f.Name, "--"); ok {
			spec = "-l " + long
		}
		switch {
		case f.Value == Dir:
			spec += " -x -a '(__fish_complete_directories)'"
		case f.Value == File:
			spec += " -r -F"
		case f.Value != "":
			spec += " -x -a '" + strings.Join(f.Choices, " ") + "'"
		}
		w.line("complete -c daybook -n '%s' %s -d %s", strings.TrimSpace("__daybook_in "+command), spec, fishQuote(f.Usage))
	}
}

func fishQuote(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(text) + "'"
}
