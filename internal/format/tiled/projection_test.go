package tiled_test

import (
	"strings"
	"testing"

	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

func TestObjectsLieWhereTiledDrawsThem(t *testing.T) {
	const isometric, oblique = `"isometric" tilewidth="20"`, `"oblique" skewx="10" tilewidth="10"`
	drawn := func(name, orientation, layer, object, picture string) et.Case {
		text := et.TMX("@... .... .... ...#",
			`<tileset firstgid="10" tilewidth="20" tileheight="20"><tileoffset y="5"/></tileset>`,
			`<tileset firstgid="20" tilewidth="60" tileheight="20"><tileoffset x="-20"/></tileset>`,
			`<tileset firstgid="30"><tileoffset x="10"/><tile id="0" width="10" height="10"><image width="160" height="160"/></tile></tileset>`,
			`<tileset firstgid="40" tilewidth="10" tileheight="10"><tileoffset y="10"/></tileset>`,
			`<objectgroup `+layer+`><object `+object+`>`+et.Properties("needs=key")+`</object></objectgroup>`)
		return et.Case{Name: name, Picture: picture, Map: strings.Replace(text, `"orthogonal" tilewidth="10"`, orientation, 1)}
	}
	et.Run(t, []et.Case{
		drawn("a picture that hangs below its cell", isometric, "", `gid="10" x="20" y="20"`, "@... .+.. .... ...#"),
		drawn("a picture wider than its cell", isometric, "", `gid="20" x="30" y="10"`, "@... .+.. .... ...#"),
		drawn("turned on an isometric screen", isometric, "", `x="17" y="5" width="22" height="8" rotation="90"`, "@+.. .... ..+. ...#"),
		drawn("half a turn", isometric, "", `x="30" y="20" width="20" height="10" rotation="180"`, "@... .++. .... ...#"),
		drawn("a layer's offset on a skewed screen", oblique, `offsetx="10" offsety="10"`, `x="10" width="10" height="10"`, "@... .+.. .... ...#"),
		drawn("skewed the other way", `"oblique" skewy="10" tilewidth="10"`, `offsetx="10" offsety="10"`, `x="10" width="10" height="10"`, "@.+. .... .... ...#"),
		drawn("a tile's offset on a skewed screen", oblique, "", `gid="40" x="20" y="10"`, "@... .+.. .... ...#"),
		drawn("turned on a skewed screen", oblique, "", `x="20" y="10" width="10" rotation="90"`, "@... .+.. .... ...#"),
		drawn("a part of an image", `"orthogonal" tilewidth="10"`, "", `gid="30" x="10" y="10" width="10" height="10"`, "@.+. .... .... ...#"),
	})
}
