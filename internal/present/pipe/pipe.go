// Package pipe answers requests that come as lines of JSON, each with a line of JSON. It is how other languages use latchkey.
package pipe

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/latchkey/latchkey/internal/format/decode"
)

const (
	// lookAhead is how many requests a client may send before it reads a reply, without either side waiting for the other.
	lookAhead = 1024
	// bufferSize is that of a pipe on Linux, so one system call fills or drains it.
	bufferSize = 64 << 10
	// gathering is how long a reply may wait for those after it. Waking the client for each costs a fifth of a small check.
	gathering = 2 * time.Millisecond
)

// Options are those of a whole conversation.
type Options struct {
	Timeout time.Duration // for a request that names none; 0 for no bound
	Memory  int64         // likewise, in bytes
	HangUp  bool          // stop when the input ends, without the replies that are still owed
}

// A job is one request on its way to a reply. Any worker prepares it; what must wait its turn is left in the function.
type job struct {
	line  []byte
	ready chan func() []byte
}

// Serve answers the requests in order until they end, and works on as many at once as there are cores.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	jobs, owed := make(chan job, lookAhead), make(chan job, lookAhead)
	games := newGames()
	for range runtime.GOMAXPROCS(0) {
		go func() {
			w := worker{opts: opts, games: games}
			for j := range jobs {
				j.ready <- w.prepare(ctx, j.line)
			}
		}()
	}
	read, written := make(chan error, 1), make(chan error, 1)
	go func() { read <- readRequests(ctx, in, owed, jobs) }()
	go func() { written <- writeReplies(out, owed) }()
	select {
	case err := <-written:
		if err != nil {
			return err
		}
		return <-read
	case err := <-read:
		if opts.HangUp {
			return err
		} else if unwritten := <-written; unwritten != nil {
			return unwritten
		}
		return err
	}
}

func readRequests(ctx context.Context, in io.Reader, owed, jobs chan<- job) error {
	defer close(owed)
	defer close(jobs)
	lines := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(in, bufferSize), unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, bufferSize), decode.MaxFileSize)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		j := job{bytes.Clone(line), make(chan func() []byte, 1)}
		select {
		case owed <- j:
			if jobs <- j; len(owed) <= 1 {
				runtime.Gosched() // a lone request is answered on this thread, without waiting for another to wake
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("cannot read a request: %w", err)
	}
	return nil
}

// writeReplies flushes when no more is owed, and otherwise lets replies gather for a moment.
func writeReplies(out io.Writer, owed <-chan job) error {
	buffer, due := bufio.NewWriterSize(out, bufferSize), time.NewTimer(gathering)
	defer due.Stop()
	for j := range owed {
		var reply func() []byte
		select {
		case reply = <-j.ready:
		case <-due.C:
			buffer.Flush()
			reply = <-j.ready
		}
		if buffer.Buffered() == 0 {
			due.Reset(gathering)
		}
		buffer.Write(reply())
		if err := buffer.WriteByte('\n'); err != nil { // a bufio.Writer keeps its first error
			return err
		}
		if len(owed) == 0 {
			due.Stop()
			buffer.Flush()
		}
	}
	return buffer.Flush()
}
