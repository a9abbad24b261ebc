package setup

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/agent/config"
	"github.com/daybook/daybook/internal/store"
)

// surveyed returns a store's Places, with the AGENTS.md files of its sub-folders.
func surveyed(ctx context.Context, s *store.Store) config.Places {
	at := Places(s)
	if s.Repo != nil {
		var err error
		if at.AgentsFiles, err = s.Repo.FilesNamed(ctx, config.AgentsFile); err == nil {
			return at
		}
	}
	at.AgentsFiles = nearAgentsFiles(s.Root)
	return at
}

// nearAgentsFiles searches without git. It keeps to the top few levels, since a
// folder that is no repository may be a whole home.
func nearAgentsFiles(root string) []string {
	var found []string
	for _, folders := range []string{"*/", "*/*/", "*/*/*/"} {
		some, _ := fs.Glob(os.DirFS(root), folders+config.AgentsFile) // only a bad pattern fails
		found = append(found, some...)
	}
	return slices.DeleteFunc(found, func(path string) bool {
		return strings.HasPrefix(path, ".") || strings.Contains(path, "node_modules/")
	})
}

// together returns the files that daybook's block enters or leaves, from the root.
func together(s *store.Store, plan config.Plan) []string {
	var files []string
	for _, path := range plan.Together {
		if rel := s.Relative(path); rel != "" {
			files = append(files, rel)
		}
	}
	return files
}

// sayUncommitted tells the user what the team still lacks of a move of the block.
func (r *Result) sayUncommitted(ctx context.Context, s *store.Store, plan config.Plan) {
	if s.Repo == nil || r.DryRun {
		return
	}
	changed, err := s.Repo.StatusOf(ctx, together(s, plan)...)
	var left []string
	if err != nil {
		left = together(s, plan)
	}
	for _, f := range changed {
		switch {
		case f.Ignored:
			r.Notes = append(r.Notes, "git ignores "+f.Path+", so only this checkout has it; to share it, run git add -f "+f.Path+" and commit")
		case f.Deleted:
			left = append(left, "the removal of "+f.Path)
		default:
			left = append(left, f.Path)
		}
	}
	if len(left) > 0 {
		r.Notes = append(r.Notes, "left to you to commit: "+strings.Join(left, " and "))
	}
}
