package flood

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

func TestSpreadAgreesWithItsPortableTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		row, rows := 1+r.IntN(4), 3+r.IntN(200)
		passable := make(bitrow.Plane, row*rows)
		for i := row; i < row*(rows-1); i++ {
			for range 1 + r.IntN(7) {
				passable[i] |= r.Uint64()
			}
		}
		var fast front
		fast.reset(passable, row)
		for i := range fast.words {
			fast.words[i].bump, fast.words[i].pickups = r.Uint64()&r.Uint64()&r.Uint64()&r.Uint64(), r.Uint64()&r.Uint64()
		}
		for range 3 {
			fast.seed(int32(64*row + r.IntN(64*row*(rows-2))))
		}
		portable := fast
		portable.words, portable.queue = slices.Clone(fast.words), slices.Clone(fast.queue)
		for fast.head != fast.tail {
			if !slices.Equal(fast.spread(), portable.spreadPortable()) || !slices.Equal(fast.words, portable.words) || fast.tail != portable.tail {
				t.Fatalf("they differ after %d words of %d x %d", fast.head, row, rows)
			}
		}
	}
}
