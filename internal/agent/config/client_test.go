package config

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestClientValidatesPlugin needs DAYBOOK_TEST_CLAUDE, the path of a Claude Code
// that was installed for testing. One found on PATH is never used.
func TestClientValidatesPlugin(t *testing.T) {
	client := os.Getenv("DAYBOOK_TEST_CLAUDE")
	if !filepath.IsAbs(client) {
		t.Skip("DAYBOOK_TEST_CLAUDE is not set")
	}
	w := newWorld(t, nil)
	w.apply(Plugin(w.Root, "(devel)"))
	for _, dir := range []string{w.Root, filepath.Join(w.Root, "plugin")} {
		cmd := exec.CommandContext(t.Context(), client, "plugin", "validate", dir, "--strict")
		cmd.Dir = w.Home
		cmd.Env = []string{
			"HOME=" + w.Home, "CLAUDE_CONFIG_DIR=" + filepath.Join(w.Home, "config"), "TMPDIR=" + t.TempDir(), "PATH=/usr/bin:/bin",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1", "DISABLE_AUTOUPDATER=1",
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", dir, err, out)
		}
	}
}
