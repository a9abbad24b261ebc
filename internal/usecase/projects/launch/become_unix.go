//go:build unix

package launch

import (
	"fmt"
	"os"
	"syscall"
)

// become replaces this process by the program, so that signals, job control and
// the exit code are the program's own. It returns only if that fails.
func (p program) become(args []string, _ Console) error {
	err := os.Chdir(p.dir)
	if err == nil {
		err = syscall.Exec(p.path, append([]string{p.name}, args...), p.vars)
	}
	return fmt.Errorf("cannot start %s: %w", p.name, err)
}
