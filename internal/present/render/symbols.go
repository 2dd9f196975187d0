package render

import (
	"math"

	"github.com/latchkey/latchkey/internal/present/render/scene"
)

// A symbol is a silhouette about a centre, which reaches about r from it.
type symbol func(centre scene.Point, r float64) scene.Path

// corners turns pairs of coordinates from -1 to 1 into points.
func corners(centre scene.Point, r float64, xy ...float64) []scene.Point {
	points := make([]scene.Point, len(xy)/2)
	for i := range points {
		points[i] = centre.Add(scene.Pt(xy[2*i], xy[2*i+1]).Mul(r))
	}
	return points
}

func polygon(c scene.Point, r float64, xy ...float64) scene.Path {
	return scene.Polygon(corners(c, r, xy...)...)
}

// around returns n points evenly about a centre, clockwise from the top, at the radii in turn.
func around(centre scene.Point, n int, radii ...float64) []scene.Point {
	points := make([]scene.Point, n)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		points[i] = centre.Add(scene.Pt(sin, -cos).Mul(radii[i%len(radii)]))
	}
	return points
}

func disc(c scene.Point, r, x, y, radius float64) scene.Path {
	return scene.Circle(c.Add(scene.Pt(x, y).Mul(r)), radius*r)
}

func keyhole(c scene.Point, r float64) scene.Path {
	return append(disc(c, r, 0, -.42, .56), polygon(c, r, -.2, -.1, .2, -.1, .48, .98, -.48, .98)...)
}

func coin(c scene.Point, r float64) scene.Path { return disc(c, r, 0, 0, .7) }

func triangle(c scene.Point, r float64) scene.Path { return polygon(c, r, 0, -1, .95, .68, -.95, .68) }

func star(c scene.Point, r float64) scene.Path {
	return scene.Polygon(around(c, 10, 1.12*r, .5*r)...)
}

func cross(c scene.Point, r float64) scene.Path {
	return append(polygon(c, r, -.3, -.9, .3, -.9, .3, .9, -.3, .9), polygon(c, r, -.9, -.3, .9, -.3, .9, .3, -.9, .3)...)
}

func drop(c scene.Point, r float64) scene.Path {
	return append(disc(c, r, 0, .28, .7), polygon(c, r, 0, -1.1, .6, -.08, -.6, -.08)...)
}

func heart(c scene.Point, r float64) scene.Path {
	lobes := append(disc(c, r, -.44, -.3, .52), disc(c, r, .44, -.3, .52)...)
	return append(lobes, polygon(c, r, -.83, .04, 0, -.3, .83, .04, 0, .95)...)
}

func bolt(c scene.Point, r float64) scene.Path {
	return polygon(c, r, .35, -1.1, .17, -.22, .75, -.22, -.35, 1.1, -.17, .22, -.75, .22)
}

func crown(c scene.Point, r float64) scene.Path {
	return polygon(c, r, -1, -.6, -.45, -.05, 0, -.88, .45, -.05, 1, -.6, .75, .68, -.75, .68)
}

func clover(c scene.Point, r float64) scene.Path {
	leaves := append(disc(c, r, 0, -.52, .46), disc(c, r, -.5, .36, .46)...)
	return append(leaves, disc(c, r, .5, .36, .46)...)
}

func hourglass(c scene.Point, r float64) scene.Path {
	return polygon(c, r, -.72, -.85, .72, -.85, .14, 0, .72, .85, -.72, .85, -.14, 0)
}

func pawn(c scene.Point, r float64) scene.Path {
	return append(disc(c, r, 0, -.52, .44), scene.RoundPolygon(.35*r, corners(c, r, -.6, .05, .6, .05, .88, .9, -.88, .9)...)...)
}

func flag(c scene.Point, r float64) scene.Path {
	return polygon(c, r, -.72, -1, -.44, -1, -.44, -.9, .9, -.9, .52, -.35, .9, .2, -.44, .2, -.44, 1, -.72, 1)
}

func house(c scene.Point, r float64) scene.Path {
	return polygon(c, r, 0, -1, 1, 0, .7, 0, .7, .85, .22, .85, .22, .25, -.22, .25, -.22, .85, -.7, .85, -.7, 0, -1, 0)
}

// chevron returns an open arrowhead that points along a unit vector.
func chevron(centre, towards scene.Point, r float64) scene.Path {
	tip, tail := centre.Add(towards.Mul(r/2)), centre.Sub(towards.Mul(r/2))
	return scene.Line(tail.Add(towards.Right().Mul(r)), tip, tail.Sub(towards.Right().Mul(r)))
}

// arrowhead returns a solid arrowhead that points along a unit vector.
func arrowhead(centre, towards scene.Point, r float64) scene.Path {
	tail := centre.Sub(towards.Mul(r * 0.8))
	return scene.Polygon(tail.Add(towards.Right().Mul(r)), centre.Add(towards.Mul(r)), tail.Sub(towards.Right().Mul(r)))
}
