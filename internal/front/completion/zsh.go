package completion

import "strings"

// zshTail lets the script work both from $fpath and when it is sourced.
const zshTail = `  esac
}
if [[ $funcstack[1] == _daybook ]]; then _daybook "$@"; else compdef _daybook daybook; fi
`

func (w *writer) zsh(p Program) {
	w.line("#compdef daybook\n_daybook() {\n  local curcontext=$curcontext state state_descr line\n  local -A opt_args\n  local -a known=(")
	for _, c := range p.Commands {
		w.line("    %s", zshQuote(c.Name+":"+c.Summary))
	}
	w.line("  )\n  _arguments -C \\")
	w.zshFlags(p.Flags, "    ")
	w.line("    '(-): :->command' '(-)*:: :->rest'")
	w.line("  [[ $state == command ]] && { _describe command known; return }\n  [[ $state == rest ]] || return 0\n  case $words[1] in")
	for _, c := range p.Commands {
		w.line("    %s) _arguments -S \\", c.Name)
		w.zshFlags(c.Flags, "      ")
		if len(c.Words) > 0 {
			w.line("      '1: :(%s)' \\", strings.Join(c.Words, " "))
		}
		w.line("      '*: :()' ;;")
	}
	w.WriteString(zshTail)
}

func (w *writer) zshFlags(flags []Flag, indent string) {
	for _, f := range flags {
		spec, usage := f.Name, "["+strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(f.Usage)+"]"
		action := " "
		switch {
		case f.Value == Dir:
			action = "_files -/"
		case f.Value == File:
			action = "_files"
		case len(f.Choices) > 0:
			action = "(" + strings.Join(f.Choices, " ") + ")"
		}
		if f.Value == "" {
			spec += usage
		} else {
			spec = "*" + spec + "=" + usage + ":" + string(f.Value) + ":" + action
		}
		w.line(`%s%s \`, indent, zshQuote(spec))
	}
}

func zshQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
