package cli

import (
	"testing"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
)

// FuzzFlagValues holds whatever a flag's parser accepts to that flag's range.
func FuzzFlagValues(f *testing.F) {
	for _, text := range []string{"1.5 GiB", "1e3k", "NaNb", "500ms", "2", "key=2", "hall:3,-1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if size, err := parseSize(text); err == nil && size < 1 {
			t.Errorf("the size %q is %d", text, size)
		}
		if timeout, err := parseTimeout(text); err == nil && timeout < 0 {
			t.Errorf("the time %q is %v", text, timeout)
		}
		var opts latchkey.LoadOptions
		err := addHave(&opts, text)
		for item, count := range opts.Have {
			if err != nil || item == "" || count < 0 {
				t.Errorf("%q is %d of %q: %v", text, count, item, err)
			}
		}
		if floor, x, y, ok := world.SplitPlace(text); ok {
			written := latchkey.Place{Floor: floor, X: x, Y: y}.String()
			if floor2, x2, y2, ok := world.SplitPlace(written); !ok || floor2 != floor || x2 != x || y2 != y {
				t.Errorf("the place %q is written as %q, which is another", text, written)
			}
		}
	})
}
