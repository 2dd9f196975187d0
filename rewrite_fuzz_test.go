package latchkey

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"testing"
	"time"
)

// FuzzRewrite holds the file that a mend is written into, however it was typed, to a level that no longer fails.
func FuzzRewrite(f *testing.F) {
	const legend = "[legend]\nk = { gives = 'key' } # small\nD = { spends = 'key' }\n"
	for _, text := range []string{
		"@A#a\n#>##\n",
		legend + "[[floor]]\r\n  grid = '''\r\n  Dk@.D>\r\n  '''\r\n",
		`floor = [{ name = "é", grid = "Dk@\n#.D\n##>" }]` + "\n" + legend,
		`{"floor": [{"grid": ["@.A>", "###a"]}]}`,
		"[[room]]\nname = 'a'\nstart = true\n[[room]]\nname = 'b'\nexit = true\n[[way]]\nfrom = 'b' # back\nto = 'a'\n",
		"digraph { a [start=true]; b [exit=true]; a -> b; a -> pit }",
	} {
		f.Add([]byte(text))
	}
	opts := &LoadOptions{ReadFile: func(string) ([]byte, error) { return nil, fs.ErrNotExist }, ListFiles: func(string) []string { return nil }}
	f.Fuzz(func(t *testing.T, text []byte) {
		w, err := Read("level", bytes.NewReader(text), opts)
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		repair, err := w.Mend(ctx, 1, &Options{Memory: 32 << 20})
		if errors.Is(err, ErrBug) {
			t.Fatal(err)
		}
		for _, mend := range repair.Mends {
			written, _, err := mend.Rewrite(text, "mended.toml", opts)
			if err != nil {
				continue // not every world can be written
			}
			again, err := Read("mended.toml", bytes.NewReader(written), opts)
			if err != nil {
				t.Fatalf("%v\n%s", err, written)
			}
			if report, err := again.Check(ctx, nil); err != nil || report.Status == Fail {
				t.Fatalf("%v, %v\n%s", report.Status, err, written)
			}
		}
	})
}
