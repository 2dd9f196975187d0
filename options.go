package latchkey

import (
	"context"
	"errors"

	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// ErrMemory is why a search stopped that would have outgrown [Options.Memory]. See [Solution.Stopped].
var ErrMemory = budget.ErrMemory

// Options bound and watch a search. A nil *Options is the same as the zero value. The context bounds the time.
type Options struct {
	// Memory is how many bytes the search may hold, beside the world itself. 0 stands for 2 GiB.
	Memory int64
	// Progress, if not nil, is called on the searching goroutine up to ten times a second.
	Progress func(Progress)
}

// Progress is what a running search knows so far.
type Progress struct {
	Question   string // what is being settled, for people to read
	States     int    // how many the search has seen
	LowerBound int    // on the cost of a route; 0 for other questions
}

// newBudget returns the bounds of one question.
func newBudget(ctx context.Context, opts *Options) *budget.Budget {
	if opts == nil {
		return budget.New(ctx, 0, nil)
	}
	if opts.Progress == nil {
		return budget.New(ctx, opts.Memory, nil)
	}
	return budget.New(ctx, opts.Memory, func(p budget.Progress) {
		opts.Progress(Progress{Question: p.Question, States: p.States, LowerBound: p.LowerBound})
	})
}

// whyStopped returns the one cause behind the error with which an engine was cut short, and words it.
func whyStopped(err error) (reason string, cause error) {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "time ran out", context.DeadlineExceeded
	case errors.Is(err, context.Canceled):
		return "the search was interrupted", context.Canceled
	case errors.Is(err, ErrMemory):
		return ErrMemory.Error(), ErrMemory
	}
	return "the search did not finish", err
}
