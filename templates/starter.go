package templates

import "embed"

//go:embed starter
var starters embed.FS

// Starter returns a new memory file, or nil if that one starts empty. name is a
// key of the paths table in .daybook.toml, such as "current" or "decisions".
func Starter(name string) []byte {
	text, err := starters.ReadFile("starter/" + name + ".md")
	if err != nil {
		return nil
	}
	return text
}
