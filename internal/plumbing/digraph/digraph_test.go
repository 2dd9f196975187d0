package digraph

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const vertices = 7

func randomGraphs(yield func([][]int32) bool) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		next := make([][]int32, vertices)
		for range r.IntN(14) {
			from := r.IntN(vertices)
			next[from] = append(next[from], r.Int32N(vertices))
		}
		if !yield(next) {
			return
		}
	}
}

// reach returns the vertices that paths from one lead to without passing another, as bits.
func reach(next [][]int32, from, without int32) (set uint) {
	for todo := []int32{from}; len(todo) > 0; todo = todo[1:] {
		if v := todo[0]; v != without && set>>v&1 == 0 {
			set, todo = set|1<<v, append(todo, next[v]...)
		}
	}
	return set
}

func TestStrongComponents(t *testing.T) {
	for next := range randomGraphs {
		component, count := StrongComponents(vertices, func(v, i int32) (int32, bool) {
			if int(i) == len(next[v]) {
				return 0, false
			}
			return next[v][i], true
		})
		for pair := range int32(vertices * vertices) {
			u, v := pair/vertices, pair%vertices
			if joined := reach(next, u, -1) == reach(next, v, -1); joined != (component[u] == component[v]) || int(slices.Max(component)) != count-1 {
				t.Fatalf("%v has components %v", next, component)
			}
		}
	}
}

func TestDominators(t *testing.T) {
	var d Dominators
	for next := range randomGraphs {
		d.Reset(vertices)
		for from, list := range next {
			for _, to := range list {
				d.Connect(int32(from), to)
			}
		}
		d.Find(0)
		for _, v := range d.Reached {
			chain := []int32{v}
			for u := v; u != 0; u = d.Parent[u] {
				chain = append(chain, d.Parent[u])
			}
			for u := range int32(vertices) {
				if slices.Contains(chain, u) != (reach(next, 0, u)>>v&1 == 0) {
					t.Fatalf("%v has dominators %v", next, d.Parent)
				}
			}
		}
	}
}

func TestClosure(t *testing.T) {
	var c Closure
	r := rand.New(rand.NewPCG(2, 2))
	for next := range randomGraphs {
		c.Reset(vertices)
		weights := make([]int, vertices)
		for from, list := range next {
			weights[from] = r.IntN(9) - 4
			for _, to := range list {
				c.Imply(int32(from), to)
			}
		}
		c.Solve(func(v int32) int { return weights[v] })
		weigh := func(has func(v int32) bool) (sum int) {
			for v := range int32(vertices) {
				if has(v) && slices.ContainsFunc(next[v], func(to int32) bool { return !has(to) }) {
					return Infinite
				} else if has(v) {
					sum += weights[v]
				}
			}
			return sum
		}
		got := weigh(func(v int32) bool { return c.Chosen[v] })
		for set := range 1 << vertices {
			if weigh(func(v int32) bool { return set>>v&1 != 0 }) < got {
				t.Fatalf("%v with weights %v: %b is lighter than %v", next, weights, set, c.Chosen)
			}
		}
	}
}
