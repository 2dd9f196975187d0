package latchkey

import (
	"math/rand/v2"
	"testing"
)

// drawLevel draws three bands of scattered walls, each with the key to the door below it.
func drawLevel(b *Builder, random *rand.Rand) {
	const side, band, scattered = 32, 8, 150
	b.Reset()
	floor := b.AddFloor("", side, side)
	for range scattered {
		floor.Set(random.IntN(side), random.IntN(side), '#')
	}
	for i := range 3 {
		wall, door := band*(i+1), random.IntN(side)
		floor.Fill(0, wall, side, 1, '#')
		floor.Fill(door, wall-1, 1, 3, '.')
		floor.Set(door, wall, 'A'+rune(i))
		floor.Set(random.IntN(side), wall-2-random.IntN(band-4), 'a'+rune(i))
	}
	floor.Set(random.IntN(side), 0, '@')
	floor.Set(random.IntN(side), side-1, '>')
}

// BenchmarkGenerator is a generator's inner loop: draw, build and check a level of 32 x 32 cells, on every core.
func BenchmarkGenerator(bench *testing.B) {
	bench.ReportAllocs()
	bench.RunParallel(func(turns *testing.PB) {
		b, random := NewBuilder(nil), rand.New(rand.NewPCG(1, 1))
		for turns.Next() {
			drawLevel(b, random)
			if report := must(must(b.Build()).Check(bench.Context(), nil)); report.Status == Undecided {
				bench.Error("undecided")
			}
		}
	})
	bench.ReportMetric(float64(bench.N)/bench.Elapsed().Seconds(), "levels/s")
}
