package deliver

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace"
)

// IgnoredButTracked returns the memory files that git's rules ignore and that HEAD
// holds all the same. daybook no longer commits them, but git add -A does.
func IgnoredButTracked(ctx context.Context, ws *workspace.Workspace) []string {
	committed, err := ws.Committed(ctx)
	if err != nil {
		return nil
	}
	tracked := slices.DeleteFunc(ws.StateFiles(), func(file string) bool {
		content, _ := committed.Read(file) // one that cannot be read is not named
		return content == nil
	})
	logs := ws.StoredIn(committed).Logs()
	tracked = append(tracked, logs[max(0, len(logs)-1):]...) // the latest stands for the folder
	ignored, _ := ws.Repo.Ignored(ctx, tracked...)           // then none is named
	for i, file := range ignored {
		if ws.IsLog(file) {
			ignored[i] = ws.Path(store.Sessions)
		}
	}
	return ignored
}

// UntrackAdvice says how to have git forget files, which stay on disk.
func UntrackAdvice(files []string) string {
	words := make([]string, len(files))
	for i, file := range files {
		words[i] = file
		if strings.ContainsFunc(file, needsQuotes) {
			words[i] = "'" + strings.ReplaceAll(file, "'", `'\''`) + "'"
		}
	}
	return "run `git rm -r --cached --ignore-unmatch " + strings.Join(words, " ") + "` at the top of the repository, and commit that"
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-", r)
}
