//go:build !unix

package launch

// become runs the program to its end, since a process cannot be replaced here.
func (p program) become(args []string, con Console) error { return p.run(args, con) }
