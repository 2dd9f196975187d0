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
