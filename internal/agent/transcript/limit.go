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
		if gjson.GetBytes(line, "type").Str != "assistant" || !gjson.ValidBytes(line) || gjson.GetBytes(line, "isSidechain").Bool() {
			continue
		}
		if limit = nil; gjson.GetBytes(line, "error").Str == "rate_limit" {
			limit = &Limit{Session: f.Session}
			if at := gjson.GetBytes(line, "quotaLimits.resetsAt").Int(); at > 0 {
				limit.Resets = time.Unix(at, 0)
			}
		}
	}
}
