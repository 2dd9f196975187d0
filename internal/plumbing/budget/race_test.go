package budget

import (
	"context"
	"testing"
)

// working returns a method that is decided after so much work, and notes how much it did.
func working(needs int, done *int) func(*Budget) bool {
	return func(b *Budget) bool {
		for ; *done < needs; *done += 1000 {
			if b.Work(1000) != nil {
				return false
			}
		}
		return true
	}
}

func TestARaceEndsWithItsFastestMethod(t *testing.T) {
	var slow, fast, late int
	Unbounded().Race(0, working(100*workPerTurn, &slow), working(10*workPerTurn, &fast))
	if fast < 10*workPerTurn || slow < 9*workPerTurn || slow > 12*workPerTurn {
		t.Errorf("the slow method did %d, and the fast one %d", slow, fast)
	}
	Unbounded().Race(20*workPerTurn, working(10*workPerTurn, new(int)), working(1, &late))
	if late > 0 {
		t.Error("a method began during the head start")
	}
}

func TestRunnersShareTheMemory(t *testing.T) {
	var errs []error
	holding := func(b *Budget) bool {
		errs = append(errs, b.Take(600))
		return b.Work(2*workPerTurn) != nil
	}
	New(context.Background(), 1000, nil).Race(0, holding, holding)
	if len(errs) != 2 || errs[0] != nil || errs[1] != ErrMemory {
		t.Errorf("got %v", errs)
	}
}
