package judge

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/iotest"

	"github.com/latchkey/latchkey/internal/model/world"
)

// However the input arrives, it gives the same worlds and then the same error.
func FuzzReader(f *testing.F) {
	for format, input := range []string{
		"2\n2 3\n*.*\n$Aa\n0\n1 1\n$\nxy\n", "2 3\n0.a\n#A1\n", "2 2 9\n0 2\n1 0\n", "2 2\n01\n10\n", "2 2 1\r\n01\r\n10\r\n",
		`["@.a","A#b"]`, "[[0,1],[1,0]]\n1\n", "#####\n#a..#\n#.@.#\n#..b#\n#####\n\n@a\n",
		"; 1\n  ####\n###@.#\n#-$*_#\n######\nTitle: two\n#+$$.#\n",
	} {
		f.Add(uint8(format), []byte(input))
		f.Add(uint8(format), []byte("99999 99999 1\n"+input))
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		name := formats[int(format)%len(formats)].Name
		whole, _ := NewReader(name, "f", bytes.NewReader(data))
		trickle, _ := NewReader(name, "f", iotest.OneByteReader(bytes.NewReader(data)))
		for range 2*len(data) + 1 {
			want, wantErr := whole.Next()
			got, err := trickle.Next()
			if wantErr == nil && err == nil {
				if !bytes.Equal(got.Codes, want.Codes) || got.Limit != want.Limit {
					t.Fatal("the worlds differ")
				}
				continue
			}
			if wantErr == nil || err == nil || err.Error() != wantErr.Error() {
				t.Fatalf("whole: %v; a byte at a time: %v", wantErr, err)
			}
			if bad, ok := errors.AsType[*world.Error](err); err != io.EOF && (!ok || bad.File == "") {
				t.Fatalf("an error that names no file: %v", err)
			}
			return
		}
		t.Fatal("more cases than the input could hold")
	})
}
