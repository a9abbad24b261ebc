//go:build unix

package git_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/testkit/gittest"
)

func TestTimeoutEndsAllThatFetchStarted(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	// The stand-in for ssh ignores SIGTERM, and holds a pipe open for as long as it or its child lives.
	pipe := r.Path("../pipe")
	equal(t, "mkfifo", syscall.Mkfifo(pipe, 0o600), nil)
	ssh := r.Script("../ssh", "trap '' TERM; exec 3>../pipe; sleep 600 & wait")
	r.Git("remote", "add", "origin", "ssh://127.0.0.1/r.git")
	repo := open(r.With("GIT_SSH=" + ssh))
	closed := make(chan []byte)
	go func() { closed <- must(io.ReadAll(must(os.Open(pipe)))) }()
	if err := repo.Fetch(t.Context(), must(repo.PushRemote(t.Context(), "main")), 2*time.Second); !errors.Is(err, git.ErrTimeout) {
		t.Errorf("got %v", err)
	}
	select {
	case <-closed:
	case <-time.After(30 * time.Second):
		t.Error("a child of the fetch is still running")
	}
}

func TestFetchNeverPrompts(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	r := gittest.New(t)
	askpass := r.Script("../askpass", "touch asked")
	r.Git("remote", "add", "origin", server.URL)
	r.Git("config", "core.askPass", askpass)
	repo := open(r.With("GIT_ASKPASS="+askpass, "SSH_ASKPASS="+askpass, "GIT_TERMINAL_PROMPT=1"))
	err := repo.Fetch(t.Context(), must(repo.PushRemote(t.Context(), "main")), time.Minute)
	if _, failed := errors.AsType[*git.Error](err); !failed {
		t.Errorf("got %v", err)
	}
	_, err = os.Stat(r.Path("asked"))
	equal(t, "askpass did not run", os.IsNotExist(err), true)
}
