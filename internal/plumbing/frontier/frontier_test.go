package frontier

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

func TestQueueSortsByRankThenTie(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var q Queue
	var want []Entry
	for range 2000 {
		if len(q) == 0 || r.IntN(3) > 0 {
			e := Entry{Rank: r.IntN(50), Tie: r.Int32N(5)}
			q.Push(e)
			want = append(want, e)
			continue
		}
		slices.SortFunc(want, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.Tie, b.Tie)) })
		if got := q.Pop(); got != want[0] {
			t.Fatalf("got %v, want %v", got, want[0])
		}
		want = want[1:]
	}
}

func TestTableNumbersStatesUntilItsBudgetEnds(t *testing.T) {
	const memory = 1 << 20
	r, b := rand.New(rand.NewPCG(2, 2)), budget.New(context.Background(), memory, nil)
	var table Table
	table.Reset(2)
	numbers := map[[2]uint64]int32{}
	err := table.Reserve(b, 1)
	for ; err == nil; err = table.Reserve(b, 1) {
		state := [2]uint64{r.Uint64N(300), r.Uint64N(300) << 40}
		want, known := numbers[state]
		if !known {
			want, numbers[state] = int32(len(numbers)), int32(len(numbers))
		}
		if id, fresh := table.Add(state[:]); id != want || fresh == known || !slices.Equal(table.State(id), state[:]) {
			t.Fatalf("%v got number %d, fresh %v; want %d", state, id, fresh, want)
		}
	}
	if held := 8*cap(table.words) + 4*cap(table.slots); !errors.Is(err, budget.ErrMemory) || held > memory || held < memory/4 {
		t.Errorf("stopped with %v, holding %d bytes", err, held)
	}
}
