package templates

import (
	"embed"
	"strings"
	"text/template"
)

// The lines that enclose Instructions in a file such as CLAUDE.md or AGENTS.md.
const (
	BlockBegin = "<!-- daybook:begin -->"
	BlockEnd   = "<!-- daybook:end -->"
)

//go:embed skills/*.md
var skillFiles embed.FS

// Skill is one Agent Skill. Text belongs in a file Name/SKILL.md.
type Skill struct {
	Name string
	Text string
}

// Skills returns start, update, end and today for Claude Code, which runs a
// skill's first command as it loads the skill.
func Skills() []Skill { return renderSkills(true) }

// PortableSkills returns the same skills for any other agent.
func PortableSkills() []Skill { return renderSkills(false) }

// Instructions returns the block for CLAUDE.md or AGENTS.md, from BlockBegin to
// BlockEnd, without a final newline.
func Instructions() string {
	return BlockBegin + "\n" + renderSkill(parseSkills(), "block.md", skillView{}) + "\n" + BlockEnd
}

// skillView is what a template is rendered for.
type skillView struct {
	Name   string
	Claude bool
	Whole  bool // as a section of the one skill that teaches everything
}

// Names lists the skills in the order of a session.
func (skillView) Names() []string { return []string{"start", "update", "end", "today"} }

func renderSkills(claude bool) []Skill {
	var skills []Skill
	set := parseSkills()
	for _, name := range (skillView{}).Names() {
		skills = append(skills, Skill{name, renderSkill(set, "frame.md", skillView{Name: name, Claude: claude}) + "\n"})
	}
	return skills
}

func parseSkills() *template.Template {
	set := template.New("")
	set.Funcs(template.FuncMap{
		"about": func(name string) string { return renderSkill(set, name+" about", skillView{}) },
		"steps": func(name string, view skillView) string { return renderSkill(set, name+".md", view) },
	})
	return template.Must(set.ParseFS(skillFiles, "skills/*.md"))
}

// renderSkill panics on a fault in the embedded templates, which tests rule out.
func renderSkill(set *template.Template, name string, view skillView) string {
	var out strings.Builder
	if err := set.ExecuteTemplate(&out, name, view); err != nil {
		panic(err)
	}
	// A Windows checkout may have embedded CRLF.
	return strings.TrimSpace(strings.ReplaceAll(out.String(), "\r\n", "\n"))
}
