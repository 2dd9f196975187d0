package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/format/traits"
	"github.com/latchkey/latchkey/internal/model/world"
	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

func ruled(tmx, rules string) (*world.World, error) {
	worlds, err := format.Parse("map.tmx", []byte(tmx), format.Options{Legend: "rules.toml", ReadFile: func(string) ([]byte, error) { return []byte(rules), nil }})
	if err != nil {
		return nil, err
	}
	return worlds[0], nil
}

func TestEachMechanicIsMarkupWithThePrefixAndARule(t *testing.T) {
	beside := map[string]string{"again": "spends=a", "unless": "latchkey_deadly=true", "heavy": "latchkey_plate=p"}
	texts := map[string]string{"sets": "a=0, b=2", "unless": "a", "plate": "p"}
	for _, key := range traits.Prefixed {
		value := "true"
		if text, ok := texts[key]; ok {
			value = text
		}
		thing := func(properties ...string) string {
			if beside[key] != "" {
				properties = append(properties, beside[key])
			}
			return hall(et.Object(1, "Thing", 1, 0, properties...))
		}
		for _, c := range []struct {
			tmx, rules string
			counts     bool
		}{
			{thing("latchkey_" + key + "=" + value), "", true},
			{thing("own=" + value), rule(`class = "Thing"`, key+` = "{own}"`), true},
			{thing(key + "=" + value), "", false},
		} {
			if w, err := ruled(c.tmx, c.rules); err != nil || strings.Contains(w.Has.String(), key) != c.counts {
				t.Errorf("%s should count: %v; %v\n%s\n%s", key, c.counts, err, c.tmx, c.rules)
			}
		}
	}
}

func TestARuleSetsCountsAndTurnsABelt(t *testing.T) {
	w, err := ruled(hall(et.Object(1, "Belt", 1, 0, "way=Left")), rule(`class = "Belt"`, `slide = "{way}"`, "sets = { a = 0, b = 2 }"))
	if err != nil {
		t.Fatal(err)
	}
	if k := w.Tile(w.Starts[0] + 1).Parts[0]; k.Slide != world.Left || fmt.Sprint(k.Traits.Sets) != "[{a 0} {b 2}]" {
		t.Errorf("got %+v", k.Traits)
	}
}

func TestAMapSetsItsMechanics(t *testing.T) {
	for _, c := range []struct{ property, rules, want string }{
		{"latchkey_jump=up=2, across=3", "", "[{2 3}]"},
		{"latchkey_jump=[{ up = 1, across = 1 }, { needs = 'a', up = 4, across = 5 }]", "", "[{1 1} a {4 5}]"},
		{"latchkey_jump=up=2, across=3", "jump = { up = 1, across = 0 }", "[{1 0}]"},
		{"latchkey_jump=high", "", `jump cannot be "high"`},
		{"latchkey_warp=true", "", "warp"},
		{"latchkey_warp=true", "warp = false", "exit, gives []"},
		{"latchkey_warp=a or b", "", "warp [a or b]"},
		{"latchkey_diagonal=One_Open", "", "diagonal"},
		{"latchkey_cap=a=2", "", "cap"},
		{"jump=high", "", "exit, gives []"},
	} {
		w, err := ruled(et.TMX("@.>#", et.Properties(c.property), et.Objects("o", et.Object(1, "", 1, 0, "gives=a"))), c.rules)
		got := fmt.Sprint(err)
		if err == nil {
			var details []any
			if w.WarpNeeds != nil {
				details = append(details, w.WarpNeeds.Text)
			}
			for _, jump := range w.Jumps {
				if jump.Needs != nil {
					details = append(details, jump.Needs.Text)
				}
				details = append(details, world.Air{Rise: jump.Up, Drift: jump.Across})
			}
			got = fmt.Sprint(w.Has, details)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.property, got, c.want)
		}
	}
}
