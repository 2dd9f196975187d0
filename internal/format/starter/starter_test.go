package starter_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/format/starter"
	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

func draft(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "map")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	project, err := format.Describe(path)
	if err != nil {
		t.Fatal(err)
	}
	return starter.Write(project, "map").Text
}

func TestTheLikelyRulesLoad(t *testing.T) {
	parts := `<tileset firstgid="4"><tile id="1">` + et.Properties("entity=key_a") + `</tile><tile id="2">` + et.Properties("entity=door_a_left") + `</tile></tileset>`
	for _, c := range []struct {
		et.Case
		says []string
	}{
		{et.Case{Name: "by names", Picture: "#@*+>.*+.", Things: []string{"3,0 spends key=1", "7,0 needs Lever#6", "uncovered Door EnemySpawn"},
			Map: et.TMX(".........", et.Layer("Collisions", "4........"), et.Layer("Wall shadows", ".4......."), et.Objects("o",
				et.Object(1, "PlayerStart", 1, 0), et.Object(2, "Key", 2, 0), et.Object(3, "LockedDoor", 3, 0), et.Object(4, "Goal", 4, 0),
				et.Object(5, "Door", 5, 0), et.Object(6, "Lever", 6, 0, "a:object=7", "b=x"), et.Object(7, "Gate", 7, 0), et.Object(8, "EnemySpawn", 8, 0)))},
			[]string{"QUESTION: is the key used up?", "QUESTION: is it a lock, a link or scenery?", `class = "Lever" (1)`, "b: x (1)", "Collisions: tiles (1)"}},
		{et.Case{Name: "by parts of a tile's property", Map: et.TMX("@56#", parts), Picture: "@*+#", Things: []string{"2,0 needs key_a"}},
			[]string{"entity: door_a_left (1), key_a (1)", "is there a place to reach?"}},
		{et.Case{Name: "markup is left alone", Map: et.TMX("@.#", et.Objects("o", et.Object(1, "Key", 1, 0, "gives=gem"))), Picture: "@*#",
			Things: []string{"1,0 gives gem=1"}}, []string{"of which 1 with markup"}},
		{et.Case{Name: "awkward names", Map: et.TMX("@.#", et.Objects("a&#10;b", et.Object(1, `Coin &quot;{x}\&#10;[y]&#127;`, 1, 0, "a b=c\nd"))), Picture: "@*#"}, nil},
		{et.Case{Name: "nothing to go by", Map: et.TMX("44"), Error: "nothing in the map is a wall"},
			[]string{"what blocks the way?", "where does the player begin?"}},
	} {
		text := draft(t, c.Map)
		for _, want := range c.says {
			if !strings.Contains(text, want) {
				t.Errorf("%s: there is no %q in:\n%s", c.Name, want, text)
			}
		}
		c.Rules = text
		et.Run(t, []et.Case{c.Case})

		// Every rule that is written as a comment must be one when the user takes it up.
		takenUp := regexp.MustCompile(`(?m)^# (\[\[rule\]\]|[a-z_]+ = ["{\[t].*)$`).ReplaceAllString(text, "$1")
		_, err := et.Files{"map": c.Map, "w.toml": takenUp}.Parse("w.toml", format.Options{})
		if err != nil && !strings.Contains(err.Error(), "is off level") {
			t.Errorf("%s: %v\n%s", c.Name, err, takenUp)
		}
	}
}
