package lp

import (
	"math"
	"math/rand/v2"
	"testing"
)

// cheapestAssignment tries every way to give the rows from that one on a column each.
func cheapestAssignment(costs [][]float64, row int, taken uint) float64 {
	if row == len(costs) {
		return 0
	}
	least := math.Inf(1)
	for column, cost := range costs[row] {
		if taken>>column&1 == 0 {
			least = min(least, cost+cheapestAssignment(costs, row+1, taken|1<<column))
		}
	}
	return least
}

// The program of an assignment has a solution in whole numbers, so both its values and its duals must come to that cost.
func TestApproachesTheCheapestAssignmentFromBothSides(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		n := 2 + r.IntN(5)
		p, costs := Program{Rows: make([]Row, 2*n), Weight: 1}, make([][]float64, n)
		for i := range n {
			p.Rows[i].Least, p.Rows[i].Exact, p.Rows[n+i].Least = 1, true, 1
			for j := range n {
				term := Term{int32(len(p.Columns)), 1}
				costs[i] = append(costs[i], float64(r.IntN(50)))
				p.Columns = append(p.Columns, Column{Cost: costs[i][j], High: math.Inf(1)})
				p.Rows[i].Terms, p.Rows[n+j].Terms = append(p.Rows[i].Terms, term), append(p.Rows[n+j].Terms, term)
			}
		}
		for range 20 {
			p.Iterate(200)
		}
		var primal, dual float64
		for _, c := range p.Columns {
			primal += c.Cost * c.Value
		}
		for _, row := range p.Rows {
			if dual += row.Least * row.Dual; !row.Exact && row.Dual < 0 {
				t.Errorf("a dual of %v for a row that may be exceeded", row.Dual)
			}
		}
		if want := cheapestAssignment(costs, 0, 0); math.Abs(primal-want) > 0.1 || math.Abs(dual-want) > 0.1 {
			t.Errorf("values of %v and duals of %v for a cost of %v: %v", primal, dual, want, costs)
		}
	}
}

func TestKeepsEachValueWithinItsBounds(t *testing.T) {
	p := Program{
		Columns: []Column{{Cost: 1, High: 2}, {Cost: 3, High: 9}, {Cost: 5, Low: 1, High: 9}},
		Rows:    []Row{{Terms: []Term{{0, 1}, {1, 1}, {2, 1}}, Least: 6}},
		Weight:  1,
	}
	for range 10 {
		p.Iterate(100)
	}
	for j, want := range []float64{2, 3, 1} {
		if got := p.Columns[j].Value; math.Abs(got-want) > 0.01 {
			t.Errorf("column %d is %v, want %v", j, got, want)
		}
	}
}
