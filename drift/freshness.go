package drift

import (
	"time"

	"github.com/daybook/daybook/internal/text/dates"
)

// File is a memory file whose age matters.
type File struct {
	Path     string
	Modified time.Time
	// Stamp is the ISO day of its Last Updated line, if it has one.
	Stamp string
	// Limit is the age in days past which it is stale. A negative one means never.
	Limit int
}

// Age is how long a file has gone without a change.
type Age struct {
	File string `json:"file"`
	// Days counts local days. It is 0 if Unknown.
	Days    int  `json:"days"`
	Stale   bool `json:"stale"`
	Unknown bool `json:"unknown,omitempty"`
}

// Freshness returns the age of each file: since its last commit, or since it
// was modified if that is not committed or h is nil. Where history is cut off
// it goes by the stamp.
func Freshness(h History, now time.Time, files []File) ([]Age, error) {
	var committed map[string]time.Time
	if h != nil && len(files) > 0 {
		paths := make([]string, len(files))
		for i, f := range files {
			paths[i] = f.Path
		}
		var err error
		committed, err = h.LastChanges(paths)
		if err != nil {
			return nil, err
		}
	}
	ages := make([]Age, len(files))
	for i, f := range files {
		day := dates.Day(f.Modified, now)
		if at, ok := committed[f.Path]; ok && at.IsZero() {
			day = f.Stamp
		} else if ok {
			day = dates.Day(at, now)
		}
		days := max(0, dates.Between(day, dates.Day(now, now)))
		ages[i] = Age{File: f.Path, Days: days, Stale: f.Limit >= 0 && days > f.Limit, Unknown: day == ""}
	}
	return ages, nil
}
