package hook

import (
	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/local"
)

// replyResults is how many results a reply can bring up.
const replyResults = 2

func (c *call) stop() {
	n := &note{given: c.readOwn().Given}
	if accepts := c.event.Accepts(); c.blocks() && accepts.Block || c.s.Settings.StopRecall == "next" && accepts.Context {
		c.recall(n, scanned(c.event.LastReply), replyResults)
	}
	c.record(func(r *local.Session) {
		if give(r, n.keys...); c.event.LastReply != "" { // the transcript can lag behind
			r.LastReply = excerpt(c.event.LastReply, maxLastReply)
		}
	})
}

// blocks reports whether what this hook recalls is to force another turn.
func (c *call) blocks() bool {
	return c.event.Hook == dialect.Stop && c.s.Settings.StopRecall == "block"
}

// answerWith turns a note into the reply that suits the hook.
func (c *call) answerWith(n *note) dialect.Reply {
	r := n.reply()
	if c.blocks() && r.Context != "" {
		r.Block, r.Context = r.Context+"If one of these bears on your last reply, correct it. Otherwise stop.", ""
	}
	return r
}
