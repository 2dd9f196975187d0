package format

import (
	"fmt"
	"strings"
	"testing"
)

func TestSokobanReadAsAGridGetsAHint(t *testing.T) {
	for grid, want := range map[string]bool{
		"######\n#@$ .#\n######\n":             true,
		"; 1\n#######\n#@$ .*#\n#######\n":     true,
		"Level 1\n\n######\n#+$ ##\n######\n":  true,
		"#####\n#@$.#\n#####\n":                false,
		"#######\n#@$ ..#\n#######\n":          false,
		"######\n#@$ .#\n#>####\n######\n":     false,
		"######\n#@$ .#\n#a.A$##\n#######\n":   false,
		"######\n#@$ .#\n#a.A$bB#\n########\n": false,
	} {
		worlds, err := Parse("level.txt", []byte(grid), Options{})
		said := fmt.Sprint(err)
		if err == nil {
			said = fmt.Sprint(worlds[0].Warnings)
		}
		if strings.Contains(said, "format sokoban") != want {
			t.Errorf("%q: %s", grid, said)
		}
	}
}

func TestSokobanInAnotherNotationIsNotCutShort(t *testing.T) {
	for level, want := range map[string]string{
		"5#\n#@$.#\n5#":                  "f:1:1: unknown glyph '5'",
		"5#|#@$.#|5#":                    "f:1:1: unknown glyph '5'",
		"######\n#@ $.#\n#2$2.#\n######": "f:3:2: unknown glyph '2'",
		"#####\n#pb.#\n#####":            "f:2:2: unknown glyph 'p'",
		"## 12 ##\n#####\n#@$.#\n#####":  "<nil>",
		"Level #3\n#####\n#@$.#\n#####":  "<nil>",
	} {
		if _, err := Parse("f", []byte(level), Options{Format: "sokoban"}); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", level, err)
		}
	}
}
