package hook

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps a process off the agent's console, so that it is not ended with it.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
