package starter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

func (w *writer) inventory() {
	var levels, layers []string
	for _, l := range w.Levels {
		levels = append(levels, l.Name)
	}
	w.section("Levels, in order", first(levels, mostLevels))
	for _, name := range w.layers {
		layers = append(layers, name+": "+cmp.Or(w.layerCount[name].list(mostValues), "empty"))
	}
	w.section("Layers", layers...)

	var kinds []*kind
	hasWallTiles := slices.ContainsFunc(w.withRole(wall), func(k *kind) bool { return !k.isObject() })
	images, numbers, properties := tallies{}, tallies{}, tallies{}
	for _, k := range w.kinds {
		switch name, isProperty := strings.CutPrefix(k.by(), "property."); {
		case k.isObject():
			kinds = append(kinds, k)
		case isProperty && !strings.ContainsFunc(name, unicode.IsLetter): // it is an index into something of the game's
		case isProperty:
			properties.add(name, k.tests[0].text, k.count())
		case k.by() == "image":
			images.add(k.tests[0].text, k.name, k.count())
		case k.by() != "layer":
			kinds = append(kinds, k)
		case slices.Contains([]role{key, door, pickup, chest, link, button}, roleOf(k.name)) || k.role == unknown && !hasWallTiles:
			for _, t := range filter(k.things, func(t *thing) bool { return t.Tile != nil && t.picture() == "" && t.Class == "" }) {
				numbers.add(k.name, strconv.Itoa(t.Tile.ID), t.Count)
			}
		}
	}
	w.section("Tiles by layer and image, with the number of cells", images.lines(mostTiles)...)
	w.section("Tiles by layer and id, with the number of cells", numbers.lines(mostTiles)...)
	w.section("Properties of tiles, with the number of cells", properties.lines(2*mostValues)...)
	if len(kinds) > 0 {
		w.printf("#\n# What a rule can match, how many there are, and their properties:\n")
	}
	for _, k := range kinds[:min(len(kinds), mostKinds)] {
		w.describe(k)
	}
	if len(kinds) > mostKinds {
		w.comment("  ", fmt.Sprintf("and %d more", len(kinds)-mostKinds))
	}
}

func (w *writer) section(title string, lines ...string) {
	if len(lines) > 0 {
		w.printf("#\n# %s:\n", title)
	}
	for _, line := range lines {
		w.comment("  ", line)
	}
}

type tallies map[string]tally

func (t tallies) add(name, text string, n int) {
	if t[name] == nil {
		t[name] = tally{}
	}
	t[name][text] += n
}

func (t tallies) lines(most int) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(t)) {
		lines = append(lines, name+": "+t[name].list(most))
	}
	return lines
}

func (w *writer) describe(k *kind) {
	line := fmt.Sprintf("%s (%d)", strings.Trim(table(k.match()...), "{ }"), k.count())
	if k.by() == "value" && k.name != "" {
		line += ", named " + k.name
	}
	if marked := total(filter(k.things, (*thing).hasMarkup)); marked > 0 {
		line += fmt.Sprintf(", of which %d with markup", marked)
	}
	w.comment("  ", line)
	if !k.isObject() || k.things[0].kind != k {
		return
	}
	if names := k.values("name"); len(names) > 0 && k.by() != "name" {
		w.comment("      ", "named: "+names.list(mostValues))
	}
	for _, field := range k.properties() {
		w.comment("      ", nameOf(field)+": "+shownValues(k, nameOf(field)).list(mostValues))
	}
}

func shownValues(k *kind, property string) tally {
	values := tally{}
	for _, t := range k.things {
		value, has := t.Properties.Get(property)
		if has && len(value) == 0 {
			values["(empty)"]++
		}
		for _, s := range value {
			switch {
			case s.IsRef:
				values["(reference)"]++
			case s.Point != nil:
				values["(point)"]++
			default:
				values[s.Text]++
			}
		}
	}
	return values
}
