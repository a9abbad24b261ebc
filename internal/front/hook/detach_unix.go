//go:build unix

package hook

import "syscall"

// detached gives a process a session of its own, so that it has no terminal to
// prompt on and is not ended with the agent.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
