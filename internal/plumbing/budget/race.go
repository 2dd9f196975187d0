package budget

import (
	"errors"
	"iter"
)

// errOutrun stops the methods that are still at work when a race is over.
var errOutrun = errors.New("another method was faster")

// workPerTurn is about a millisecond: long enough for a method to warm the processor's caches.
const workPerTurn = 1 << 16

// A runner is one method in a race.
type runner struct {
	budget Budget
	field  []*runner
	yield  func(struct{}) bool
	credit int // the work left in its turn
	rests  int // how many times as much each unit of its work counts, less 1
	out    bool
}

// Race runs the methods in turns of equal work, on the caller's thread and always alike, until one returns true.
// Each gets a budget of its own, and they share this one's time and memory. The first gets a head start of so much work.
// A method must not hold a race of its own.
func (b *Budget) Race(headStart int, methods ...func(*Budget) (decided bool)) {
	field, resume, decided := make([]*runner, len(methods)), make([]func() (struct{}, bool), len(methods)), false
	for i := range field {
		r := &runner{budget: *b, field: field}
		r.budget.total, r.budget.runner, field[i] = b.free, r, r
	}
	field[0].credit = headStart
	for left := len(field); left > 0 && !decided; {
		for i := 0; i < len(field) && !decided; i++ {
			r := field[i]
			if r.credit += workPerTurn; r.out || r.credit <= 0 {
				continue
			}
			if resume[i] == nil {
				var stop func()
				resume[i], stop = iter.Pull(func(yield func(struct{}) bool) {
					r.yield = yield
					decided = methods[i](&r.budget) || decided
				})
				defer stop()
			}
			if _, running := resume[i](); !running {
				r.out, left = true, left-1
			}
		}
	}
}

// Yield makes a method of a race take only one turn in so many from now on, as long as others are running.
func (b *Budget) Yield(turns int) {
	if b.runner != nil {
		b.runner.rests = turns - 1
	}
}

// pass counts work, lets the others have their turns if this one's is over, and reports whether the race is still on.
func (r *runner) pass(work int) bool {
	if r.credit -= work * (1 + r.rests); r.credit <= 0 && r.yield != nil && !r.yield(struct{}{}) {
		r.yield = nil
	}
	return r.yield != nil
}

func (r *runner) othersHold() (bytes int64) {
	for i := 0; r != nil && i < len(r.field); i++ {
		if other := r.field[i]; other != r && !other.out {
			bytes += other.budget.total - other.budget.free
		}
	}
	return bytes
}
