package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// drainTime is the longest that the calls under way get once input has ended.
const drainTime = time.Minute

// stdio is the SDK's transport over two streams, with two differences. The end
// of input waits for the calls under way: the SDK would cancel them, which stops
// an end between its commit and its push. And a line that is no message gets an
// error, where the SDK would hang up.
type stdio struct {
	sdk.Connection
	in  io.Reader
	out io.Writer

	mu      sync.Mutex
	pending map[jsonrpc.ID]bool
}

// shared lets two writers of whole lines use one stream, and never closes it.
type shared struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *shared) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(line)
}

func (*shared) Close() error { return nil }

// sift copies the lines of in that are messages, or batches of them, and answers the rest.
func sift(in io.Reader, messages *io.PipeWriter, answers io.Writer) {
	const refusal = `{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"the line is not a JSON-RPC message"}}` + "\n"
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, sdk.DefaultMaxLineLength)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if _, err := jsonrpc.DecodeMessage(line); json.Valid(line) && (err == nil || line[0] == '[') {
			_, _ = messages.Write(append(bytes.Clone(line), '\n')) // it fails once the server has stopped
		} else if len(line) > 0 {
			_, _ = io.WriteString(answers, refusal) // the SDK's next answer meets the same failure
		}
	}
	_ = messages.CloseWithError(lines.Err())
}

// Connect implements sdk.Transport.
func (s *stdio) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	s.pending = map[jsonrpc.ID]bool{}
	reader, writer := io.Pipe()
	out := &shared{out: s.out}
	go sift(s.in, writer, out)
	s.Connection, err = (&sdk.IOTransport{Reader: reader, Writer: out}).Connect(ctx)
	return s, err
}

func (s *stdio) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := s.Connection.Read(ctx)
	// A subscription is a call that lasts as long as the connection.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		s.mu.Lock()
		s.pending[request.ID] = true
		s.mu.Unlock()
	}
	for start := time.Now(); errors.Is(err, io.EOF) && s.busy() && ctx.Err() == nil && time.Since(start) < drainTime; {
		time.Sleep(5 * time.Millisecond)
	}
	return message, err
}

func (s *stdio) Write(ctx context.Context, message jsonrpc.Message) error {
	err := s.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		s.mu.Lock()
		delete(s.pending, response.ID)
		s.mu.Unlock()
	}
	return err
}

func (s *stdio) busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.pending) > 0
}
