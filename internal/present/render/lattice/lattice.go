// Package lattice places the nodes of a graph on the points of a grid, so that its edges are short, straight and seldom cross.
//
// Stress minimisation finds the graph's shape, which is turned until most edges run along the axes and then rounded
// to free points. Simulated annealing tidies the result. The same graph always gets the same places.
package lattice

import (
	"image"
	"math/rand/v2"
	"slices"
)

// An Edge joins two different nodes.
type Edge [2]int

// A graph has each edge once, whichever way it leads.
type graph struct {
	edges    []Edge
	incident [][]int // by node: its edges
}

func (e Edge) other(node int) int { return e[0] + e[1] - node }

// Place returns a point of its own for each of so many nodes. The least column and row are 0.
// It takes time and memory in the square of the nodes.
func Place(nodes int, edges []Edge) []image.Point {
	g, seen := graph{incident: make([][]int, nodes)}, map[Edge]bool{}
	for _, e := range edges {
		if e = (Edge{min(e[0], e[1]), max(e[0], e[1])}); !seen[e] {
			g.incident[e[0]], g.incident[e[1]] = append(g.incident[e[0]], len(g.edges)), append(g.incident[e[1]], len(g.edges))
			seen[e], g.edges = true, append(g.edges, e)
		}
	}
	// A shape may come out folded, so a small graph gets several tries.
	const mostTries, nodesInAllTries = 6, 400
	random := rand.New(rand.NewPCG(1, 1))
	var best *board
	for range min(max(nodesInAllTries/max(nodes, 1), 1), mostTries) {
		b := newBoard(&g, aligned(&g, minimiseStress(&g, random)))
		if b.anneal(random); best == nil || b.cost() < best.cost() {
			best = b
		}
	}
	return compacted(best.at)
}

// compacted closes the empty columns and rows, and lays the whole on its side if it is taller than wide.
func compacted(points []image.Point) []image.Point {
	var xs, ys []int
	for _, p := range points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	slices.Sort(xs)
	slices.Sort(ys)
	xs, ys = slices.Compact(xs), slices.Compact(ys)
	for i, p := range points {
		p.X, _ = slices.BinarySearch(xs, p.X)
		if p.Y, _ = slices.BinarySearch(ys, p.Y); len(ys) > len(xs) {
			p.X, p.Y = p.Y, p.X
		}
		points[i] = p
	}
	return points
}
