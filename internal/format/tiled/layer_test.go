package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"

	"github.com/latchkey/latchkey/internal/format"
	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

const jsonTileset = `{"firstgid":1,"name":"base","tilewidth":10,"tileheight":10,"tiles":[
	{"id":0,"properties":[{"name":"wall","type":"bool","value":true}]},
	{"id":1,"properties":[{"name":"start","type":"bool","value":true}]},
	{"id":2,"properties":[{"name":"exit","type":"bool","value":true}]}]}`

func xmlMap(attributes string, parts ...string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n<map tilewidth=\"10\" tileheight=\"10\" " + attributes + ">\n" +
		et.Tileset + "\n" + strings.Join(parts, "\n") + "</map>"
}

func xmlLayer(data string) string {
	return xmlMap(`width="3" height="2"`, `<layer name="ground" width="3" height="2">`+data+`</layer>`)
}

func jsonMap(fields, layers string) string {
	return `{"type":"map","tilewidth":10,"tileheight":10,` + fields + `,"tilesets":[` + jsonTileset + `],"layers":[` + layers + `]}`
}

func jsonLayer(fields string) string {
	return jsonMap(`"width":3,"height":2`, `{"type":"tilelayer","name":"ground","width":3,"height":2,`+fields+`}`)
}

func packed(compression string, gids ...uint32) string {
	var out bytes.Buffer
	encoder := base64.NewEncoder(base64.StdEncoding, &out)
	var w io.WriteCloser = encoder
	switch compression {
	case "gzip":
		w = gzip.NewWriter(encoder)
	case "zlib":
		w = zlib.NewWriter(encoder)
	case "zstd":
		w, _ = zstd.NewWriter(encoder)
	}
	binary.Write(w, binary.LittleEndian, gids)
	w.Close()
	encoder.Close()
	return out.String()
}

func base64Data(compression, text string) string {
	return fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n   %s\n  </data>", compression, text)
}

func asUTF16(text string) string {
	data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+strings.Replace(text, "UTF-8", "UTF-16", 1))))
	return string(data)
}

func layerCases() []et.Case {
	const picture = "#@. .>#"
	gids := []uint32{1, 2 | 1<<31, 0, 0, 3 | 1<<30 | 1<<29, 1 | 1<<28}
	const numbers = "1,2147483650,0,\n0,1610612739,268435457"
	csv := xmlLayer("<data encoding=\"csv\">\n" + numbers + "\n</data>")
	cases := []et.Case{
		{Name: "csv with flip bits", Map: csv, Picture: picture, Things: []string{"floor map from 0,0 on sheet 0"}},
		{Name: "xml", Map: xmlLayer(`<data><tile gid="1"/> <tile gid="2"/><tile/><tile gid="0"/><tile gid="3"/><tile gid="1"/></data>`), Picture: picture},
		{Name: "entities and comments", Map: xmlLayer(`<data encoding="csv">1,2,0,&#10;0,<!-- c -->3,<![CDATA[1]]></data>`), Picture: picture},
		{Name: "json", Map: jsonLayer(`"data":[` + numbers + `]`), Picture: picture},
		{Name: "CRLF and a byte-order mark", Map: "\ufeff" + strings.ReplaceAll(csv, "\n", "\r\n"), Picture: picture},
		{Name: "UTF-16 xml", Map: asUTF16(csv), Picture: picture},
		{Name: "UTF-16 json", Map: asUTF16(jsonLayer(`"data":[` + numbers + `]`)), Picture: picture},
		{Name: "hidden", Map: strings.Replace(csv, "<layer ", `<layer visible="0" `, 1), Picture: picture},
		{Name: "json before 1.2", Picture: "#@*", Things: []string{"limit 7"}, Map: `{"width":3,"height":1,"tilewidth":8,"tileheight":8,
			"properties":{"limit":"7"},"layers":[{"type":"tilelayer","width":3,"height":1,"data":[1,2,3]}],
			"tilesets":[{"firstgid":1,"tiles":{"2":{"type":"Key"}},"tileproperties":{"0":{"wall":"true"},"1":{"start":true},"2":{"gives":"key"}}}]}`},
		{Name: "chunks", Picture: "#@... ..... ...>#", Things: []string{"floor map from -3,-1 on sheet 0", "-2,-1 start"},
			Map: xmlMap(`infinite="1" width="99" height="99"`, `<layer name="a"><data encoding="csv">
				<chunk x="-4" y="-2" width="4" height="2">0,0,0,0,0,1,2,0</chunk><chunk x="0" y="0" width="4" height="2">0,0,0,0,3,1,0,0</chunk>
				</data></layer><layer name="empty" width="99" height="99"><data encoding="csv"/></layer>`)},
		{Name: "json chunks, and an object beyond them", Picture: "#@.*", Things: []string{"19,0 gives key=1"},
			Map: jsonMap(`"infinite":true`, `{"type":"tilelayer","encoding":"base64","compression":"zlib","startx":16,"width":2,"height":1,
				"chunks":[{"x":16,"y":0,"width":2,"height":1,"data":"`+packed("zlib", 1, 2)+`"}]},
				{"type":"objectgroup","objects":[{"id":1,"x":195,"y":5,"point":true,"properties":[{"name":"gives","value":"key"}]}]}`)},
		{Name: "offsets add up through groups", Picture: "@.. ..#",
			Map: et.TMX("@.. ...", `<group offsetx="10"><group offsety="12" offsetx="8">`+et.Layer("w", "##. ..#")+`</group></group><imagelayer/>`)},

		{Name: "short", Map: xmlLayer(`<data encoding="csv">1,2,3</data>`), Error: `map:4: layer "ground": it has 3 cells where 3 x 2 needs 6`},
		{Name: "long", Map: jsonLayer(`"data":[1,2,3,0,0,0,0]`), Error: "it has 7 cells where 3 x 2 needs 6"},
		{Name: "no data", Map: xmlLayer(""), Error: "it has 0 cells"},
		{Name: "missing number", Map: xmlLayer(`<data encoding="csv">1,2,,3,0,0,0</data>`), Error: `after 2 cells it has ",3,0,0,0"`},
		{Name: "vast number", Map: xmlLayer(`<data encoding="csv">4294967296</data>`), Error: `it has "4294967296"`},
		{Name: "short chunk", Error: "the chunk at 16,0: it has 1 cells",
			Map: xmlMap(`infinite="1"`, `<layer><data encoding="csv"><chunk x="16" y="0" width="2" height="2">1</chunk></data></layer>`)},
		{Name: "not base64", Map: xmlLayer(base64Data("", "!!!!")), Error: "cannot be decoded"},
		{Name: "unknown compression", Map: xmlLayer(base64Data("lzma", "AAAA")), Error: `"lzma"`},
		{Name: "cut-off xml", Map: csv[:len(csv)-30], Error: "the file is cut off"},
		{Name: "cut-off json", Map: jsonLayer(`"data":[1]`)[:90], Error: "the file is cut off"},
		{Name: "wrong type", Map: jsonMap(`"width":"wide"`, ""), Error: `"wide" is not a whole number`},
		{Name: "hexagonal", Map: xmlMap(`orientation="hexagonal"`), Error: "the map is hexagonal"},
		{Name: "staggered", Map: jsonMap(`"orientation":"staggered"`, ""), Error: "the map is staggered"},
		{Name: "vast map", Map: xmlMap(`width="2000000000" height="2000000000"`), Error: "8192 x 8192"},
		{Name: "vast chunk", Error: "8192 x 8192",
			Map: xmlMap(`infinite="1"`, `<layer><data encoding="csv"><chunk width="99999" height="99999">1</chunk></data></layer>`)},
		{Name: "chunks far apart", Error: "8192 x 8192", Map: xmlMap(`infinite="1"`, `<layer><data encoding="csv">
			<chunk width="1" height="1">1</chunk><chunk x="900000" y="900000" width="1" height="1">2</chunk></data></layer>`)},
		{Name: "deep groups", Map: xmlMap("", strings.Repeat("<group>", 300)), Error: "nested more than"},
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		text := packed(compression, gids...)
		cases = append(cases,
			et.Case{Name: "xml base64 " + compression, Map: xmlLayer(base64Data(compression, text)), Picture: picture},
			et.Case{Name: "json base64 " + compression, Picture: picture,
				Map: jsonLayer(fmt.Sprintf(`"encoding":"base64","compression":%q,"data":"%s"`, compression, strings.ReplaceAll(text, "/", `\/`)))},
			et.Case{Name: "cut off " + compression, Map: xmlLayer(base64Data(compression, text[:len(text)-9])), Error: `layer "ground"`},
			et.Case{Name: "swelling " + compression, Map: xmlLayer(base64Data(compression, packed(compression, make([]uint32, 99)...))), Error: "swells past the 3 x 2"},
		)
	}
	return cases
}

func TestLayers(t *testing.T) { et.Run(t, layerCases()) }

func TestRowsLongerThanARun(t *testing.T) {
	row := strings.Repeat(".", 4095) + "#@" + strings.Repeat(".", 4100)
	rows := row + " " + strings.Replace(row, "#@", ">#", 1)
	et.Run(t, []et.Case{{Name: "wide", Map: et.TMX(rows), Picture: rows}})
}

func TestACompressedLayerIsNeverHeldWhole(t *testing.T) {
	const side = 2048
	layer := fmt.Sprintf(`<layer width="%d" height="%[1]d">%s</layer>`, side, base64Data("zlib", packed("zlib", make([]uint32, side*side+1)...)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := et.Files{"map": xmlMap(`width="1" height="1"`, layer)}.Parse("map", format.Options{})
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "swells") || used > side*side {
		t.Errorf("got the error %v after allocating %d bytes", err, used)
	}
}

func BenchmarkLargeMap(b *testing.B) {
	const side = 2048
	r := rand.New(rand.NewPCG(1, 2))
	gids, numbers := make([]uint32, side*side), []byte("2")
	for i := range gids[1:] {
		gids[i+1] = uint32(r.IntN(3) / 2)
		numbers = strconv.AppendUint(append(numbers, ','), uint64(gids[i+1]), 10)
	}
	gids[0] = 2
	size := fmt.Sprintf(`width="%d" height="%[1]d"`, side)
	for _, form := range [][2]string{{"csv", `<data encoding="csv">` + string(numbers) + "</data>"}, {"zlib", base64Data("zlib", packed("zlib", gids...))}} {
		data := []byte(xmlMap(size, "<layer "+size+">"+form[1]+"</layer>"))
		b.Run(form[0], func(b *testing.B) {
			for b.Loop() {
				if _, err := format.Parse("map", data, format.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzTiled(f *testing.F) { et.Fuzz(f, layerCases(), objectCases(), fileCases()) }
