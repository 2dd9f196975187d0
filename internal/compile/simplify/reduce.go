package simplify

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// Reduce is Regions, or for a lone player the first pass that suits the source, and then folds abilities and sealed zones away.
func Reduce(b *budget.Budget, source *task.Lazy) (s *Stage, err error) {
	if source.Players > 1 {
		return Regions(b, source)
	}
	switch {
	case !source.Sprawls:
		s, err = Regions(b, source)
	case source.Gauge == nil:
		s, err = Quotient(b, source)
	default:
		s, err = Leaps(b, source)
	}
	if err == nil && source.Sprawls {
		s, err = s.withoutAbilities(b)
	}
	if err == nil {
		s, err = s.Localize(b, min(s.Nodes()/2, mostZoneNodes), mostSealedPositions)
	}
	return s, err
}

// Flatten moves into the nodes what it can of the variables that rise and fall all over a lone player's graph: counters,
// homes and switches. If lean, it keeps no more than Essentials does, which lets far more merge.
func (s *Stage) Flatten(b *budget.Budget, lean bool) (_ *Stage, err error) {
	changed := true
	for _, pass := range [...]func(*Stage, *budget.Budget) (*Stage, error){
		(*Stage).withoutCounters,
		func(s *Stage, b *budget.Budget) (*Stage, error) {
			return s.Localize(b, mostZoneNodes, mostOpenPositions)
		},
		(*Stage).Doorways,
		(*Stage).Fold,
	} {
		if lean && changed {
			if s, err = s.Essentials(b); err != nil {
				return nil, err
			}
		}
		before := s
		if s, err = pass(s, b); err != nil {
			return nil, err
		}
		changed = s != before
	}
	return s, nil
}

const (
	// An ability is tested by one edge in so many. In a side view a jump is by one in 2 to 20, and a key by one in thousands.
	edgesPerReader = 64
	// mostAbilitySettings allows five abilities, in any order.
	mostAbilitySettings = 32
	// mostCopiedNodes bounds the nodes times the settings, to about a second.
	mostCopiedNodes = 1 << 22
)

// withoutAbilities folds the small variables that only rise and that many edges test. Under each setting those edges
// are free or gone, so most of their nodes merge.
func (s *Stage) withoutAbilities(b *budget.Budget) (*Stage, error) {
	edges, readers, facts := make([]int, len(s.Rules)), make([]int, len(s.Vars)), s.Facts()
	for i := range s.Edges {
		edges[s.Edges[i].Rule]++
	}
	for rule, count := range edges {
		s.Rules[rule].Guard.Atoms(func(atom *task.Cond, _ bool) {
			if atom.Op == task.OpAtLeast {
				readers[atom.Of] += count
			}
		})
	}
	var rising, chosen []int32
	for v, use := range facts.Uses {
		if use&(task.Gained|task.Falls|task.Volatile) == task.Gained && readers[v] > len(s.Edges)/edgesPerReader && !s.winReads(int32(v)) {
			rising = append(rising, int32(v))
		}
	}
	slices.SortStableFunc(rising, func(a, b int32) int { return cmp.Compare(readers[b], readers[a]) })
	settings := 1
	for _, v := range rising {
		if more := settings * (min(s.Vars[v].Max, mostAbilitySettings) + 1); more <= mostAbilitySettings && more*s.Nodes() <= mostCopiedNodes {
			settings, chosen = more, append(chosen, v)
		}
	}
	if len(chosen) == 0 {
		return s.Hindsight(b)
	}
	return s.foldAndMerge(b, facts, chosen, settings, s.Nodes())
}

// withoutCounters folds the variables that tolls take or give, such as hit points, one at a time. Where they can be lost
// and refilled at will, all their values merge.
func (s *Stage) withoutCounters(b *budget.Budget) (_ *Stage, err error) {
	if s.Players > 1 {
		return s, nil
	}
	var counters []int32
	for _, r := range s.Rules {
		if r.Toll != nil {
			for _, a := range slices.Concat(r.Toll.Pay, r.Toll.Gain) {
				counters = append(counters, a.Var)
			}
		}
	}
	slices.Sort(counters)
	for _, v := range slices.Compact(counters) {
		if values := s.Vars[v].Max + 1; err == nil && values <= mostCopiedNodes/8/s.Nodes() && !s.winReads(v) {
			s, err = s.foldAndMerge(b, s.Facts(), []int32{v}, values, mostFoldGrowth*s.Nodes())
		}
	}
	return s, err
}

// foldAndMerge returns the quotient of the folding, or the stage itself if that has more nodes than most.
func (s *Stage) foldAndMerge(b *budget.Budget, facts *task.Facts, vars []int32, settings, most int) (*Stage, error) {
	mark, f := b.Mark(), newFolding(s.Task, facts, vars)
	err := b.Take(settings * (f.bytesPerSetting() + 8*s.Nodes()))
	var next *Stage
	if err == nil {
		next, err = Quotient(b, &f.Lazy)
	}
	if err == nil {
		next.parent = f.stage(s)
		next, err = next.Hindsight(b)
	}
	if err == budget.ErrMemory || err == nil && next.Nodes() > most {
		b.Release(mark)
		return s, nil
	} else if err != nil {
		return nil, err
	}
	return next.withoutCases(b)
}
