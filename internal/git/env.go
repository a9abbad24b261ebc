package git

import (
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// ErrNoGit means that the PATH of the given environment has no git.
var ErrNoGit = errors.New("git is not installed, or not on PATH")

// cleanEnv drops what would send git to another repository or index, or change
// the meaning of a path.
func cleanEnv(env []string) []string {
	clean := make([]string, 0, len(env)+1)
	for _, pair := range env {
		switch name, _, _ := strings.Cut(pair, "="); name {
		case "GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE",
			"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
			"GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_INTERNAL_SUPER_PREFIX",
			"GIT_CONFIG", "GIT_REFLOG_ACTION",
			"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS":
		default:
			clean = append(clean, pair)
		}
	}
	// Some failures can only be told apart by their words. LC_ALL would do too,
	// but it would change the encoding under the user's hooks.
	return append(clean, "LANGUAGE=en")
}

// getenv returns the last value of name, which is the one a process would see.
func getenv(env []string, name string) string {
	for _, pair := range slices.Backward(env) {
		key, value, _ := strings.Cut(pair, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// findGit searches env's PATH. It skips relative entries, which would let a
// cloned repository supply the program.
func findGit(env []string) (string, error) {
	name := "git"
	if runtime.GOOS == "windows" {
		name = "git.exe"
	}
	for _, dir := range filepath.SplitList(getenv(env, "PATH")) {
		if path := filepath.Join(dir, name); filepath.IsAbs(dir) && isExecutable(path) {
			return path, nil
		}
	}
	return "", ErrNoGit
}
