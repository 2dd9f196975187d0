package simplify

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

type pass = func(*Stage, *budget.Budget) (*Stage, error)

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
		if s, err = Leaps(b, source); err == nil {
			s, err = s.Regions(b)
		}
	}
	// Hindsight comes first, or it would tell copies apart by the doors that lie before each ability.
	for _, pass := range [...]pass{(*Stage).Hindsight, (*Stage).withoutStricter, (*Stage).withoutAbilities} {
		if err == nil && source.Sprawls {
			s, err = pass(s, b)
		}
	}
	if err == nil {
		s, err = s.Localize(b, true)
	}
	return s, err
}

// Flatten takes out of a lone player's state the counters and homes that turn out to make little difference.
// If lean, it keeps no more than Essentials does, which lets far more merge.
func (s *Stage) Flatten(b *budget.Budget, lean bool) (_ *Stage, err error) {
	if lean {
		s, err = s.Essentials(b)
	}
	for _, pass := range [...]pass{(*Stage).withoutCounters, (*Stage).withoutForks, (*Stage).withoutCases} {
		if before := s; err == nil {
			if s, err = pass(s, b); err == nil && lean && s != before {
				s, err = s.Essentials(b)
			}
		}
	}
	if err != nil || !s.IsFolded() && !s.IsLoose() {
		return s, err
	}
	return s.withoutStricter(b)
}

// FoldAll is Localize for bits that nothing confines to a small zone, and then Doorways and Fold.
func (s *Stage) FoldAll(b *budget.Budget, lean bool) (*Stage, error) {
	next, err := s.Localize(b, false)
	if err == nil && next != s && lean {
		if next, err = next.withoutCases(b); err == nil {
			next, err = next.Essentials(b)
		}
	}
	if err == nil {
		next, err = next.Doorways(b)
	}
	if err == nil {
		next, err = next.Fold(b)
	}
	if err != nil || next.Origin != nil || !next.IsFolded() {
		return next, err
	}
	return next.withOrigins(), nil
}

const (
	// An ability is tested by one edge in so many. In a side view a jump is by one in 2 to 20, and a key by one in thousands.
	edgesPerReader = 64
	// mostAbilitySettings allows five abilities, in any order.
	mostAbilitySettings = 32
	// mostCopiedNodes bounds the nodes times the settings, to about a second.
	mostCopiedNodes = 1 << 22
)

// withoutAbilities folds the small variables that only rise, that many edges test, and that shut some. Under each setting those edges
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
		if use&(task.Gained|task.Negated|task.Falls|task.Volatile) == task.Gained|task.Negated && readers[v] > len(s.Edges)/edgesPerReader && !s.winReads(int32(v)) {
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
		return s, nil
	}
	return s.foldAndMerge(b, newFolding(s.Task, facts, chosen), settings, s.Nodes(), nil)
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
		if values := s.Vars[v].Max + 1; values <= mostCopiedNodes/8/s.Nodes() && !s.winReads(v) {
			if s, err = s.foldAndMerge(b, newFolding(s.Task, s.Facts(), []int32{v}), values, 2*s.Nodes()+values, (*Stage).Hindsight); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// foldAndMerge returns the quotient of the folding after a further pass, which may be nil; or the stage itself if that
// has more nodes than most.
func (s *Stage) foldAndMerge(b *budget.Budget, f *folding, settings, most int, then pass) (*Stage, error) {
	mark := b.Mark()
	err := b.Take(settings * (f.bytesPerSetting() + 8*s.Nodes()))
	var next *Stage
	if err == nil {
		next, err = Quotient(b, &f.Lazy)
	}
	if err == nil {
		if next.parent = f.stage(s); then != nil {
			next, err = then(next, b)
		}
	}
	if err == budget.ErrMemory || err == nil && next.Nodes() > most {
		b.Release(mark)
		return s, nil
	}
	return next, err
}
