package transcript

import (
	"io"
	"os"
	"time"

	"github.com/tidwall/gjson"
)

// Limit is a rate limit that a session stopped on.
type Limit struct {
	Session string
	// Resets is zero if the client did not record it.
	Resets time.Time
}

// Limit returns the rate limit that was the session's last reply, or nil.
func (f File) Limit() *Limit {
	src, err := os.Open(f.Path)
	if err != nil {
		return nil
	}
	defer func() { _ = src.Close() }()
	_, _ = src.Seek(-maxRow, io.SeekEnd) // a shorter file is read from its start
	var limit *Limit
	for rows := newLines(src); ; {
		line, _, err := rows.next()
		if err != nil {
			return limit
		}
		if isMainReply(line) {
			limit = f.limitIn(line)
		}
	}
}

// isMainReply reports whether a line is a whole row from the assistant, and not from a subagent.
func isMainReply(line []byte) bool {
	return rowTypeOf(line) == assistantRow && gjson.ValidBytes(line) && !gjson.GetBytes(line, "isSidechain").Bool()
}

// limitIn returns the rate limit that a reply reports, or nil.
func (f File) limitIn(reply []byte) *Limit {
	if gjson.GetBytes(reply, "error").Str != "rate_limit" {
		return nil
	}
	limit := &Limit{Session: f.Session}
	if at := gjson.GetBytes(reply, "quotaLimits.resetsAt").Int(); at > 0 {
		limit.Resets = time.Unix(at, 0)
	}
	return limit
}
