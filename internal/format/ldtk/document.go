package ldtk

import "encoding/json"

// These types are the parts of LDtk's JSON that bear on play. Fields that begin with two underscores repeat
// what the definitions say; old versions lack some, so the definitions are read too.

type projectDoc struct {
	worldDoc        // a project of one world holds it directly
	Worlds          []worldDoc
	DefaultGridSize float64
	Defs            *struct {
		Layers   []layerDef
		Entities []entityDef
		Tilesets []tilesetDef
	}
}

type worldDoc struct {
	Identifier, WorldLayout string
	Levels                  []levelDoc
}

type layerDef struct {
	UID           int
	IntGridValues []struct {
		Value      uint32
		Identifier string
		GroupUID   int
	}
	IntGridValuesGroups []struct {
		UID        int
		Identifier string
	}
	TilesetDefUID, AutoTilesetDefUID int
}

type entityDef struct {
	UID                           int
	Tags                          []string
	Width, Height, PivotX, PivotY float64
}

type tilesetDef struct {
	UID                 int
	Identifier, RelPath string
	EnumTags            []struct {
		EnumValueID string
		TileIDs     []uint32
	}
	CustomData []struct {
		TileID uint32
		Data   string
	}
}

type levelDoc struct {
	Identifier, ExternalRelPath  string
	WorldX, WorldY, PxWid, PxHei float64
	WorldDepth                   int
	FieldInstances               []fieldDoc
	LayerInstances               []layerDoc
}

type layerDoc struct {
	Identifier    string  `json:"__identifier"`
	Type          string  `json:"__type"`
	Width         int     `json:"__cWid"`
	Height        int     `json:"__cHei"`
	GridSize      float64 `json:"__gridSize"`
	OffsetX       float64 `json:"__pxTotalOffsetX"`
	OffsetY       float64 `json:"__pxTotalOffsetY"`
	TilesetDefUID int     `json:"__tilesetDefUid"`

	LayerDefUID, OverrideTilesetUID int
	IntGridCsv                      json.RawMessage
	IntGrid                         []struct{ CoordID, V int } // before LDtk 0.8
	GridTiles, AutoLayerTiles       []tileDoc
	EntityInstances                 []entityDoc
}

type tileDoc struct {
	Px [2]float64
	T  uint32
	F  int
}

type entityDoc struct {
	Identifier string      `json:"__identifier"`
	Pivot      *[2]float64 `json:"__pivot"`
	Tags       []string    `json:"__tags"`

	IID            string
	DefUID         int
	Px             [2]float64
	Width, Height  float64
	FieldInstances []fieldDoc
}

type fieldDoc struct {
	Identifier string `json:"__identifier"`
	Value      any    `json:"__value"`
}
