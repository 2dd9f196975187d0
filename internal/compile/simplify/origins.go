package simplify

import (
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/digraph"
)

// withOrigins tells which nodes are copies of one another, once merging has lost track of it: those from which one thing
// is used, and those to which it leads.
func (s *Stage) withOrigins() *Stage {
	// The vertices are the nodes, and then the two sides of each thing.
	links := make([][]int32, s.Nodes()+2*len(s.Things))
	for _, e := range s.Edges {
		for _, thing := range s.Rules[e.Rule].Things {
			for i, n := range [...]task.Node{e.From, e.To} {
				side := int32(s.Nodes()+i) + 2*thing
				links[n], links[side] = append(links[n], side), append(links[side], n)
			}
		}
	}
	origin, _ := digraph.StrongComponents(len(links), func(v, i int32) (int32, bool) {
		if int(i) == len(links[v]) {
			return 0, false
		}
		return links[v][i], true
	})
	told := *s
	told.Origin = origin[:s.Nodes()]
	return &told
}
