package editortest

import (
	"errors"
	"testing"

	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/model/world"
)

// Fuzz starts from the cases and varies a map, its rules, and one file that stands for all that it refers to.
// Whatever they hold, the outcome must be worlds or bad input that names a file.
func Fuzz(f *testing.F, lists ...[]Case) {
	for _, cases := range lists {
		for _, c := range cases {
			f.Add(c.Map, c.Rules, "")
			for _, other := range c.Files {
				f.Add(c.Map, c.Rules, other)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text, rules, other string) {
		options := format.Options{ReadFile: func(path string) ([]byte, error) {
			if path == "rules.toml" {
				return []byte(rules), nil
			}
			return []byte(other), nil
		}}
		if rules != "" {
			options.Legend = "rules.toml"
		}
		worlds, err := format.Parse("map", []byte(text), options)
		if bad, ok := errors.AsType[*world.Error](err); err != nil && (!ok || bad.File == "") || err == nil && len(worlds) == 0 {
			t.Fatalf("got %d worlds and the error %v", len(worlds), err)
		}
	})
}
