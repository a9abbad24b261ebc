//go:build unix

package local

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// look reports whether a process is running and, on Linux, when it started.
func look(pid int) (birth string, alive bool) {
	if stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat"); err == nil {
		// The fields are counted from after the name, which can hold anything.
		const state, started = 0, 19
		if fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:])); len(fields) > started {
			return fields[started], fields[state] != "Z"
		}
	}
	err := syscall.Kill(pid, 0)
	return "", err == nil || errors.Is(err, syscall.EPERM)
}
