package sessionlog

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
)

// The sections of a handoff that have an effect.
const (
	Summary     = "Summary"
	Topics      = "Topics"
	Decisions   = "Decisions"
	OpenThreads = "Open Threads"
	Priorities  = "Priorities"
	Completed   = "Completed"
	Blockers    = "Blockers"
	Unblocked   = "Unblocked"
	Notes       = "Notes"
	Rules       = "Rules"
	Skip        = "Skip"
	Assumptions = "Assumptions"
	NextActions = "Next Actions"
	NextSession = "Next Session"
)

// Archived is the section that takes what is trimmed from Recently Completed. It is only logged.
const Archived = "Archived"

// Handoff is what a session has to say, section by section.
type Handoff struct {
	Sections []Section
}

// Section is one part of a handoff.
type Section struct {
	// Name is one of the constants above or, if Unknown, the heading as written.
	Name    string
	Unknown bool
	// Entries holds the section's bullets, rows and paragraphs.
	Entries []Entry
	// Markdown holds what is logged as it was written: all of a section that
	// changes no state file, and what is not an entry in one that does.
	Markdown string
}

// kind returns the kind of the section's entries, which is entry.Session for plain lines.
func (s Section) kind() entry.Kind {
	if s.Unknown || KindOf(s.Name) == "" {
		return entry.Session
	}
	return KindOf(s.Name)
}

// KindOf returns the kind of entry that the section of that name adds or closes, or "".
func KindOf(section string) entry.Kind {
	switch section {
	case Decisions:
		return entry.Decision
	case OpenThreads, Completed, Archived:
		return entry.Thread
	case Priorities:
		return entry.Priority
	case Blockers, Unblocked:
		return entry.Blocker
	case Notes, Rules:
		return entry.Note
	case Skip:
		return entry.Skip
	case Assumptions:
		return entry.Assumption
	}
	return ""
}

// Finishes reports whether the section of that name lists work that is over.
func Finishes(section string) bool {
	return section == Completed || section == Unblocked || section == Archived
}

// Add adds a section, or adds to the one of that name. An empty one is dropped.
func (h *Handoff) Add(s Section) {
	if s.empty() {
		return
	}
	i := slices.IndexFunc(h.Sections, func(have Section) bool { return have.Name == s.Name })
	if i < 0 {
		h.Sections = append(h.Sections, s)
		return
	}
	have := &h.Sections[i]
	have.Entries = append(have.Entries, s.Entries...)
	have.Markdown = strings.Trim(have.Markdown+"\n\n"+s.Markdown, "\n")
}

func (s Section) empty() bool { return len(s.Entries) == 0 && s.Markdown == "" }

// joined is Add for many sections at once, in linear time.
func joined(sections []Section) Handoff {
	var h Handoff
	var texts [][]string
	index := map[string]int{}
	for _, s := range slices.DeleteFunc(sections, Section.empty) {
		i, ok := index[s.Name]
		if !ok {
			i, index[s.Name] = len(texts), len(texts)
			h.Sections, texts = append(h.Sections, Section{Name: s.Name, Unknown: s.Unknown}), append(texts, nil)
		}
		h.Sections[i].Entries = append(h.Sections[i].Entries, s.Entries...)
		if s.Markdown != "" {
			texts[i] = append(texts[i], s.Markdown)
		}
	}
	for i, text := range texts {
		h.Sections[i].Markdown = strings.Join(text, "\n\n")
	}
	return h
}

// Section returns the section of that name, which is empty if there is none.
func (h Handoff) Section(name string) Section {
	if i := slices.IndexFunc(h.Sections, func(s Section) bool { return s.Name == name }); i >= 0 {
		return h.Sections[i]
	}
	return Section{Name: name}
}

// Summary returns the Summary section as one line. Without one it is the first
// topic, or else the first entry of any section.
func (h Handoff) Summary() string {
	var texts []string
	for _, e := range h.Section(Summary).Entries {
		texts = append(texts, e.Text)
	}
	if len(texts) > 0 {
		return strings.Join(texts, " ")
	}
	for _, s := range append([]Section{h.Section(Topics)}, h.Sections...) {
		if len(s.Entries) > 0 {
			return s.Entries[0].Text
		}
	}
	return ""
}

// Markdown returns the handoff as it is logged. Nothing in it can end or forge
// the block that it is put in.
func (h Handoff) Markdown() string {
	var lines []string
	for _, s := range h.Sections {
		lines = append(lines, "", "### "+markdown.Escape(s.Name), "")
		if s.Markdown != "" {
			lines = append(lines, markdown.Inert(strings.Split(s.Markdown, "\n"), 4)...)
			if s.kind() == entry.Session || len(s.Entries) == 0 {
				continue
			}
			lines = append(lines, "")
		}
		for _, e := range s.Entries {
			lines = append(lines, markdown.Bullets("- ", Options{}).Render(e)...)
		}
	}
	return strings.TrimPrefix(strings.Join(lines, "\n"), "\n")
}
