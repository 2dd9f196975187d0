package bitrow

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDrainTakesOneRegion(t *testing.T) {
	const row, rows = 3, 12
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		plane := make(Plane, row*rows)
		for i := row; i < len(plane)-row; i++ {
			plane[i] = random.Uint64() | random.Uint64()
		}
		first, rest, want := 64*row+random.Int32N(64*row*(rows-2)), slices.Clone(plane), make(Plane, len(plane))
		var walk func(int32)
		walk = func(c int32) {
			if rest.Has(c) {
				rest.Remove(c)
				want.Add(c)
				for _, step := range []int32{-1, 1, -64 * row, 64 * row} {
					walk(c + step)
				}
			}
		}
		walk(first)
		got := make(Plane, len(plane))
		plane.Drain(first, row, func(word int, cells uint64) { got[word] ^= cells })
		if !slices.Equal(got, want) || !slices.Equal(plane, rest) {
			t.Fatalf("from %d: took %x, want %x", first, got, want)
		}
	}
}
