package draft

import (
	"image"
	"testing"
)

// FuzzEdits holds every edit of any text to an error, or to a text that is still TOML.
func FuzzEdits(f *testing.F) {
	for _, text := range []string{
		"limit = 3 # tight\n" + floorText("####\n#@>#\n####") + floorText("a.A"),
		`floor = [{ name = "é", grid = "@.\n.>" }]`,
		"legend = { y = {} }\njump = [\n{ up = 1 },\n]\n[[floor]]\r\n  grid = '''\r\n  @.\r\n  '''",
		"legend.1 = { link = '1' }\nstart = '0,0'\n[[floor]]\ngrid = ['1.', '.1']",
	} {
		for do := range uint8(5) {
			f.Add(text, do, do, int8(0), int8(1), int8(1), "limit", "9")
		}
	}
	var brushes []string
	for _, family := range Families() {
		for _, brush := range family {
			brushes = append(brushes, brush.Name)
		}
	}
	f.Fuzz(func(t *testing.T, text string, do, brush uint8, floor, x, y int8, key, value string) {
		at := image.Pt(int(x), int(y))
		edit := Edit{
			Do:    []string{"paint", "resize", "add floor", "remove floor", "set"}[do%5],
			Floor: int(floor), Brush: brushes[int(brush)%len(brushes)], Cells: []image.Point{{}, at}, Size: at, Key: key, Value: value,
		}
		Draft{Files: map[string]string{"f.toml": text}}.Form("f.toml")
		if edited, err := edit.Apply(text); err == nil {
			if _, err := parse(edited); err != nil {
				t.Fatalf("%v\n%s", err, edited)
			}
		}
	})
}
