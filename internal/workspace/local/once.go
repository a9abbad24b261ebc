package local

import (
	"os"

	"github.com/daybook/daybook/internal/store"
)

// FirstTime reports whether this is the first time that it is asked about a topic.
// It is for advice that should be given once.
func FirstTime(shared store.Folder, topic string) bool {
	said := shared.Sub("said")
	if _, err := os.Stat(said.File(topic)); err == nil {
		return false
	}
	return said.Write(topic, nil) == nil
}
