package simplify

import (
	"encoding/binary"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A folded graph may have so many times the nodes of its source, and so many in all.
const (
	mostFoldGrowth  = 16
	mostFoldedNodes = 1 << 20
)

// Fold makes a copy of each node for every setting of the switches with which a lone player may come there. A switch is
// a variable that is only ever assigned, and that the win does not read. Flipping one is then a move like any other, and
// a guard on it is no longer a guard. Fold returns the stage itself if there is no switch, or the copies would be too many.
func (s *Stage) Fold(b *budget.Budget) (*Stage, error) {
	f := &folding{source: s.Task, isSwitch: make([]bool, len(s.Vars)), settingOf: map[string]int32{}, nodeOf: map[copyOf]task.Node{}, ruleOf: map[copyOf]copyOf{}}
	if !f.chooseSwitches() {
		return s, nil
	}
	mark, t := b.Mark(), &task.Task{Core: s.Core}
	f.book, f.scratch = task.NewRuleBook(&t.Core), s.Start.Clone()
	t.Start.At[0] = f.node(s.Start.At[0], f.setting(&s.Start))
	var out []task.Edge
	var origin []task.Node
	var sources []int32
	for i := 0; i < len(f.nodes); i++ {
		if len(f.nodes) > min(mostFoldGrowth*s.Nodes(), mostFoldedNodes) {
			b.Release(mark)
			return s, nil
		}
		from := f.nodes[i]
		out, origin = out[:0], append(origin, from.of)
		for j, e := range s.Out(from.of) {
			if after := f.rule(e.Rule, from.setting); after.of >= 0 {
				e.To, e.Rule = f.node(e.To, after.setting), after.of
				out, sources = append(out, e), append(sources, s.FirstOut(from.of)+int32(j))
			}
		}
		const bytesPerCopy = 48
		if err := b.Take(bytesPerCopy * (1 + len(out))); err != nil {
			return nil, err
		}
		if err := t.AddNode(b, s.Marks[from.of], out); err != nil {
			return nil, err
		}
	}
	forth := func(state *task.State) (known bool) {
		state.At[0], known = f.nodeOf[copyOf{state.At[0], f.setting(state)}]
		for _, v := range f.switches {
			state.Values[v] = t.Start.Values[v]
		}
		return known
	}
	return &Stage{Task: t, Origin: origin, parent: s, back: copiedFrom(s.Task, t, sources), forth: forth}, t.Close(b)
}

// A copyOf is a node or a rule under one setting of the switches.
type copyOf struct{ of, setting int32 }

type folding struct {
	source    *task.Task
	book      *task.RuleBook
	isSwitch  []bool // by variable
	switches  []int32
	settings  [][]int // each a value for each switch
	settingOf map[string]int32
	nodes     []copyOf
	nodeOf    map[copyOf]task.Node
	ruleOf    map[copyOf]copyOf // to what is left of the rule, or -1 if it is shut, and the setting after it
	scratch   *task.State
}

func (f *folding) chooseSwitches() bool {
	t := f.source
	if t.Players > 1 || !slices.ContainsFunc(t.Rules, func(r task.Rule) bool { return len(r.Assign) > 0 }) {
		return false
	}
	for v, use := range t.Facts().Uses {
		f.isSwitch[v] = use&(task.Assigned|task.Spent|task.Gained) == task.Assigned
	}
	for _, r := range t.Rules {
		for i := 0; r.Toll != nil && i < len(r.Toll.Gain); i++ {
			f.isSwitch[r.Toll.Gain[i].Var] = false
		}
	}
	for v := range int32(len(t.Vars)) {
		isIt := func(other int32) bool { return other == v }
		if f.isSwitch[v] = f.isSwitch[v] && !t.Win[0].Reads(isIt) && !t.Win[task.Exit].Reads(isIt); f.isSwitch[v] {
			f.switches = append(f.switches, v)
		}
	}
	return len(f.switches) > 0
}

func (f *folding) setting(state *task.State) int32 {
	var key []byte
	values := make([]int, len(f.switches))
	for i, v := range f.switches {
		values[i], key = state.Values[v], binary.AppendUvarint(key, uint64(state.Values[v]))
	}
	number, known := f.settingOf[string(key)]
	if !known {
		number, f.settings = int32(len(f.settings)), append(f.settings, values)
		f.settingOf[string(key)] = number
	}
	return number
}

func (f *folding) node(of task.Node, setting int32) task.Node {
	n, known := f.nodeOf[copyOf{of, setting}]
	if !known {
		n, f.nodes = task.Node(len(f.nodes)), append(f.nodes, copyOf{of, setting})
		f.nodeOf[copyOf{of, setting}] = n
	}
	return n
}

func (f *folding) rule(number, setting int32) copyOf {
	if number == task.Free {
		return copyOf{task.Free, setting}
	}
	after, known := f.ruleOf[copyOf{number, setting}]
	if known {
		return after
	}
	for i, v := range f.switches {
		f.scratch.Values[v] = f.settings[setting][i]
	}
	r := f.source.Rules[number]
	r.Guard = r.Guard.Substitute(func(atom *task.Cond) *task.Cond {
		if atom.Op == task.OpAtLeast && f.isSwitch[atom.Of] {
			return task.Const(atom.Holds(f.scratch))
		}
		return atom
	})
	if after = (copyOf{-1, setting}); r.Guard != task.False {
		if len(r.Assign) > 0 {
			f.source.Apply(&task.Rule{Assign: r.Assign}, f.scratch)
			after.setting = f.setting(f.scratch)
			r.Assign = slices.DeleteFunc(slices.Clone(r.Assign), func(a task.Amount) bool { return f.isSwitch[a.Var] })
		}
		after.of = f.book.Number(r)
	}
	f.ruleOf[copyOf{number, setting}] = after
	return after
}
