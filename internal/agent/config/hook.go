package config

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/jsonedit"
)

// hook is the handler of one event in an agent's settings.
type hook struct {
	agent dialect.Agent
	event dialect.Hook
	async bool
}

type handler struct {
	Type    string   `json:"type,omitempty"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
	Timeout float64  `json:"timeout,omitempty"`
	Async   bool     `json:"async,omitempty"`
	// ContextLimit lifts Codex's cap of 2,500 tokens, which a briefing can pass.
	ContextLimit int `json:"additionalContextLimit,omitempty"`
}

// group is an element of an event's list, for every agent but Cursor, whose
// lists hold handlers.
type group struct {
	Matcher string            `json:"matcher,omitempty"`
	Hooks   []json.RawMessage `json:"hooks"`
}

func hooksFor(agent dialect.Agent, blockingStop bool) []hook {
	var hooks []hook
	for _, event := range dialect.Hooks() {
		if agent.EventName(event) != "" {
			h := hook{agent: agent, event: event}
			h.async = h.canBeAsync() && !blockingStop || event == dialect.CatchUp
			hooks = append(hooks, h)
		}
	}
	return hooks
}

// canBeAsync reports whether the agent can run this hook without waiting for it.
func (h hook) canBeAsync() bool { return h.agent == dialect.Claude && h.event == dialect.Stop }

func (h hook) path() []string { return []string{"hooks", h.agent.EventName(h.event)} }

func (h hook) command() string {
	if h.agent == dialect.Claude {
		return "daybook hook " + string(h.event)
	}
	return "daybook hook " + string(h.event) + " --agent " + string(h.agent)
}

// element returns what goes in the event's list. A hook keeps its own deadline
// of a second, so the timeout only has to allow for a slow start.
func (h hook) element() json.RawMessage {
	run := handler{Type: "command", Command: h.command(), Timeout: 5, Async: h.async}
	switch {
	case h.agent == dialect.Cursor:
		run.Type = ""
		return encode(run)
	case h.event == dialect.CatchUp:
		run.Timeout = 30
	case h.agent == dialect.Gemini:
		run.Timeout *= 1000 // milliseconds
	case h.agent == dialect.Codex && h.event == dialect.SessionEnd:
		run.Timeout = 3 // the most that it allows
	case h.agent == dialect.Codex && h.event == dialect.SessionStart:
		run.ContextLimit = 8000
	}
	return encode(group{h.event.Matcher(), []json.RawMessage{encode(run)}})
}

// calls returns the handlers in a settings file that run this hook, however
// their owner spelled the command.
func (h hook) calls(settings []byte) ([]handler, error) {
	elements, err := jsonedit.Elements(settings, h.path())
	var found []handler
	for _, element := range elements {
		for _, raw := range append(decode[group](element).Hooks, element) {
			run := decode[handler](raw)
			line := strings.NewReplacer(`"`, "", "'", "", ".exe", "").Replace(run.Command + " " + strings.Join(run.Args, " "))
			if strings.Contains(line+" ", "daybook hook "+string(h.event)+" ") {
				found = append(found, run)
			}
		}
	}
	return found, err
}

func (h hook) installed(settings []byte) bool {
	found, _ := h.calls(settings)
	return len(found) > 0
}

// ours reports whether raw is a handler with the very command that add writes.
func (h hook) ours(raw json.RawMessage) bool { return decode[handler](raw).Command == h.command() }

func (h hook) add(_ *planner, f *file) error {
	found, err := h.calls(f.New)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return f.append(h.path(), h.element(), "hooks")
	}
	if !h.canBeAsync() || found[0].Async == h.async {
		return nil
	}
	// The hook is installed, but for another value of stop_recall.
	return h.editGroups(f, func(element []byte) ([]byte, error) {
		handlers := decode[group](element).Hooks
		old := handlers[slices.IndexFunc(handlers, h.ours)]
		changed, err := jsonedit.Set(old, []string{"async"}, encode(h.async))
		return bytes.Replace(element, old, changed, 1), err
	})
}

func (h hook) remove(p *planner, f *file) error {
	err := f.drop(h.path(), "hooks", func(element json.RawMessage) bool {
		handlers := decode[group](element).Hooks
		return h.ours(element) || len(handlers) == 1 && h.ours(handlers[0])
	})
	if err != nil {
		return err
	}
	// A handler that is still there shares its group with the user's own, so
	// remove it from the group.
	err = h.editGroups(f, func(element []byte) ([]byte, error) {
		rest, _, err := jsonedit.Remove(element, []string{"hooks"}, h.ours)
		return rest, err
	})
	if h.installed(f.New) {
		p.note("Kept a hook in " + f.Path + " that calls daybook in your own way.")
	}
	return err
}

// editGroups rewrites the groups that hold this hook.
func (h hook) editGroups(f *file, edit func(element []byte) ([]byte, error)) error {
	elements, err := jsonedit.Elements(f.New, h.path())
	for _, element := range elements {
		if !slices.ContainsFunc(decode[group](element).Hooks, h.ours) {
			continue
		}
		changed, err := edit(element)
		if err != nil {
			return err
		}
		f.set(bytes.Replace(f.New, element, changed, 1), "hooks")
	}
	return err
}

// cursorVersion is the key without which Cursor ignores hooks.json.
type cursorVersion struct{}

func (cursorVersion) add(_ *planner, f *file) error {
	path := []string{"version"}
	value, err := jsonedit.Get(f.New, path)
	if err != nil {
		return err
	}
	if value == nil {
		return f.put(path, encode(1), "hooks")
	}
	f.noteAsUsers("version")
	return nil
}

// remove runs after daybook's hooks have been removed. It keeps the key if the
// file has anything else in it.
func (cursorVersion) remove(_ *planner, f *file) error {
	rest, err := jsonedit.Delete(f.New, []string{"version"})
	if err == nil && jsonedit.Empty(rest) && !slices.Contains(f.Had, "version") {
		f.set(rest, "hooks")
	}
	return err
}
