package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/format"
	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

func TestStairsLeadToNeighbouringFloors(t *testing.T) {
	const up, down = "[[rule]]\nmatch = { tile = 3 }\n", "[[rule]]\nmatch = { tile = 4 }\n"
	const both = up + `link = { floor = "next", tile = 4 }` + "\n" + down + `link = { floor = "previous", tile = 3 }`
	for _, c := range []struct{ floor, rules, links, fault string }{
		{`file = "{1..3}.tmx"`, both, "1:1,0 link 2:0,0; 1:4,0 link 2:5,0; 2:0,0 link 1:1,0; 2:2,0 link 3:3,0; 2:5,0 link 1:4,0; 3:3,0 link 2:2,0", ""},
		{`file = "{1..3}.tmx"` + "\nlevels = ['1', '3']", both, "1:1,0 link 3:3,0; 1:4,0 link 3:3,0; 3:3,0 link 1:4,0", ""},
		{`file = ["1.tmx", "3.tmx", "1.tmx"]`, up + `link = { floor = "next" }`, "1:1,0 link 3:1,0; 1:4,0 link 3:4,0", ""},
		{`file = "{1..2}.tmx"`, up + `link = { floor = "next", class = "x" }`, "", `link finds nothing in level "2"`},
		{`file = "1.tmx"`, up + `link = { floor = "2" }`, "", `"next" or "previous"`},
		{`file = "1.tmx"`, up + `link = { floor = "next", level = "2" }`, "", "both a floor and a level"},
		{`file = "1.tmx"`, up + `opens = { floor = "next" }`, "", "floor"},
		{`file = "{1..4}.tmx"`, "", "", "4.tmx: cannot read"},
		{`file = "nowhere/*.tmx"`, "", "", "no file fits"},
		{`file = "{1..2}.tmx"` + "\nname = 'x'", "", "", "one name, but 2 levels"},
	} {
		worlds, err := et.Files{
			"1.tmx": et.TMX("@4#.4."), "2.tmx": et.TMX("5.4#.5"), "3.tmx": et.TMX("#.45.>"), "w.toml": "[[floor]]\n" + c.floor + "\n" + c.rules,
		}.Parse("w.toml", format.Options{})
		if err != nil || c.fault != "" {
			if err == nil || c.fault == "" || !strings.Contains(err.Error(), c.fault) {
				t.Errorf("%s %s: got the error %v, want %q", c.floor, c.rules, err, c.fault)
			}
			continue
		}
		links := slices.DeleteFunc(et.Things(worlds[0]), func(thing string) bool { return !strings.Contains(thing, " link ") })
		if got := strings.Join(links, "; "); got != c.links {
			t.Errorf("%s:\ngot  %s\nwant %s", c.floor, got, c.links)
		}
	}
}
