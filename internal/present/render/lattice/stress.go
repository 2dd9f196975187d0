package lattice

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// A pair is two nodes and how many edges apart they are.
type pair struct {
	a, b     int32
	distance float32
}

// pairs returns them all. Nodes that no path joins count as about as far apart as the graph is wide.
func (g *graph) pairs() (list []pair, furthest float64) {
	n := len(g.incident)
	apart := float32(math.Sqrt(float64(n)))
	distance, queue := make([]float32, n), make([]int, 0, n)
	for from := range n {
		clear(distance)
		queue = append(queue[:0], from)
		for i := 0; i < len(queue); i++ {
			for _, e := range g.incident[queue[i]] {
				if next := g.edges[e].other(queue[i]); distance[next] == 0 && next != from {
					distance[next], queue = distance[queue[i]]+1, append(queue, next)
				}
			}
		}
		for to, d := range distance[:from] {
			if d == 0 {
				d = apart
			}
			list, furthest = append(list, pair{int32(from), int32(to), d}), max(furthest, float64(d))
		}
	}
	return list, furthest
}

// minimiseStress returns positions whose distances are close to those in the graph. It is stochastic gradient descent:
// each pair in turn is moved towards its distance, by steps that shrink from one pass to the next.
func minimiseStress(g *graph, random *rand.Rand) []complex128 {
	const passes, lastStep = 20, 0.1
	at := make([]complex128, len(g.incident))
	for i := range at {
		at[i] = complex(random.Float64(), random.Float64())
	}
	pairs, furthest := g.pairs()
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	firstStep := furthest * furthest
	for pass := range passes {
		step := firstStep * math.Pow(lastStep/firstStep, float64(pass)/(passes-1))
		for _, p := range pairs {
			d, between := float64(p.distance), at[p.a]-at[p.b]
			length := math.Sqrt(real(between)*real(between)+imag(between)*imag(between)) + 1e-9
			move := between * complex(min(step/(d*d), 1)*(length-d)/(2*length), 0)
			at[p.a], at[p.b] = at[p.a]-move, at[p.b]+move
		}
	}
	return at
}

// aligned turns the positions so that the edges lie along the axes as far as they can, and sizes them to the grid.
func aligned(g *graph, at []complex128) []complex128 {
	var heading, middle complex128 // quadrupling an angle makes the four directions one
	for _, e := range g.edges {
		heading += cmplx.Rect(1, 4*cmplx.Phase(at[e[0]]-at[e[1]]))
	}
	count := float64(len(at))
	for _, p := range at {
		middle += p / complex(count, 0)
	}
	spread := 1e-9
	for _, p := range at {
		spread += cmplx.Abs(p-middle) / count
	}
	// Where paths are short, as in a tree, the nodes would not fit: a disc with two points to each has this mean radius.
	roomy := 2.0 / 3 * math.Sqrt(2*count/math.Pi)
	turn := cmplx.Rect(min(max(1, roomy/spread), 2*roomy/spread), -cmplx.Phase(heading)/4)
	for i := range at {
		at[i] = (at[i] - middle) * turn
	}
	return at
}
