package scene

import "math"

// A Path is any number of outlines. Appending two paths joins them.
type Path []segment

type segment struct {
	verb    byte  // as in SVG: M, L, Q, A or Z
	via, to Point // Q bends towards via; A is the quarter circle that rounds a right angle at via
}

// Line returns the open path through the points.
func Line(points ...Point) Path {
	path := make(Path, len(points), len(points)+1)
	for i, p := range points {
		path[i] = segment{'L', p, p}
	}
	if len(path) > 0 {
		path[0].verb = 'M'
	}
	return path
}

// Polygon returns the closed path through the points.
func Polygon(points ...Point) Path { return Line(points...).closed() }

func (p Path) closed() Path { return append(p, segment{'Z', p[0].to, p[0].to}) }

// Curve returns the path from one point to another that bends towards a third.
func Curve(from, via, to Point) Path { return Path{{'M', from, from}, {'Q', via, to}} }

// RoundLine is Line with its corners rounded, as far as the radius fits.
func RoundLine(radius float64, points ...Point) Path {
	path := Line(points[0])
	for i := 1; i < len(points)-1; i++ {
		path = path.corner(points[i-1], points[i], points[i+1], radius)
	}
	last := points[len(points)-1]
	return append(path, segment{'L', last, last})
}

// RoundPolygon is Polygon with its corners rounded, as far as the radius fits.
func RoundPolygon(radius float64, points ...Point) Path {
	if radius == 0 {
		return Polygon(points...)
	}
	var path Path
	for i, p := range points {
		path = path.corner(points[(i+len(points)-1)%len(points)], p, points[(i+1)%len(points)], radius)
	}
	path[0].verb = 'M'
	return path.closed()
}

func (p Path) corner(before, at, after Point, radius float64) Path {
	back, on := before.Sub(at), after.Sub(at)
	radius = min(radius, back.Len()/2, on.Len()/2)
	enter, leave := at.Add(back.Unit().Mul(radius)), at.Add(on.Unit().Mul(radius))
	if len(p) == 0 || p[len(p)-1].to.Sub(enter).Len() > 1e-6 {
		p = append(p, segment{'L', enter, enter})
	}
	if radius > 0 && math.Abs(back.X*on.X+back.Y*on.Y) < 1e-6 {
		return append(p, segment{'A', at, leave})
	}
	return append(p, segment{'Q', at, leave})
}

// Box returns the rectangle between two corners, rounded by the radius.
func Box(low, high Point, radius float64) Path {
	return RoundPolygon(radius, low, Point{high.X, low.Y}, high, Point{low.X, high.Y})
}

// Square returns a square about a centre, rounded by the radius.
func Square(centre Point, half, radius float64) Path {
	return Box(centre.Sub(Point{half, half}), centre.Add(Point{half, half}), radius)
}

// Circle returns a circle.
func Circle(centre Point, radius float64) Path { return Square(centre, radius, radius) }

// Dashed returns the path cut into dashes and gaps of those lengths.
func (p Path) Dashed(dash, gap float64) Path {
	var dashes Path
	for _, line := range p.flatten() {
		pen, left := true, dash
		dashes = append(dashes, Line(line[0])...)
		for i, to := range line[1:] {
			at := line[i]
			for to.Sub(at).Len() > left {
				at = at.Add(to.Sub(at).Unit().Mul(left))
				if pen = !pen; pen {
					dashes, left = append(dashes, segment{'M', at, at}), dash
				} else {
					dashes, left = append(dashes, segment{'L', at, at}), gap
				}
			}
			if left -= to.Sub(at).Len(); pen {
				dashes = append(dashes, segment{'L', to, to})
			}
		}
	}
	return dashes
}

// flatten returns each outline as points that straight lines join.
func (p Path) flatten() [][]Point {
	var lines [][]Point
	for _, seg := range p {
		if seg.verb == 'M' {
			lines = append(lines, []Point{seg.to})
			continue
		}
		line := &lines[len(lines)-1]
		from := (*line)[len(*line)-1]
		switch seg.verb {
		case 'L':
			*line = append(*line, seg.to)
		case 'Z':
			*line = append(*line, (*line)[0])
		default:
			weight := 1.0
			if seg.verb == 'A' { // a circle's arc is a rational quadratic curve
				weight = math.Sqrt2 / 2
			}
			steps := 2 + int(1.5*math.Sqrt(seg.to.Sub(from).Len()))
			for i := 1; i <= steps; i++ {
				t := float64(i) / float64(steps)
				a, b, c := (1-t)*(1-t), 2*t*(1-t)*weight, t*t
				*line = append(*line, from.Mul(a).Add(seg.via.Mul(b)).Add(seg.to.Mul(c)).Mul(1/(a+b+c)))
			}
		}
	}
	return lines
}
