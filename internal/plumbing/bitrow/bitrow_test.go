package bitrow

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestClassifyAgreesWithItsPortableTwinAndTheSet(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var set ByteSet
		var member [256]bool
		for range r.IntN(300) {
			b := byte(r.Uint32())
			if member[b] = r.IntN(4) > 0; member[b] {
				set.Add(b)
			} else {
				set.Remove(b)
			}
		}
		src := make([]byte, 64*(1+r.IntN(9)))
		for i := range src {
			src[i] = byte(r.Uint32())
		}
		fast, portable := make(Plane, len(src)/64), make(Plane, len(src)/64)
		Classify(fast, src, &set)
		classifyPortable(portable, src, &set)
		for i, b := range src {
			if fast.Has(int32(i)) != member[b] || portable.Has(int32(i)) != member[b] {
				t.Fatalf("byte %#x at %d: want %v", b, i, member[b])
			}
		}
	}
}

func TestFillsMatchSpreadingOneBitAtATime(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 5000 {
		open := ^uint64(0)
		for range r.IntN(20) {
			open &^= 1 << r.IntN(64)
		}
		seeds := open & r.Uint64() & r.Uint64() & r.Uint64() & r.Uint64()
		left, right := seeds, seeds
		for range 64 {
			left |= left >> 1 & open
			right |= right << 1 & open
		}
		if FillLeft(seeds, open) != left || FillRight(seeds, open) != right {
			t.Fatalf("seeds %064b, open %064b", seeds, open)
		}
	}
}

func TestListingAgreesWithItsPortableTwinAndTheIterator(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		p := make(Plane, r.IntN(6))
		for i := range p {
			p[i] = ^uint64(0)
			for range r.IntN(8) {
				p[i] &= r.Uint64()
			}
		}
		var want []int32
		for c := range p.Cells() {
			want = append(want, 640+c)
		}
		fast, portable := p.ListCells(make([]int32, len(want)+ListSlack), 640), make([]int32, len(want)+ListSlack)
		if !slices.Equal(fast, want) || !slices.Equal(portable[:listCellsPortable(portable, p, 640)], want) {
			t.Fatalf("%b: got %v and %v", p, fast, portable)
		}
	}
}
