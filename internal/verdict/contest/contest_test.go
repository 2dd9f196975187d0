package contest

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

const splitVault = "#######\n#a...b#\n##.@.##\n##...Bc\n#######\n"

var cases = []struct{ format, input, want string }{
	{"boj-9328", "2\n3 5\n*****\n.a*$B\n**$A*\nb\n1 3\n$A$\n0\n", "2 2"},
	{"boj-9328", "1\n3 3\n***\n*$A\n***\n0\n1\n3 3\n***\n*$A\n***\nza\n", "0 1"},
	{"boj-1194", "1 6\nb.0B.1\n2 3\n0A1\n##a\n1 2\n0.\n", "7 -1 -1"},
	{"boj-17836", "2 3 3\n0 1 1\n2 1 0\n2 3 2\n0 1 1\n2 1 0\n2 2 9\n0 1\n1 0\n", "3 Fail Fail"},
	{"boj-17836", "1 20 19\n2" + strings.Repeat(" 1", 18) + " 0\n", "19"},
	{"boj-2206", "1 3\n010\n1 4\n0110\n1 1\n0\n", "3 -1 1"},
	{"boj-14442", "2 10 2\n0110000000\n1111111110\n1 5 2\n01110\n1 3 99999999999\n010", "11 -1 3"},
	{"leetcode-864", "[\"b@A\",\"#.a\"]\nInput: grid = [\n \"@Aa\"\n]\n[\"@\"]", "4 -1 0"},
	{"leetcode-864", "Input: [\"@.a\"]\n输入：grid = [\"@a\"]\n输入：[\"@\"]\n输入: [\"a..@\"]", "2 1 0 3"},
	{"leetcode-1293", "Input: \ngrid = \n[[0,1],\n [1,0]], \nk = 1\n输入： grid = [[0,1],[1,0]]，k = 0", "2 -1"},
	{"leetcode-1293", "[[0,1],[1,0]]\n0\ngrid = [[0,1],[1,0]], k = 1\n", "-1 2"},
	{"aoc-2019-18", "#####\n#a@b#\n#####\n\n\n" + splitVault, "3 12 4"},
	{"sokoban", "; 1\n  ####\n###. #\n#@-$_#\n#    #\n######\nTitle: #2\n-----\n#+$ #\n\n### Two blocks ###\n#@$$ .#  ; stuck\n\n*****\n\n#*@#\n\n@$ . *\n", "4 -1 -1 0 2"},
}

func run(format string, in io.Reader, limits Limits) (string, error) {
	var out strings.Builder
	err := Run(context.Background(), format, "in", in, &out, limits)
	return strings.Join(strings.Fields(out.String()), " "), err
}

func asUTF16(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestAnswersHoweverTheInputWasSaved(t *testing.T) {
	for _, c := range cases {
		for name, input := range map[string]string{
			"clean":           c.input,
			"CRLF":            strings.ReplaceAll(c.input, "\n", "\r\n"),
			"byte-order mark": "\ufeff" + c.input,
			"UTF-16":          asUTF16(c.input),
			"no-break spaces": strings.ReplaceAll(c.input, " ", "\u00a0"),
			"padded":          "\n\n  " + strings.ReplaceAll(c.input, "\n", " \t\n  ") + "\n\n",
		} {
			for _, in := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
				if got, err := run(c.format, in, Limits{}); got != c.want || err != nil {
					t.Errorf("%s, %s: got %q, %v; want %q\n%s", c.format, name, got, err, c.want, c.input)
				}
			}
		}
	}
}

func TestCasesThatStraddleTheBufferAreReadWhole(t *testing.T) {
	const copies = 4000
	for _, c := range cases {
		got, err := run(c.format, strings.NewReader(strings.Repeat(c.input+"\n\n", copies)), Limits{})
		if want := strings.TrimSpace(strings.Repeat(c.want+" ", copies)); got != want || err != nil {
			t.Errorf("%s: %v, or the answers differ", c.format, err)
		}
	}
}

func TestAMalformedCaseIsLocated(t *testing.T) {
	for _, c := range []struct{ format, input, answers, message string }{
		{"boj-1194", "1 2\n01\n3 2\n01\n..\n", "1", "in:6:1: case 2 ends after 2 of its 3 rows"},
		{"boj-1194", "2 3\n0.1\n..\n", "", "in:3:3: row 2 of case 1 has 2 cells, not 3"},
		{"boj-1194", "2 3\n0.1\n.?.\n", "", "in:3:2: unknown glyph '?'"},
		{"boj-1194", "1 2\n.1\n", "", "no start; mark it with 0"},
		{"boj-1194", "99999 99999\n", "", "in:1:1: the floor is 99999 x 99999"},
		{"boj-9328", "2\n1 1\n$\n0\n", "1", "expected the height H, but the input ends"},
		{"boj-17836", "1 3 5\n0 3 0\n", "", `in:2:3: "3" is not a digit from 0 to 2`},
		{"boj-2206", "1 3 1\n010\n", "", "in:1:"},
		{"leetcode-864", `["@.","a"]`, "", "in:1:9: row 2 of case 1 has 1 cells, not 2"},
		{"leetcode-1293", "Input: [[0,1]]\nOutput: 1", "", "expected the count of walls k"},
		{"leetcode-1293", "[[0,1]]", "", "expected the count of walls k"},
		{"sokoban", "#@$.#\n\n#####\n#@x.#\n", "1", "in:4:3: unknown glyph 'x'"},
		{"sokoban", "#@$ #\n", "", "in:1:1: the level has no goal"},
		{"sokoban", "# $.#\n", "", "no start; mark it with @"},
		{"sokoban", "#@$.@#\n", "", "2 starts"},
		{"boj-119", "", "", "did you mean boj-1194?"},
	} {
		got, err := run(c.format, strings.NewReader(c.input), Limits{})
		if got != c.answers || err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%q: got %q, %v; want %q, %s", c.input, got, err, c.answers, c.message)
		}
	}
}

func TestACaseThatRunsOutOfMemoryIsUndecided(t *testing.T) {
	if got, err := run("aoc-2019-18", strings.NewReader(splitVault), Limits{Memory: 1}); got != "undecided undecided" || !errors.Is(err, ErrUndecided) {
		t.Errorf("got %q, %v", got, err)
	}
}
