package wave

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

// They must agree in order too, or a route would depend on the processor.
func TestFrontAgreesWithItsPortableTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		width, height := 60+r.IntN(8), 2+r.IntN(30)
		g := worldtest.Field(r, width, height, 0.4)
		if !g.Scatter(r, "@", ">", ">") {
			continue
		}
		w := worldtest.Sketch{Legend: map[rune]world.Traits{'#': {Spends: worldtest.Count("bomb", 1)}}, Floors: []string{g.String()}}.Must(t)
		var fast, portable records
		x, y := r.IntN(width), 1+r.IntN(height)
		fast.prepare(w, x, y)
		portable.prepare(w, x, y)
		for range 20 {
			level, slots := uint16(1+r.IntN(mostCharges+1))<<levelShift, make([]slot, r.IntN(200))
			for i := range slots {
				slots[i] = fast.slot(world.Cell((1+r.IntN(height))*w.Stride + r.IntN(width)))
			}
			var got, want [4][]slot
			for i := range got {
				got[i], want[i] = make([]slot, i, i+2*len(slots)), make([]slot, i, i+2*len(slots))
			}
			fast.approach(slots, level, &got[0], &got[1])
			portable.approachPortable(slots, level, &want[0], &want[1])
			sameStop := fast.spread(slots, level, &got[2], &got[3]) == portable.spreadPortable(slots, level, &want[2], &want[3])
			if !sameStop || !slices.EqualFunc(got[:], want[:], slices.Equal) || !slices.Equal(fast.all, portable.all) {
				t.Fatalf("they differ on %d x %d cells:\n%v\n%v", width, height, got, want)
			}
		}
	}
}
