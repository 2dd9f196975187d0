package rules

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

func (l *level) hasBlock() bool {
	return slices.ContainsFunc(l.things, func(t *thing) bool { return t.Block && t.count() > 0 })
}

// sizeInCells rounds the player's box up to the whole cells of the first editor's level.
func (p *painter) sizeInCells(canvases []*canvas) error {
	i := slices.IndexFunc(canvases, func(c *canvas) bool { return !c.isText() })
	if i < 0 {
		return nil
	}
	cell := canvases[i].cell
	width, height := math.Ceil(float64(p.playerSize.X)/cell.X), math.Ceil(float64(p.playerSize.Y)/cell.Y)
	if max(width, height) > world.MaxBody {
		return p.playerSizeAt.Errorf("the player is %g x %g cells, and with jumps or blocks may be %d each way", width, height, world.MaxBody).
			Hintf("player_size is in pixels; if it is right, raise cell_size")
	}
	if width*height > 1 {
		p.b.Body = &world.Body{Width: int(width), Height: int(height), Source: p.playerSizeAt}
	}
	return nil
}
