package tomlpos

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/latchkey/latchkey/internal/format/decode"
	"github.com/latchkey/latchkey/internal/model/world"
)

const sample = `# a comment with [ and "
"문" = { a = 0x10, b.c = [ [true], "x" ] }
[[t]]
s = """
ab"""
[[t]]
[t.u]
n = 1.5
`

func TestValuesKnowWhereTheyAre(t *testing.T) {
	root, err := Parse("f", []byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	table, list := root.Get("문"), root.Get("문").Get("b").Get("c")
	for want, got := range map[string]world.Source{
		"f:2:1": table.KeySource, "f:2:7": table.Source, "f:2:13": table.Get("a").Source,
		"f:2:25": list.Source, "f:2:27": list.List()[0].Source, "f:2:36": list.List()[1].Setting().Source,
		"f:5:1": root.Get("t").List()[0].Get("s").Setting().Source, "f:8:5": root.Get("t").List()[1].Get("u").Get("n").Source,
	} {
		if got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if table.Get("a").Int(0, 99) != 16 || !list.List()[0].List()[0].Bool() || root.Get("absent").Get("x").Text() != "" || root.Err() != nil {
		t.Errorf("wrong values, or %v", root.Err())
	}
	table.Get("a").Text()
	table.Only("it", "b")
	if err := root.Err(); err == nil || err.Error() != "f:2:13: a cannot be 0x10; it takes text in quotes" {
		t.Errorf("the first error is %v", err)
	}
}

func TestSyntaxErrorsAreReportedWhereTheyBegin(t *testing.T) {
	for text, want := range map[string]string{
		"k = { a = 1\nD = { b = 2 }\n[[floor]]":            "f:1:5: not valid TOML: this { is never closed",
		"k = [\n{ a = 1 },\n{ a = 2,\n]\nb = 1":            "f:3:1: not valid TOML: this { is never closed",
		"k = [1,\n2\nb = [3] # ]":                          "f:1:5: not valid TOML: this [ is never closed",
		"[legend\nk = 1":                                   "f:1:1: not valid TOML: this [ is never closed",
		"a = 1\ng = '''\n#@>\n":                            "f:2:5: not valid TOML: this ''' is never closed",
		"[[f]]\ng = '''\n@.\n[[f]]\ngrid = '''\n.>\n'''\n": "f:2:5: not valid TOML: this ''' is never closed",
		"g = \"\"\"\n@>\n'''":                              `f:1:5: not valid TOML: this """ is never closed`,
		"a = { b = \"x }\nc = \"y\"":                       `f:1:11: not valid TOML: this " is never closed`,
		"a = [\n1,\nx]":                                    "f:3:1: ",
		"a = { b = it's }":                                 "put text in quotes",
		"a = \"x”":                                         "straight quotes",
		`a = "maps\one.txt"`:                               "single quotes",
		`a = "C:\Users\me"`:                                "single quotes",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, text := range map[string]string{
		"nested more than 64":          "a = " + strings.Repeat("[", 100_000),
		"more than 4000000 keys":       "a = [" + strings.Repeat("1,", maxValues) + "]",
		"more than 4000000 keys and v": strings.Repeat("a.", maxValues) + "a = 1",
		"more than 64 MiB of keys":     strings.Repeat("a", maxText+1) + " = 1",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	punctuation := strings.Repeat("[.", maxValues)
	if _, err := Parse("f", []byte("#"+punctuation+"\na = '''"+punctuation+"''''\nb = \"\\\""+punctuation+`"`)); err != nil {
		t.Errorf("strings and comments were counted: %v", err)
	}
}

// The library's own decoder judges which documents are valid, and what they hold.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		sample, "a=1\na=2", "[a]\n[a]", "[a.b]\n[a]\nb.c=1", "a.b=1\n[a]", "a.b=1\n[a.c]", "a=[]\n[[a]]", "a={}\n[a.b]", "[[a]]\n[a]",
		"[a.b.c]\n[a]\nb.d=1", "a={b=1,b=2}", "a={b={},b.c=1}", "[[a.b]]\n[a]\nb.c=1", "a=\"\"\"x\\\n  y\\n\\u00e9\\x41\\\n\"\"\"", "a='''x\ny'''", "a = ",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := decode.Text("f", data)
		if err != nil || checkSize("f", text) != nil {
			return
		}
		var want map[string]any
		wantErr := toml.Unmarshal(text, &want)
		root, err := Parse("f", text)
		if err != nil {
			if bad, ok := errors.AsType[*world.Error](err); !ok || bad.Line < 1 || bad.Column < 1 || wantErr == nil {
				t.Fatalf("got %v; the decoder says %v", err, wantErr)
			}
		} else if wantErr == nil {
			compare(t, text, root, want)
		} else if !hasUncheckedScalar(root) {
			t.Fatalf("accepted, but the decoder says %v", wantErr)
		}
	})
}

// hasUncheckedScalar reports whether there is a value whose range only a getter tests.
func hasUncheckedScalar(v *Value) bool {
	for _, child := range v.children {
		if hasUncheckedScalar(child) {
			return true
		}
	}
	return v.kind == Date || v.kind == Float || v.kind == Integer && len(v.data) > 15
}

func compare(t *testing.T, text []byte, v *Value, want any) {
	switch want := want.(type) {
	case map[string]any:
		if len(v.Fields()) != len(want) {
			t.Fatalf("%d keys, want %v", len(v.Fields()), want)
		}
		for key, value := range want {
			compare(t, text, v.Get(key), value)
		}
	case []any:
		if v.Kind() != Array || len(v.List()) != len(want) {
			t.Fatalf("%v of %d, want %v", v.Kind(), len(v.List()), want)
		}
		for i, value := range want {
			compare(t, text, v.List()[i], value)
		}
	case int64:
		if got := v.Int(int(want), int(want)); v.Err() != nil {
			t.Fatalf("got %d, %v", got, v.Err())
		}
	case string:
		if v.Text() != want {
			t.Fatalf("got %q, want %q", v.Text(), want)
		}
		if _, _, locate := v.Bytes(); locate != nil {
			lines := bytes.Split(text, []byte("\n"))
			for offset, r := range want {
				at := locate(offset)
				if written := []rune(string(lines[at.Line-1]) + "\n")[at.Column-1]; written != r && written != '\\' {
					t.Fatalf("%q is not at %v", r, at)
				}
			}
		}
	}
}
