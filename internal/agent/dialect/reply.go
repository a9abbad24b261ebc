package dialect

import (
	"encoding/json"
	"strings"
	"unicode/utf16"
)

// maxContext is Claude Code's cap on a hook's text, in UTF-16 units. Of a longer
// text it gives the model only the first 2,000.
const maxContext = 10_000

// Reply is what a hook has to say.
type Reply struct {
	// Context is for the model. After Stop it arrives with the next prompt.
	Context string
	// Message is one line for the user.
	Message string
	// Block makes the agent take another turn after Stop, with this as the
	// reason. Claude Code heeds it only from a hook that is not async.
	Block string
	// Instructions are for the summariser, on PreCompact.
	Instructions string
}

// Channels says which parts of a Reply get through.
type Channels struct {
	Context, Message, Block, Instructions bool
}

// Accepts returns what the agent takes in reply to this event. Text that it
// would not take should not be recorded as shown.
func (e Event) Accepts() Channels {
	cursor, claude := e.Agent == Cursor, e.Agent == Claude
	switch e.Hook {
	case SessionStart:
		return Channels{Context: true, Message: !cursor}
	case CatchUp, SubagentStart:
		return Channels{Context: claude}
	case PreToolUse, ToolFailure:
		return Channels{Context: claude, Message: claude && e.Subagent == ""}
	case PromptSubmit:
		return Channels{Context: !cursor, Message: !cursor}
	case Stop:
		canBlock := !cursor || e.name == "stop" // of Cursor's events, only this one takes a follow-up
		return Channels{Context: claude && !e.Continued, Message: !cursor, Block: canBlock && !e.Continued}
	case PreCompact:
		return Channels{Instructions: claude}
	}
	// SessionEnd has no reader. PostCompact stays silent, since after a manual
	// compaction the model would see whatever it prints.
	return Channels{}
}

// output is the union of what the agents accept on standard output.
type output struct {
	Message  string              `json:"systemMessage,omitempty"`
	Decision string              `json:"decision,omitempty"`
	Reason   string              `json:"reason,omitempty"`
	Specific *hookSpecificOutput `json:"hookSpecificOutput,omitempty"`

	CursorContext  string `json:"additional_context,omitempty"`
	CursorFollowUp string `json:"followup_message,omitempty"`
}

type hookSpecificOutput struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

// Encode returns the hook's standard output: the parts of r that the agent
// accepts, or nothing. The hook must exit 0 either way.
func (e Event) Encode(r Reply) []byte {
	accepts := e.Accepts()
	if accepts.Instructions && r.Instructions != "" {
		return []byte(clip(r.Instructions)) // plain text, since JSON is refused here
	}
	var out output
	if accepts.Message {
		out.Message = clip(r.Message)
	}
	if accepts.Context && r.Context != "" {
		if e.Agent == Cursor {
			out.CursorContext = clip(r.Context)
		} else {
			out.Specific = &hookSpecificOutput{Event: e.Agent.EventName(e.Hook), Context: clip(r.Context)}
		}
	}
	if accepts.Block && r.Block != "" {
		switch e.Agent {
		case Cursor:
			out.CursorFollowUp = clip(r.Block)
		case Gemini:
			out.Decision, out.Reason = "deny", clip(r.Block)
		default:
			out.Decision, out.Reason = "block", clip(r.Block)
		}
	}
	if out == (output{}) {
		return nil
	}
	data, _ := json.Marshal(out) // strings cannot fail
	return append(data, '\n')
}

// clip cuts text to maxContext, at a line's end if it has one.
func clip(text string) string {
	units := 0
	for at, r := range text {
		units += utf16.RuneLen(r)
		if units > maxContext {
			if end := strings.LastIndexByte(text[:at], '\n'); end > 0 {
				at = end
			}
			return text[:at]
		}
	}
	return text
}

// Fits reports whether a text for the model gets through whole.
func Fits(text string) bool { return clip(text) == text }
