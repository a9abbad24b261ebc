package embed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"
)

// DefaultEndpoint is the Hugging Face hub.
const DefaultEndpoint = "https://huggingface.co"

const defaultPatience = time.Minute

// Source says where Pull gets the model. The zero value is DefaultEndpoint.
type Source struct {
	// Endpoint is a mirror of the hub, as in HF_ENDPOINT.
	Endpoint string
	// Folder holds vocab.txt and model.safetensors. It wins over Endpoint.
	Folder string

	// patience is how long the source may stay silent. A slow download that
	// keeps moving has no deadline.
	patience time.Duration
}

func (s Source) hint() string {
	if s.Folder != "" {
		return "the folder must hold " + vocabName + " and " + weightsName + " of " + ModelName
	}
	return "try again, set HF_ENDPOINT to a mirror, or use daybook model pull --from DIR"
}

// open returns a reader that fails once ctx ends or the source stalls.
func (s Source) open(ctx context.Context, name string) (io.ReadCloser, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	r := &watchedReader{ctx: ctx, cancel: cancel, patience: cmp.Or(s.patience, defaultPatience)}
	r.timer = time.AfterFunc(r.patience, func() { cancel(fmt.Errorf("no data for %v", r.patience)) })
	var err error
	if s.Folder != "" {
		r.body, err = os.Open(filepath.Join(s.Folder, name))
	} else {
		r.body, err = s.get(ctx, name)
	}
	if err != nil {
		r.stop()
		return nil, err
	}
	return r, nil
}

func (s Source) get(ctx context.Context, name string) (io.ReadCloser, error) {
	base, err := url.Parse(cmp.Or(s.Endpoint, DefaultEndpoint))
	if err != nil || !isWebAddress(base) {
		// The value is not echoed, since it may hold a password.
		return nil, errors.New("the endpoint is not an http or https address")
	}
	// Mirrors keep only the main branch. The checksums pin the revision.
	address := base.JoinPath(ModelName, "resolve", "main", name)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "daybook")
	response, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // after a redirect, its address is long and signed
	}
	if err != nil {
		return nil, fmt.Errorf("%s from %s: %w", name, base.Host, err)
	}
	if response.StatusCode != http.StatusOK {
		_ = response.Body.Close()
		return nil, fmt.Errorf("%s from %s: status %d", name, base.Host, response.StatusCode)
	}
	return response.Body, nil
}

func isWebAddress(u *url.URL) bool {
	return u.Host != "" && (u.Scheme == "https" || u.Scheme == "http")
}

// watchedReader fails if a read takes longer than patience.
type watchedReader struct {
	body     io.ReadCloser
	ctx      context.Context
	cancel   context.CancelCauseFunc
	timer    *time.Timer
	patience time.Duration
}

func (r *watchedReader) Read(p []byte) (int, error) {
	r.timer.Reset(r.patience)
	n, err := r.body.Read(p)
	return n, cmp.Or(context.Cause(r.ctx), err)
}

func (r *watchedReader) Close() error {
	r.stop()
	return r.body.Close()
}

func (r *watchedReader) stop() {
	r.timer.Stop()
	r.cancel(nil)
}
