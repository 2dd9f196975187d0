package format

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/model/world"
)

const (
	room     = "#######\n#@.a.>#\n#######\n"
	oneFloor = "\n[[floor]]\ngrid = '@.a.k>'\n"
)

var disk = files{"a.toml": "[[floor]]\nfile = 'b.toml'", "b.toml": "[[floor]]\nfile = 'a.toml'", "bad.txt": "\n@?>", "room.txt": room, "latin.txt": "@\xe9"}

// In want, "..." stands for any text.
var badInputs = []struct {
	text    string
	options Options
	want    string
}{
	{text: " \n\n", want: "f:1:1: the grid is empty"},
	{text: "###\n#@?", want: "f:2:3: unknown glyph '?' at 2,1"},
	{text: "  #@문>", want: "f:1:5: unknown glyph '문' at 2,0"},
	{text: "#..>", want: "f:1:1: the world has no start; mark one with @"},
	{text: "#####\n#@.\n#..>#\n#####", want: "f:2:4: row 1 is 3 wide"},
	{text: "####\n\t#@>#", want: "f:2:1: unknown glyph '\\t'...indent every row alike"},
	{text: "#,#,#\n@,.,>", want: "f:1:2: ...put nothing between the cells"},
	{text: "```\n" + room + "```", want: "f:1:1: ...backticks"},
	{text: "@\ufe0f>", want: "f:1:2: the invisible character U+FE0F"},
	{text: "The cellar\n" + room, want: `f:1:1: the line "The cellar" above the grid looks like a title`},
	{text: "\nmap\n\n" + room, want: "f:2:1: ...title"},
	{text: "Dungeon\n" + room, want: "f:1:1: ...title"},
	{text: "Level #1\n========\n" + room, want: "f:1:1: ...title"},
	{text: "# my first map\n" + room, want: "f:1:1: ...title"},
	{text: "지하 1층\n" + room, want: "f:1:1: ...title"},
	{text: room + "by me, in May.", want: "f:4:1: ...below the grid looks like a note"},
	{text: "3 7\n" + room, want: "f:1:1: ...--format"},
	{text: room + " \n" + room, want: "f:4:1: there is a blank line inside the grid"},
	{text: "*****\n*S.E*\n*****", want: "f:1:1: unknown glyph '*'...add --wall '*' --start S --exit E"},
	{text: "+-+-+\n|S E|\n+-+-+", want: "...add --wall '+-|' --start S --exit E"},
	{text: "XXXXX\nXS.GX\nXXXXX", want: "...no start...add --wall X --start S --exit G"},
	{text: "#####\n#S.E#\n#####", want: "...no start; if S is the start and E is the exit, add --start S --exit E"},
	{text: "*****\n*S.E*\n*****", options: Options{Walls: "*"}, want: "...add --start S --exit E"},
	{text: room, options: Options{Exit: "E"}, want: "f: the exit is given as 'E', which is not in the grid"},
	{text: room, options: Options{Start: "0,0"}, want: "f:1:1: the start at 0,0 cannot be stood on"},
	{text: room, options: Options{Legend: "room.txt"}, want: "room.txt: a legend is taken from a world file"},
	{text: room, options: Options{Legend: "none.toml"}, want: "none.toml: cannot read the file"},
	{text: "1 2\n01", options: Options{Format: "boj-1194", Walls: "x"}, want: "f: the format boj-1194 fixes what each glyph means"},
	{text: "<map >", options: Options{Walls: "x"}, want: "f: walls are named by their glyphs"},
	{text: "<map >", options: Options{Start: "S"}, want: "f: the start is given as a glyph"},

	{text: "limit = 3", want: "f:1:1: the world file has no floor...--legend"},
	{text: "limt = 3" + oneFloor, want: `f:1:1: unknown key "limt"...did you mean "limit"?`},
	{text: "[[floors]]\ngrid = '@>'", want: `f:1:3: ...did you mean "floor"?`},
	{text: "[[floor]]\n  gird = '@>'", want: `f:2:3: ...did you mean "grid"?`},
	{text: "[legend]\nk = { give = 'key' }" + oneFloor, want: `f:2:7: ...did you mean "gives"?`},
	{text: "[legend]\nk = { colour = 'red' }" + oneFloor, want: "f:2:7: ...the keys are wall, start"},
	{text: oneFloor + "limit = 3", want: "f:4:1: limit is written below [[floor]]"},
	{text: "[legend]\nwin = 'all'" + oneFloor, want: "f:2:1: win is written below [legend]"},
	{text: "limit = '3'" + oneFloor, want: `f:1:9: limit cannot be the text "3"`},
	{text: "limit = -1" + oneFloor, want: "f:1:9: limit cannot be -1"},
	{text: "limit = 99999999999999999999" + oneFloor, want: "f:1:9: limit cannot be 9999"},
	{text: "limit = 1\nlimit = 2" + oneFloor, want: `f:2:1: "limit" is defined twice; it is also on line 1`},
	{text: "players = 2" + oneFloor, want: "f:3:9: players is 2, but there are 1"},
	{text: "start = 'S'" + oneFloor, want: `f:1:9: ...it takes "outside" or a place`},
	{text: "have = { a = 1.5 }" + oneFloor, want: "f:1:14: a cannot be 1.5"},
	{text: "win = ''" + oneFloor, want: "f:1:7: win cannot be"},
	{text: "win = 'exit and (a'" + oneFloor, want: `f:1:19: in the condition...expected ")"`},
	{text: "win = 'all gems'" + oneFloor, want: `f:1:8: "all" names "gems", which no pickup gives`},
	{text: "required = ['a',\n 'x']" + oneFloor, want: `f:2:3: required names "x"`},
	{text: "[legend]\nk = { cost = 0 }" + oneFloor, want: "f:2:14: cost cannot be 0; it takes a whole number from 1"},
	{text: "[legend]\nk = { wall = 'true' }" + oneFloor, want: "f:2:14: ...without quotes"},
	{text: "[legend]\nk = { oneway = 'north' }" + oneFloor, want: `f:2:16: ..."up", "down"`},
	{text: "[legend]\nk = { gives = 3 }" + oneFloor, want: "f:2:15: ...table of counts"},
	{text: "[legend]\nk = { needs = 'a && b' }" + oneFloor, want: "f:2:18: in the condition"},
	{text: "[legend]\nk = { link = 'ab' }" + oneFloor, want: `f:2:14: "ab" is not a glyph`},
	{text: "[legend]\nk = { link = 'k' }" + oneFloor, want: "f:4:13: the link at 4,0 has no target"},
	{text: "[legend]\nkey = {}" + oneFloor, want: `f:2:1: "key" is not a glyph`},
	{text: "[legend]\nk = 'key'" + oneFloor, want: "f:2:5: ...a table of traits"},
	{text: "[legend]\n~ = {}", want: "f:2:1: not valid TOML...in quotes"},
	{text: "win = exit", want: "f:1:7: not valid TOML...put text in quotes"},
	{text: "limit = 1\n```", want: "f:2:1: ...backticks"},
	{text: "win = “exit”", want: "f:1:7: ...straight quotes"},
	{text: "[legend]\nk = { wall: true }", want: "f:2:11: ...write = in place of :"},
	{text: "[legend]\nk = { wall = True }", want: "f:2:14: ...lower case"},
	{text: "[[floor]]\nfile = \"maps\\one.txt\"", want: "f:2:...single quotes"},
	{text: "[[floor]]\ngrid = \"@.\n.>\"", want: "f:2:8: ...between ''' and '''"},
	{text: "[[floor]]\ngrid = '''\n@>\n", want: "f:2:8: ...never closed"},
	{text: "[[floor]]\ngrid = [1]", want: "f:2:8: grid cannot be a list"},
	{text: "[[floor]]\ngrid = \"###\\n@문>\"", want: "f:2:15: unknown glyph '문' at 1,1"},
	{text: "[[floor]]\ngrid = \"@>\\n\\n..\"", want: "f:2:13: there is a blank line"},
	{text: "[[floor]]\nname = 'x'", want: "f:1:3: a floor has no grid and no file"},
	{text: oneFloor + "file = 'room.txt'", want: "f:4:1: a floor has both"},
	{text: "[[floor]]\nname = '2'\ngrid = '.'" + oneFloor, want: `f:2:8: two floors are named "2"`},
	{text: "[[floor]]\nfile = 'none.txt'", want: "f:2:9: none.txt: cannot read the file"},
	{text: "[[floor]]\nfile = 'bad.txt'", want: "bad.txt:2:2: unknown glyph"},
	{text: "[[floor]]\nfile = 'latin.txt'", want: "latin.txt:1:2: byte 0xE9"},
	{text: "[[floor]]\nfile = 'a.toml'", want: "f:2:9: a.toml is a world file, and world files cannot include each other"},
	{text: oneFloor + "[[accept]]\nkind = 'softlok'", want: `f:4:3: ...did you mean "softlock"?`},
	{text: oneFloor + "[[accept]]\nkind = 'softlock'\nat = '1,0'", want: "f:4:3: an accepted finding has no reason"},
	{text: oneFloor + "[[accept]]\nraeson = ''", want: `f:5:1: ...did you mean "reason"?`},
}

func matches(text, pattern string) bool {
	parts := strings.Split(pattern, "...")
	text, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1:] {
		if ok {
			_, text, ok = strings.Cut(text, part)
		}
	}
	return ok
}

func TestBadInput(t *testing.T) {
	for _, c := range badInputs {
		c.options.ReadFile = disk.read
		worlds, err := Parse("f", []byte(c.text), c.options)
		if bad, ok := errors.AsType[*world.Error](err); ok {
			if regexp.MustCompile(` --[a-z]`).MatchString(bad.Error()) {
				t.Errorf("%q: the library's error names a flag: %v", c.text, bad)
			}
			bad.Hint = cmp.Or(bad.FlagHint, bad.Hint)
		}
		if err == nil || worlds != nil || !matches(err.Error(), c.want) {
			t.Errorf("%q:\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestTooManyRows(t *testing.T) {
	_, err := Parse("f", []byte(strings.Repeat("#\n", world.MaxCells/32+1)), Options{})
	if err == nil || !strings.Contains(err.Error(), "too tall") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range badInputs {
		f.Add([]byte(c.text), c.options.Walls, c.options.Start, c.options.Exit)
	}
	for seed := range uint64(20) {
		f.Add([]byte(randomSketch(seed).String()), "", "", "")
	}
	f.Fuzz(func(t *testing.T, data []byte, walls, start, exit string) {
		worlds, err := Parse("f", data, Options{Walls: walls, Start: start, Exit: exit, ReadFile: disk.read})
		if err != nil {
			if bad, ok := errors.AsType[*world.Error](err); !ok || bad.File == "" {
				t.Fatalf("an error that names no file: %v", err)
			}
			return
		}
		for _, w := range worlds {
			if len(w.Starts)+len(w.Ring) == 0 || len(w.Starts) > world.MaxPlayers || outline(w) == "" {
				t.Fatalf("%d starts", len(w.Starts))
			}
		}
	})
}
