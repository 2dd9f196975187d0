package cli

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/latchkey/latchkey"
)

const (
	// watchInterval lets the heap grow by some tens of MiB between two looks.
	watchInterval = 20 * time.Millisecond
	// leastWatched lets ordinary files be loaded and drawn under any bound.
	leastWatched = 32 << 20
)

// overtime returns a context that ends a while after its parent, for what must still be done to tell what is known.
func overtime(parent context.Context, extra time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(extra, func() { cancel(parent.Err()) }) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// watched bounds work that keeps no budget, such as that of a decoder or a rasterizer. If the context ends or the heap
// outgrows the memory, it returns why without waiting, and ends the work's context. So work must write to nothing shared.
func watched[T any](ctx context.Context, memory int64, work func(context.Context) (T, error)) (none T, _ error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work(ctx)
		done <- err
	}()
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			if errors.Is(err, context.Canceled) {
				err = context.Cause(ctx)
			}
			return result, err
		case <-ctx.Done():
			return none, context.Cause(ctx)
		case <-ticker.C:
		}
		if most := max(memory, leastWatched); heapBytes() > most {
			if runtime.GC(); heapBytes() > most {
				return none, latchkey.ErrMemory
			}
		}
	}
}

// heapBytes counts garbage too, of which [limits.enforce] leaves little near the bound.
func heapBytes() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// A stop is a step beside the search that was cut short. It gives "undecided", not bad input.
type stop struct {
	step  string // like "loading the file"
	cause error
}

// stoppedIn returns err, as a stop if it is the end of time or memory, or Ctrl-C.
func stoppedIn(step string, err error) error {
	for _, cause := range []error{context.DeadlineExceeded, context.Canceled, latchkey.ErrMemory} {
		if errors.Is(err, cause) {
			return stop{step, cause}
		}
	}
	return err
}

func (s stop) Error() string {
	switch s.cause {
	case context.DeadlineExceeded:
		return "time ran out while " + s.step
	case context.Canceled:
		return "interrupted while " + s.step
	}
	return s.cause.Error() + " while " + s.step
}

// hintFor says how to let a command go further, or returns "".
func hintFor(why error) string {
	switch {
	case errors.Is(why, latchkey.ErrMemory):
		return "raise --memory"
	case errors.Is(why, context.DeadlineExceeded):
		return "raise --timeout"
	}
	return ""
}
