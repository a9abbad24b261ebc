package store

import (
	"os"
	"strconv"
	"strings"
)

// parentOf returns the id of a process's parent, or 0.
func parentOf(pid int) int {
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status") // one that has ended has none
	_, rest, _ := strings.Cut(string(status), "\nPPid:")
	value, _, _ := strings.Cut(rest, "\n")
	parent, _ := strconv.Atoi(strings.TrimSpace(value))
	return parent
}
