package render

import "github.com/latchkey/latchkey/internal/present/render/scene"

// The colours of all that is not an item.
const (
	paper      scene.Color = 0xf3f0e9ff
	white      scene.Color = 0xffffffff
	ink        scene.Color = 0x1f2637ff
	faintInk   scene.Color = 0x626b7fff
	floorColor scene.Color = 0xfffdf8ff
	gridColor  scene.Color = 0x1f263712
	wallColor  scene.Color = 0x454f68ff
	wallShadow scene.Color = 0x1f263722
	farWall    scene.Color = 0xbfc5d2ff // in a bitmap, where a dark wall would drown the route
	slowGround scene.Color = 0xecd9adff
	sealed     scene.Color = 0xdcdad6ff
	lockedAway scene.Color = 0xe9e3e1ff
	hatchColor scene.Color = 0xb9aeadff
	linkColor  scene.Color = 0x0f7f8cff
	timber     scene.Color = 0x8a5a2bff
	crateColor scene.Color = 0xe2b271ff
	chasm      scene.Color = 0x2a2f3dff
	good       scene.Color = 0x17794aff
	bad        scene.Color = 0xcc2936ff
	doubtful   scene.Color = 0x9a6200ff
)

// A ramp runs from early to late. Lightness changes along it too, so that its order needs no colour vision.
type ramp []scene.Color

var (
	legRamp     = ramp{0x2350c8ff, 0x7a3fd1ff, 0xc9379dff, 0xee5a52ff, 0xf08c1cff}
	witnessRamp = ramp{0x0e9fb5ff, 0x2350c8ff, 0x7a3fd1ff, 0xb23bb8ff} // red is kept for the fault
	roundRamp   = ramp{0xfff6c9ff, 0xd3eeb4ff, 0x9bdcc3ff, 0x7cc2dfff, 0x93a0e6ff}
)

// at returns the colour of step i of n, counted from 0.
func (r ramp) at(i, n int) scene.Color {
	position := float64(i) / float64(max(n-1, 1)) * float64(len(r)-1)
	below := min(int(position), len(r)-2)
	return r[below].Mix(r[below+1], position-float64(below))
}

// onTopOf returns the colour for text or a symbol on that background.
func onTopOf(background scene.Color) scene.Color {
	if background.IsLight() {
		return ink
	}
	return white
}

// pill returns a label on a rounded ground of that height.
func pill(centre scene.Point, text string, height float64, ground scene.Color) scene.Group {
	label := pillText(text, height)
	label.At, label.Color = centre, onTopOf(ground)
	half := scene.Pt(pillWidth(text, height)/2, height/2)
	return group(scene.Shape{Path: scene.Box(centre.Sub(half), centre.Add(half), height/2), Fill: ground, Stroke: white, Width: min(height/10, 1.5)}, label)
}

func pillText(text string, height float64) scene.Text {
	return scene.Text{Text: text, Size: min(height*0.68, 13), Bold: true, Align: scene.Centre}
}

func pillWidth(text string, height float64) float64 {
	padding := height * 0.4
	if len(text) > 3 {
		padding = height
	}
	return max(height, pillText(text, height).Width()+padding)
}

func group(nodes ...scene.Node) scene.Group { return scene.Group{Nodes: nodes} }
