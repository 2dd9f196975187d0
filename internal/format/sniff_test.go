package format

import (
	"fmt"
	"strings"
	"testing"
)

func TestDamagedJSONIsNoGrid(t *testing.T) {
	const level = `{"floor": [{"grid": "@>"}]}`
	for _, text := range []string{"// exported\n" + level, "```json\n" + level + "\n```"} {
		if _, err := Parse("f.json", []byte(text), Options{}); !strings.Contains(fmt.Sprint(err), "f.json:1:1: the file is not valid JSON") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAWholeNumberInJSONMayHaveAPoint(t *testing.T) {
	for limit, want := range map[string]int{"10.0": 10, "0.00": 0, "100": 100, "1.50": -1, "1.5e0": -1} {
		worlds, err := Parse("f.json", []byte(`{"floor": [{"grid": "@>"}], "limit": `+limit+`}`), Options{})
		if (err != nil) != (want < 0) || err == nil && worlds[0].Limit != want {
			t.Errorf("%s: %v", limit, err)
		}
	}
}
