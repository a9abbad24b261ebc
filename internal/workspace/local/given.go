package local

import "slices"

// These keep the record of a very long session small. The oldest keys and subagents go.
const (
	maxGiven     = 600
	maxSubagents = 24
)

// Subagent is what the hooks have put in one subagent's context.
type Subagent struct {
	ID    string   `json:"id"`
	Given []string `json:"given"`
}

// GivenTo returns the keys of what a subagent has, or with "" the session itself.
func (r Session) GivenTo(subagent string) []string {
	if subagent == "" {
		return r.Given
	}
	for _, s := range r.Subagents {
		if s.ID == subagent {
			return s.Given
		}
	}
	return nil
}

// Give records that things are in the context of a subagent, or with "" of the session itself.
func (r *Session) Give(subagent string, keys ...string) {
	given := r.GivenTo(subagent)
	for _, key := range keys {
		if !slices.Contains(given, key) {
			given = append(given, key)
		}
	}
	given = given[max(0, len(given)-maxGiven):]
	if subagent == "" {
		r.Given = given
		return
	}
	r.Subagents = append(slices.DeleteFunc(r.Subagents, func(s Subagent) bool { return s.ID == subagent }), Subagent{subagent, given})
	r.Subagents = r.Subagents[max(0, len(r.Subagents)-maxSubagents):]
}
