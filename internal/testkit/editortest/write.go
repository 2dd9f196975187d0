package editortest

import (
	"fmt"
	"html"
	"strings"
)

// Properties writes "name=value" or "name:type=value" as Tiled's XML.
func Properties(pairs ...string) string {
	text := "<properties>"
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		name, kind, _ := strings.Cut(name, ":")
		text += fmt.Sprintf(`<property name="%s" type="%s" value="%s"/>`, name, kind, html.EscapeString(value))
	}
	return text + "</properties>"
}

// Object writes a Tiled object that fills one cell of ten pixels.
func Object(id int, class string, x, y int, pairs ...string) string {
	return fmt.Sprintf(`<object id="%d" type="%s" x="%d" y="%d" width="10" height="10">%s</object>`, id, class, 10*x, 10*y, Properties(pairs...))
}

// Objects writes a Tiled object layer.
func Objects(name string, objects ...string) string {
	return `<objectgroup name="` + name + `">` + strings.Join(objects, "\n") + "</objectgroup>"
}

// Tileset has tile 1 as a wall, 2 as the start and 3 as the exit.
const Tileset = `<tileset firstgid="1" name="base" tilewidth="10" tileheight="10"><image source="art/base.png"/>` +
	`<tile id="0"><properties><property name="wall" type="bool" value="true"/></properties></tile>` +
	`<tile id="1"><properties><property name="start" type="bool" value="true"/></properties></tile>` +
	`<tile id="2"><properties><property name="exit" type="bool" value="true"/></properties></tile></tileset>`

// Layer writes a Tiled layer from rows separated by spaces: . is empty, #, @ and > are from [Tileset], and a digit is that tile.
func Layer(name, rows string) string {
	var gids []string
	for _, glyph := range strings.ReplaceAll(rows, " ", "") {
		gids = append(gids, strings.NewReplacer(".", "0", "#", "1", "@", "2", ">", "3").Replace(string(glyph)))
	}
	return fmt.Sprintf(`<layer name="%s" %s><data encoding="csv">%s</data></layer>`, name, size(rows), strings.Join(gids, ","))
}

func size(rows string) string {
	split := strings.Fields(rows)
	return fmt.Sprintf(`width="%d" height="%d"`, len(split[0]), len(split))
}

// TMX writes a map with [Tileset], a [Layer] named ground, and more elements.
func TMX(rows string, more ...string) string {
	return `<map orientation="orthogonal" tilewidth="10" tileheight="10" ` + size(rows) + ">\n" +
		Tileset + "\n" + Layer("ground", rows) + "\n" + strings.Join(more, "\n") + "</map>"
}
