// Package projects looks across all the projects that this machine knows. It
// changes none of their memory, and fetches nothing.
package projects

import (
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace/catalog"
)

// Each calls read for every project, a few at a time, and returns the results in order.
func Each[T any](known []catalog.Project, read func(catalog.Project) T) []T {
	results, turns := make([]T, len(known)), make(chan struct{}, 4)
	var all fault.Group
	for i, p := range known {
		turns <- struct{}{}
		all.Go(func() {
			results[i] = read(p)
			p.Workspace.Close()
			<-turns
		})
	}
	all.Wait()
	return results
}
