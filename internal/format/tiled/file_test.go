package tiled_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/format"
	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

const project = `{"folders":["maps"],"propertyTypes":[
	{"type":"enum","name":"Item","storageType":"int","values":["lamp","rope"]},
	{"type":"class","name":"Lock","members":[{"name":"key","type":"string","value":"iron"},{"name":"self","type":"class","propertyType":"Lock","value":{}}]},
	{"type":"class","name":"Rope","members":[{"name":"gives","type":"int","propertyType":"Item","value":1}]},
	{"type":"class","name":"Door","members":[{"name":"lock","type":"class","propertyType":"Lock","value":{}}]},
	{"type":"class","name":"Mud","members":[{"name":"cost","type":"int","value":6}]}]}`

func fileCases() []et.Case {
	cost := func(n string) string { return et.Properties("cost:int=" + n) }
	using := func(source string) string { return et.TMX("@#4", `<tileset firstgid="4" source="`+source+`"/>`) }
	instance := et.TMX("@#", et.Objects("o", `<object id="1" template="t.tx"/>`))
	keyed := et.TMX("@.#", et.Objects("o", et.Object(1, "Key", 1, 0)))
	const twoMaps = `{"type":"world","maps":[{"fileName":"a.tmx","x":-30,"y":0},{"fileName":"sub/b.json","x":0,"y":0}]}`
	return []et.Case{
		{Name: "external xml tileset", Map: using(`sets\\my 타일.TSX`), Picture: "@#*",
			Files: et.Files{"sets/my 타일.TSX": "\ufeff<tileset><tile id=\"0\">" + et.Properties("gives=key") + "</tile></tileset>"}},
		{Name: "external json tileset", Map: using("s.tsx"), Picture: "@#*",
			Files: et.Files{"s.tsx": `{"type":"tileset","tiles":[{"id":0,"properties":[{"name":"gives","value":"key"}]}]}`}},
		{Name: "the nearest property wins", Picture: "@???????#", Rules: "project = 'p.tiled-project'",
			Things: []string{"1,0 cost 2", "2,0 cost 3", "3,0 cost 4", "4,0 cost 5", "5,0 cost 6", "6,0 cost 7", "7,0 cost 8"},
			Map: et.TMX("@.......#", `<tileset firstgid="4" source="art/s.tsx"/><group>`+cost("8"), et.Objects("o", cost("7"),
				`<object template="art/t.tx" x="10" y="10">`+cost("2")+`</object>`, `<object template="art/t.tx" x="20" y="10"/>`,
				`<object type="Mud" gid="4" x="30" y="10"/>`, `<object type="Mud" gid="5" x="40" y="10"/>`,
				et.Object(5, "Mud", 5, 0), et.Object(6, "", 6, 0)), et.Objects("p", et.Object(7, "", 7, 0)), "</group>"),
			Files: et.Files{"p.tiled-project": project,
				"art/s.tsx": `<tileset tilewidth="10" tileheight="10">` + cost("5") + `<tile id="0">` + cost("4") + `</tile></tileset>`,
				"art/t.tx":  `<template><tileset firstgid="1" source="s.tsx"/><object gid="1" width="10" height="10">` + cost("3") + `</object></template>`}},
		{Name: "a json template gives its class and shape", Picture: "@++ .+#", Rules: "[[rule]]\nmatch = { class = 'Gate', name = 'north' }\nneeds = 'key'",
			Map:   et.TMX("@.. ..#", et.Objects("o", `<object id="1" template="t.tj" x="10"/>`)),
			Files: et.Files{"t.tj": `{"type":"template","object":{"type":"Gate","name":"north","polygon":[{"x":0,"y":0},{"x":22,"y":0},{"x":0,"y":22}]}}`}},
		{Name: "enums and nested classes", Picture: "@*+#", Things: []string{"1,0 gives rope=1", "2,0 needs iron"},
			Rules: "project = 'p'\n[[rule]]\nmatch.class = 'Door'\nneeds = '{lock.key}'", Files: et.Files{"p": project},
			Map: et.TMX("@..#", et.Objects("o", et.Object(1, "Rope", 1, 0), et.Object(2, "Door", 2, 0)))},
		{Name: "object types in xml", Map: keyed, Rules: "project = 'p'", Picture: "@*#", Files: et.Files{"p": `{"objectTypesFile":"t"}`,
			"t": `<objecttypes><objecttype name="Key"><property name="gives" type="string" default="key"/></objecttype></objecttypes>`}},
		{Name: "object types in json", Map: keyed, Rules: "project = 'p'", Picture: "@*#", Files: et.Files{"p": `{"objectTypesFile":"t"}`,
			"t": `[{"name":"Key","properties":[{"name":"gives","type":"string","value":"key"}]}]`}},
		{Name: "collision shapes are a tag", Rules: "[[rule]]\nmatch.tag = 'collision'\nwall = true", Picture: "@#.#",
			Files: et.Files{"s": `{"type":"tileset","tiles":[{"id":0,"objectgroup":{"objects":[{"id":1}]}}]}`},
			Map: et.TMX("@456", `<tileset firstgid="4"><tile id="0"><objectgroup><object/></objectgroup></tile><tile id="1"><objectgroup/></tile></tileset>`,
				`<tileset firstgid="6" source="s"/>`)},
		{Name: "world", Map: twoMaps, Rules: "adjoin = true", Picture: "#@. | .># ...", Things: []string{"floor b from 0,0 on sheet 0"},
			Files: et.Files{"a.tmx": et.TMX("#@."), "sub/b.json": jsonLayer(`"data":[0,3,1,0,0,0]`)}},
		{Name: "maps do not adjoin unasked", Map: twoMaps, Picture: "#@. | .>#", Things: []string{"floor b from 0,0 on sheet 1"},
			Files: et.Files{"a.tmx": et.TMX("#@."), "sub/b.json": et.TMX(".>#")}},

		{Name: "automapping's own tileset", Map: using(":/automap-tiles.tsx"), Picture: "@#."},
		{Name: "whole numbers as scripts write them", Picture: "@#>", Map: `{"width":3.0,"height":1E0,"tilewidth":10.0,"tileheight":10.0,
			"tilesets":[{"firstgid":1.0,"tiles":[{"id":0.0,"properties":[{"name":"wall","value":true}]},{"id":1.0,"properties":[{"name":"exit","value":true}]}]}],
			"layers":[{"type":"tilelayer","width":3.0,"height":1.0,"data":[0.0,2.147483649E9,0e0]},{"type":"objectgroup","objects":[
			{"id":1.0,"properties":[{"name":"start","value":true}]},{"id":2.0,"gid":2.0,"x":20,"y":10,"width":10,"height":10}]}]}`},

		{Name: "half a cell", Map: "{\"layers\":[],\n\"width\":2.5}", Error: `map:2:9: 2.5 is not a whole number`},
		{Name: "half a tile", Map: jsonLayer(`"data":[0,1.5,0,0,0,0]`), Error: "where a tile's number should be"},
		{Name: "missing tileset", Map: using("gone.tsx"), Error: "map:4: the tileset gone.tsx does not exist"},
		{Name: "empty tileset", Map: using("s.tsx"), Files: et.Files{"s.tsx": ""}, Error: "s.tsx: the file is empty"},
		{Name: "missing template", Map: instance, Error: "the template t.tx does not exist"},
		{Name: "missing map", Map: twoMaps, Error: "the map a.tmx does not exist"},
		{Name: "missing project", Map: et.TMX("@#"), Rules: "project = 'p'", Error: "the Tiled project p does not exist"},
		{Name: "a tile of no tileset", Map: strings.Replace(et.TMX("@#"), `firstgid="1"`, `firstgid="2"`, 1), Error: "tile 1 is in none of the tilesets"},
		{Name: "a map as its own tileset", Map: using("map"), Error: "map should be a tileset, but is a map"},
		{Name: "a tileset that includes itself", Map: using("s.tsx"), Files: et.Files{"s.tsx": `<tileset source="s.tsx"/>`}, Error: "only refers to another file"},
		{Name: "a template of itself", Map: instance, Files: et.Files{"t.tx": `<template><object template="t.tx"/></template>`}, Error: "uses a template itself"},
		{Name: "a world in itself", Map: `{"maps":[{"fileName":"map"}]}`, Error: "map should be a map, but is a world"},
		{Name: "a tileset alone", Map: `<?xml version="1.0"?><tileset/>`, Error: "this is a tileset, not a Tiled map"},
		{Name: "bad pattern", Map: `{"patterns":[{"regexp":"("}]}`, Error: "not a regular expression with two groups"},
	}
}

func TestFiles(t *testing.T) { et.Run(t, fileCases()) }

// onDisk is for what is found by listing a folder.
func onDisk(t *testing.T, files et.Files, path string, options format.Options) (string, error) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	worlds, err := format.Parse(path, []byte(files[path]), options)
	if err != nil {
		return "", err
	}
	return et.Picture(worlds[0]) + "\n" + strings.Join(et.Things(worlds[0]), "\n"), nil
}

func TestTheProjectIsFound(t *testing.T) {
	level := et.TMX("@.#", et.Objects("o", et.Object(1, "Rope", 1, 0)))
	for path, want := range map[string]string{"a.TMX": "@*#", "maps/deep/a.tmx": "@*#", "unlisted/a.tmx": "@.#"} {
		if got, err := onDisk(t, et.Files{path: level, "game.Tiled-Project": project}, path, format.Options{}); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, %v, want %s", path, got, err, want)
		}
	}
	_, err := onDisk(t, et.Files{"a.tmx": level, "1.tiled-project": project, "2.tiled-project": project}, "a.tmx", format.Options{})
	if err == nil || !strings.Contains(err.Error(), "could come from 1.tiled-project or from 2.tiled-project") {
		t.Errorf("with two projects, got the error %v", err)
	}
}

func TestAWorldsPatternPlacesMaps(t *testing.T) {
	got, err := onDisk(t, et.Files{
		"all.world": `{"patterns":[{"regexp":"m(\\d+)_(\\d+)\\.tmx","multiplierX":20,"multiplierY":10,"offsetX":5}]}`,
		"m0_0.tmx":  et.TMX("#@"), "m1_0.tmx": et.TMX(">#"), "m5_0.tmx": et.TMX("##"), "other.tmx": "", "r.toml": "adjoin = true",
	}, "all.world", format.Options{Legend: "r.toml"})
	for _, want := range []string{"#@ | ># | ##\n", "floor m1_0 from 0,0 on sheet 0", "floor m5_0 from 0,0 on sheet 1"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, %v, want %q in it", got, err, want)
		}
	}
}
