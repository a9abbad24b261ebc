package launch

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/daybook/daybook/internal/agent/transcript"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
)

// The waits double from firstWait to longestWait. maxResumes of them span six
// hours, which outlasts a five-hour limit.
const (
	firstWait   = 5 * time.Second
	longestWait = 30 * time.Minute
	maxResumes  = 20
	// maxWaiting bounds all the waits together.
	maxWaiting = 7 * time.Hour
)

// carryOn is the prompt of a resumed session that has no other.
const carryOn = "Continue where the rate limit stopped you."

// retrying runs the client, and resumes it each time that it stops on a rate limit.
type retrying struct {
	client program
	store  *store.Store
	con    Console
	sleep  func(context.Context, time.Duration) error
}

func (r retrying) run(ctx context.Context, given []string) error {
	args, backOff, waited := given, firstWait, time.Duration(0)
	for resumes := 0; ; resumes++ {
		stop, err := r.once(args)
		if stop == nil || ctx.Err() != nil {
			return err
		}
		wait := backOff
		if !stop.Resets.IsZero() {
			wait = max(wait, time.Until(stop.Resets)+firstWait)
		}
		if resumes == maxResumes {
			return fault.New("resume later with daybook open -- --continue", "still rate-limited after %d tries", resumes+1)
		}
		waited += wait
		if waited > maxWaiting {
			return fault.New("resume then with daybook open -- --continue", "the rate limit holds until %s at least", r.clock(wait, "Mon 2 Jan 15:04"))
		}
		r.con.say("daybook: rate limit; resuming in %s, at %s (%d of %d; Ctrl-C stops)", wait.Round(time.Second), r.clock(wait, "15:04"), resumes+1, maxResumes)
		if err := r.sleep(ctx, wait); err != nil {
			return err
		}
		args, backOff = resuming(given, stop.Session), min(2*backOff, longestWait)
		if !r.con.InTerminal { // a piped prompt has been used up
			r.con.In = strings.NewReader(carryOn + "\n")
		}
	}
}

func (r retrying) clock(after time.Duration, layout string) string {
	return time.Now().Add(after).In(r.store.Now.Location()).Format(layout)
}

// once runs the client, and returns the limit that stopped it, or nil. The
// transcript tells. Without one, the last words of a client that failed do.
func (r retrying) once(args []string) (*transcript.Limit, error) {
	before, _ := transcript.Of(r.store).Files() // then every transcript counts as new
	con, said := r.con, &tail{}
	con.Err = io.MultiWriter(con.Err, said)
	if !con.OutTerminal {
		con.Out = io.MultiWriter(con.Out, said)
	}
	err := r.client.run(args, con)
	after, _ := transcript.Of(r.store).Files()
	written := slices.DeleteFunc(after, func(f transcript.File) bool {
		return slices.ContainsFunc(before, func(old transcript.File) bool {
			// Another session's can change meanwhile, so an old one counts only if it may be ours.
			return old.Path == f.Path && (old.Modified.Equal(f.Modified) || !slices.ContainsFunc(args, isResume))
		})
	})
	if named := slices.IndexFunc(written, func(f transcript.File) bool { return slices.Contains(args, f.Session) }); named >= 0 {
		written = written[named:]
	}
	if len(written) > 0 {
		return written[0].Limit(), err
	}
	if err != nil && said.namesLimit() {
		return &transcript.Limit{}, err
	}
	return nil, err
}

func isResume(arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	return slices.Contains([]string{"-c", "--continue", "-r", "--resume", "--session-id", "--fork-session"}, flag)
}

// resuming returns the user's arguments with the session in the place of any
// that they chose. Without its id it is the folder's latest.
func resuming(given []string, session string) []string {
	args := []string{"--continue"}
	if session != "" {
		args = []string{"--resume", session}
	}
	own := len(args)
	for i := 0; i < len(given); i++ {
		switch arg := given[i]; {
		case arg == "--":
			return append(args, given[i:]...)
		case !isResume(arg):
			args = append(args, arg)
		case slices.Contains([]string{"-r", "--resume", "--session-id"}, arg) && i+1 < len(given) && !strings.HasPrefix(given[i+1], "-"):
			i++
		}
	}
	if len(args) == own {
		return append(args, carryOn)
	}
	return args
}

// sleep goes by the wall clock, since a timer stands still while a laptop sleeps.
func sleep(ctx context.Context, wait time.Duration) error {
	for until := time.Now().Add(wait).Round(0); time.Until(until) > 0; {
		select {
		case <-time.After(min(time.Until(until), time.Minute)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// tail keeps the end of what two streams are given.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	const keep = 2048
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p[max(0, len(p)-keep):]...)
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(p), nil
}

func (t *tail) namesLimit() bool {
	text := strings.ToLower(string(t.text))
	return strings.Contains(text, "hit your") && strings.Contains(text, "limit") ||
		slices.ContainsFunc([]string{"rate limit", "rate_limit", "usage limit", "limit reached", "error: 429"}, func(words string) bool { return strings.Contains(text, words) })
}
