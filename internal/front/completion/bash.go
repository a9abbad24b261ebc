package completion

import "strings"

// bashHead finds the command, and whether it has an argument yet. bash splits
// --flag=value into three words. The script needs neither bash 4 nor the
// bash-completion package.
const bashHead = `# bash completion for daybook
_daybook() {
  local current=${COMP_WORDS[COMP_CWORD]} command= flag= arguments=0 words= flags= word i
  COMPREPLY=()
  for ((i = 1; i < COMP_CWORD; i++)); do
    word=${COMP_WORDS[i]}
    if [[ -n $flag ]]; then
      [[ $word == = ]] || flag=
      continue
    fi
    case $word in
      --) return ;;
      %s) flag=$word ;;
      -*) ;;
      *) if [[ -z $command ]]; then command=$word; else arguments=1; fi ;;
    esac
  done
  [[ $current == = ]] && current=
  case $command:$flag in`

const bashTail = `  esac
  if [[ -z $flag && $current == -* ]]; then
    words=$flags
  elif [[ -z $flag && $arguments == 1 ]]; then
    return
  fi
  [[ $words == -[df] ]] && compopt -o filenames 2>/dev/null
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    if [[ $words == -[df] ]]; then compgen "$words" -- "$current"; else compgen -W "$words" -- "$current"; fi
  )
}
complete -F _daybook daybook
`

func (w *writer) bash(p Program) {
	w.line(bashHead, strings.Join(p.valueFlags(), "|"))
	for _, c := range p.all() {
		var names []string
		for _, f := range c.Flags {
			names = append(names, f.Name)
			switch {
			case f.Value == Dir:
				w.line("    %s:%s) words=-d ;;", c.Name, f.Name)
			case f.Value == File:
				w.line("    %s:%s) words=-f ;;", c.Name, f.Name)
			case len(f.Choices) > 0:
				w.line("    %s:%s) words='%s' ;;", c.Name, f.Name, strings.Join(f.Choices, " "))
			}
		}
		w.line("    %s:) words='%s' flags='%s' ;;", c.Name, strings.Join(c.Words, " "), strings.Join(names, " "))
	}
	w.WriteString(bashTail)
}
