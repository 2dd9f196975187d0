package judge

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestPackingTakesOnlyDigitsThatOneSpaceFollows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		top, want := byte('1'+r.IntN(2)), make([]byte, 1+r.IntN(70))
		var text []byte
		for i := range want {
			want[i] = '0' + byte(r.IntN(int(top-'0'+1)))
			text = append(text, want[i], ' ')
		}
		good := len(want)
		if at, b := r.IntN(2*len(text)), byte(r.Uint32()); at < len(text) && (at%2 == 0 && (b < '0' || b > top) || at%2 == 1 && b != ' ') {
			text[at], good = b, at/2
		}
		for _, pack := range []func(row, text []byte, top byte) int{packSpaced, packSpacedPortable} {
			row := make([]byte, len(want))
			if n := pack(row, text, top); n > good || n < good&^7 || !bytes.Equal(row[:n], want[:n]) {
				t.Fatalf("%q up to %c: took %q of %d good cells", text, top, row[:n], good)
			}
		}
	}
}
