package local

import (
	"strconv"

	"golang.org/x/sys/windows"
)

// look reports whether a process is running, and when it started.
func look(pid int) (birth string, alive bool) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return "", false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	const stillActive = 259
	var code uint32
	var created, unused windows.Filetime
	if windows.GetProcessTimes(process, &created, &unused, &unused, &unused) == nil {
		birth = strconv.FormatInt(created.Nanoseconds(), 10)
	}
	return birth, windows.GetExitCodeProcess(process, &code) == nil && code == stillActive
}
