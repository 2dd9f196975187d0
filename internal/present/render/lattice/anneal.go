package lattice

import (
	"image"
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// What is paid for each blemish, where a straight edge to the next point costs 1.
const (
	slantCost    = 2
	crossingCost = 10
	throughCost  = 25 // for an edge that runs through a node, and so seems to end there
)

// A board has each node on a point of its own.
type board struct {
	*graph
	at       []image.Point
	occupant map[image.Point]int
}

// newBoard gives each node the free point nearest to its position.
func newBoard(g *graph, positions []complex128) *board {
	b := &board{g, make([]image.Point, len(positions)), map[image.Point]int{}}
	for node, p := range positions {
		near, least := image.Pt(int(math.Round(real(p))), int(math.Round(imag(p)))), math.Inf(1)
		for reach := 0; math.IsInf(least, 1); reach++ {
			for y := near.Y - reach; y <= near.Y+reach; y++ {
				for x := near.X - reach; x <= near.X+reach; x++ {
					_, taken := b.occupant[image.Pt(x, y)]
					if d := cmplx.Abs(p - complex(float64(x), float64(y))); !taken && d < least {
						b.at[node], least = image.Pt(x, y), d
					}
				}
			}
		}
		b.occupant[b.at[node]] = node
	}
	return b
}

// side is positive if c lies to one side of the line from a to b, and negative on the other.
func side(a, b, c image.Point) int { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// runsThrough reports whether an edge passes within about half a step of a point between its ends.
func runsThrough(from, to, p image.Point) bool {
	if p.X < min(from.X, to.X) || p.X > max(from.X, to.X) || p.Y < min(from.Y, to.Y) || p.Y > max(from.Y, to.Y) || p == from || p == to {
		return false
	}
	d, off := to.Sub(from), side(from, to, p)
	return 5*off*off < d.X*d.X+d.Y*d.Y
}

func (b *board) edgeCost(e Edge) int {
	from, to := b.at[e[0]], b.at[e[1]]
	d := to.Sub(from)
	length := max(d.X, -d.X) + max(d.Y, -d.Y)
	cost := length + length*length/4
	if d.X != 0 && d.Y != 0 {
		cost += slantCost
	}
	for i := 0; length > 1 && i < len(b.at); i++ {
		if runsThrough(from, to, b.at[i]) {
			cost += throughCost
		}
	}
	for _, other := range b.edges {
		if p, q := b.at[other[0]], b.at[other[1]]; side(from, to, p)*side(from, to, q) < 0 && side(p, q, from)*side(p, q, to) < 0 {
			cost += crossingCost
		}
	}
	return cost
}

func (b *board) cost() (sum int) {
	for _, e := range b.edges {
		sum += b.edgeCost(e)
	}
	return sum
}

// nodeCost is all that depends on where a node is.
func (b *board) nodeCost(node int) (sum int) {
	for _, e := range b.incident[node] {
		sum += b.edgeCost(b.edges[e])
	}
	for _, e := range b.edges {
		if runsThrough(b.at[e[0]], b.at[e[1]], b.at[node]) {
			sum += throughCost
		}
	}
	return sum
}

// anneal moves one node at a time beside itself or a neighbour, swapping with whatever is there.
func (b *board) anneal(random *rand.Rand) {
	const (
		movesPerNode = 200
		mostWork     = 150_000_000 // tests of an edge against another, which is about a second
		firstHeat    = 3
	)
	n := len(b.at)
	workPerMove := 3 * (1 + 2*len(b.edges)/n) * (len(b.edges) + n)
	moves := min(movesPerNode*n, mostWork/workPerMove)
	for move := range moves {
		node := random.IntN(n)
		from, anchor := b.at[node], node
		if edges := b.incident[node]; len(edges) > 0 && random.IntN(3) > 0 {
			anchor = b.edges[edges[random.IntN(len(edges))]].other(node)
		}
		to := b.at[anchor].Add(image.Pt(random.IntN(3)-1, random.IntN(3)-1))
		other, isSwap := b.occupant[to]
		if to == from {
			continue
		}
		costWith := func(first, second image.Point) int {
			if b.at[node] = first; isSwap {
				b.at[other] = second
				return b.nodeCost(node) + b.nodeCost(other)
			}
			return b.nodeCost(node)
		}
		heat := firstHeat * (1 - float64(move)/float64(moves))
		if after := costWith(to, from); float64(after-costWith(from, to)) > heat*random.ExpFloat64() {
			continue
		}
		delete(b.occupant, from)
		if b.at[node], b.occupant[to] = to, node; isSwap {
			b.at[other], b.occupant[from] = from, other
		}
	}
}
