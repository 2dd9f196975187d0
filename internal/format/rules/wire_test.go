package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/format"
	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

func wiringCases() []et.Case {
	levers := hall(et.Object(1, "Lever", 1, 0, "to:object=3"), et.Object(2, "Lever", 2, 0, "to=Door"), et.Object(3, "Door", 3, 0, "needs=a or b", "by=1,2"))
	opens := rule(`class = "Lever"`, `opens = "{to}"`)
	room := func(name string, x int) string {
		return `<group name="` + name + `">` + et.Objects("o", et.Object(x, "Lever", x, 0, "ids=1,2"),
			et.Object(x+10, "Door", x, 1, "id:int=1"), et.Object(x+20, "Door", x, 2, "id:int=3")) + `</group>`
	}
	relays := rule(`class = "Relay"`, "relay = true") + rule(`class = "*"`, `opens = "{to}"`)
	return []et.Case{
		{Name: "all switches", Map: levers, Rules: opens, Picture: "@**+#",
			Things: []string{"1,0 gives Lever#1=1", "3,0 needs (a or b) and (Lever#1 and Lever#2)", "uncovered "}},
		{Name: "any switch, from the door", Map: levers, Rules: rule(`class = "Door"`, `opened_by = "{by}"`, `switches = "any"`, `needs = ""`), Picture: "@**+#",
			Things: []string{"3,0 needs Lever#1 or Lever#2"}},
		{Name: "in markup", Map: hall(et.Object(1, "Big Lever", 1, 0, "latchkey_opens:object=2"), et.Object(2, "", 2, 0)), Picture: "@*+.#",
			Things: []string{"2,0 needs Big_Lever#1"}},
		{Name: "by place", Map: hall(), Rules: rule(`at = "1,0"`, `opens = ["2,0", "map:3,0"]`), Picture: "@*++#", Things: []string{"3,0 needs cell@1_0"}},
		{Name: "tiles", Map: et.TMX("@4455#", tiles("plate", "bars")), Picture: "@**++#", Things: []string{"4,0 needs all ground@1_0"},
			Rules: rule(`property.entity = "plate"`, `opens = { property.entity = "bars" }`)},
		{Name: "ids within a group", Map: et.TMX("@.. ... ..#", room("a", 1), `<group name="x">`+room("b", 2)+`</group>`), Picture: "@** .++ ..#",
			Rules:  rule(`class = "Lever", layer = "{room}/o"`, `opens = { layer = "{room}/*", property.id = "{ids}" }`),
			Things: []string{"1,1 needs Lever#1", "2,1 needs Lever#2"}},
		{Name: "relays", Rules: relays, Picture: "@*.+#", Things: []string{"3,0 needs Lever#1"},
			Map: hall(et.Object(1, "Lever", 1, 0, "to=2"), et.Object(2, "Relay", 2, 0, "to=3"), et.Object(3, "Relay", 2, 0, "to=4"), et.Object(4, "", 3, 0))},
		{Name: "a relay that nothing sets off", Rules: relays, Picture: "@..+#", Things: []string{"3,0 needs Relay#3"},
			Map: hall(et.Object(3, "Relay", 2, 0, "to=4"), et.Object(4, "", 3, 0))},
		{Name: "scenery is not shut", Map: levers, Rules: opens + rule(`class = "Door"`, "ignore = true"), Picture: "@**.#"},
		{Name: "a pair of links by name", Picture: "@~.~#", Things: []string{"1,0 link 3,0", "3,0 link 1,0"}, Rules: rule(`name = "well"`, `link = "{name}"`),
			Map: hall(`<object name="well" x="15"/>`, `<object name="well" x="35"/>`)},

		{Name: "a loop of relays", Rules: relays, Error: "in a loop",
			Map: hall(et.Object(1, "Relay", 1, 0, "to=2"), et.Object(2, "Relay", 2, 0, "to=1,3"), et.Object(3, "", 3, 0))},
		{Name: "a reference to nothing", Map: hall(et.Object(1, "Lever", 1, 0, "to:object=9")), Rules: opens, Error: `Lever at map:1,0 (id 1): opens refers to "9"`},
		{Name: "tests that find nothing", Map: levers, Rules: rule(`id = 1`, `link = { name = "x{to}" }`), Error: `link finds nothing in its level with name = "x3"`},
		{Name: "two targets", Map: levers, Rules: rule(`id = 3`, `link = "Lever"`), Error: "its link could lead to Lever at map:1,0 (id 1) or to"},
	}
}

func levelCases() []et.Case {
	const both = `{"type":"world","maps":[{"fileName":"top.tmx"},{"fileName":"cave.tmx","x":900}]}`
	files := et.Files{
		"top.tmx":  et.TMX("@..#", et.Objects("o", et.Object(1, "Stairs", 1, 0, "map=maps/CAVE.tmx"), et.Object(2, "Door", 2, 0))),
		"cave.tmx": et.TMX("#..", et.Objects("o", et.Object(1, "Foot", 1, 0), et.Object(2, "Lever", 2, 0))),
		"all":      both,
	}
	link := rule(`class = "Stairs"`, `link = { level = "{map}", class = "Foot" }`)
	floor := func(levels string) string { return "[[floor]]\nfile = 'all'\n" + levels + "\n" }
	return []et.Case{
		{Name: "a link into another file", Map: both, Files: files, Rules: link, Picture: "@~.# | #..", Things: []string{"top:1,0 link cave:1,0"}},
		{Name: "by level and id", Map: both, Files: files, Rules: rule(`class = "Stairs"`, `link = "cave:2"`), Picture: "@~.# | #..", Things: []string{"top:1,0 link cave:2,0"}},
		{Name: "a door stays shut if its switch is left out", Map: floor("levels = 't*'") + rule(`class = "Lever"`, `opens = "Door"`), Files: files,
			Picture: "@.+#", Things: []string{"2,0 needs cave/Lever#2", "uncovered Stairs"}},
		{Name: "floors in their own order, renamed", Map: floor("levels = ['cave']\nname = 'b1'") + floor("levels = 'top'") + link, Files: files,
			Picture: "#.. | @~.#", Things: []string{"top:1,0 link b1:1,0"}},
		{Name: "separate", Map: both, Files: files, Picture: "@.># || #@>",
			Rules: "separate = true\n" + rule(`class = "Foot"`, "start = true") + rule(`at = "2,0"`, "exit = true") +
				"[[accept]]\nkind = 'softlock'\nat = 'cave:1,0'\nreason = 'a test'"},
		{Name: "beside a text grid", Files: files, Picture: "@~.# | #*>", Things: []string{"top:1,0 link 2:2,0"},
			Map: floor("levels = 'top'") + "[[floor]]\ngrid = '#.>'\n" + rule(`class = "Stairs"`, `link = "2:2,0"`) + rule(`at = "2:1,0"`, `gives = "a"`)},
		{Name: "in a text grid alone", Map: "[[floor]]\ngrid = '@.>'\n" + rule(`at = "1,0"`, `gives = "a"`), Picture: "@*>"},
		{Name: "a shared legend's rules leave text alone", Map: "@.>", Rules: rule(`class = "Door"`, "wall = true"), Picture: "@.>"},

		{Name: "a link out of the world", Map: floor("levels = 'top'") + link, Files: files, Error: `leads to level "cave", which is not in this world`},
		{Name: "a link to a file that is not read", Map: files["top.tmx"], Rules: link, Error: "add that map as a [[floor]]"},
		{Name: "no such level", Map: floor("levels = ['cove']"), Files: files, Error: `did you mean "cave"?`},
		{Name: "one name for two", Map: floor("name = 'x'"), Files: files, Error: "one name, but 2 levels"},
		{Name: "a puzzle without a start", Map: both, Files: files, Rules: "separate = true", Error: "in level cave, the world has no start"},
		{Name: "levels that disagree", Map: both, Error: `level "cave" sets limit to "2", but level "top" sets it to "1"`,
			Files: et.Files{"top.tmx": et.TMX("@#", et.Properties("limit=1")), "cave.tmx": et.TMX("#", et.Properties("limit=2"))}},
	}
}

func TestWiring(t *testing.T) { et.Run(t, wiringCases()) }

func TestLevels(t *testing.T) { et.Run(t, levelCases()) }

func TestWhatJoins(t *testing.T) {
	for join, want := range map[string][]string{
		"false": {"1,0", "2,0", "3,0", "4,0"},
		"true":  {"1,0", "3,0", "4,0"},
		`"{k}"`: {"1,0", "4,0"},
		`"f"`:   {"1,0", "4,0"}, // the last differs in its traits
	} {
		worlds, err := et.Files{
			"map": et.TMX("@4456#", tiles("door_a_left", "door_a_right", "door_b_left")),
			"r":   rule(`property.entity = "door_{k}_*"`, `spends = "{k}"`, "join = "+join),
		}.Parse("map", format.Options{Legend: "r"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, thing := range et.Things(worlds[0]) {
			if at, _, ok := strings.Cut(thing, " spends"); ok {
				got = append(got, at)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("with join = %s the doors begin at %v, want %v", join, got, want)
		}
	}
}
