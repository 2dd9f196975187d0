package traits

import (
	"slices"

	"github.com/latchkey/latchkey/internal/format/emit"
	"github.com/latchkey/latchkey/internal/model/world"
)

// Write returns the table that [Read] takes, with the glyph that a link names.
func Write(t world.Traits) emit.Table {
	table := emit.Table{}
	table.Add("wall", t.Wall)
	table.Add("start", t.Start)
	table.Add("exit", t.Exit)
	table.Add("final", t.Final)
	table.Add("needs", t.Needs.Text)
	table.Add("spends", WriteCounts(t.Spends))
	table.Add("gives", WriteCounts(t.Gives))
	table.Add("toggles", t.Toggles)
	table.Add("oneway", t.OneWay)
	if t.LinkGlyph != 0 {
		table.Add("link", string(t.LinkGlyph))
	}
	table.Add("bump", t.Bump)
	if t.Cost > 1 {
		table.Add("cost", t.Cost)
	}
	table.Add("join", t.Join)
	table.Add("again", t.Again)
	table.Add("sets", WriteLevels(t.Sets))
	table.Add("crumbles", t.Crumbles)
	table.Add("resets", t.Resets)
	table.Add("checkpoint", t.Checkpoint)
	table.Add("deadly", t.Deadly)
	table.Add("slide", t.Ice && t.Belt == "")
	table.Add("slide", t.Belt)
	table.Add("unless", t.Unless.Text)
	table.Add("block", t.Block)
	table.Add("hole", t.Hole)
	table.Add("plate", t.Plate)
	table.Add("heavy", t.Heavy)
	table.Add("platform", t.Platform)
	table.Add("climb", t.Climb)
	return table
}

// WriteCounts returns the shortest form that [Counts] takes. Repeats add up.
func WriteCounts(counts []world.Count) any {
	table := tableOf(counts, func(earlier, later int) int { return earlier + later })
	if len(table) == 1 && table[0].Value == 1 {
		return table[0].Key
	}
	return table
}

// WriteLevels returns a table of counts, in which a later one replaces an earlier one.
func WriteLevels(counts []world.Count) emit.Table {
	return tableOf(counts, func(_, later int) int { return later })
}

func tableOf(counts []world.Count, combine func(earlier, later int) int) (table emit.Table) {
	for _, c := range counts {
		if i := slices.IndexFunc(table, func(f emit.Field) bool { return f.Key == c.Name }); i >= 0 {
			table[i].Value = combine(table[i].Value.(int), c.N)
		} else {
			table = append(table, emit.Field{Key: c.Name, Value: c.N})
		}
	}
	return table
}
