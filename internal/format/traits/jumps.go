package traits

import (
	"github.com/latchkey/latchkey/internal/format/tomlpos"
	"github.com/latchkey/latchkey/internal/model/world"
)

// Jumps reads the setting `jump`, or returns nil if it is absent.
func Jumps(list *tomlpos.Value) *world.SideViewRule {
	if list == nil {
		return nil
	}
	view := &world.SideViewRule{Source: list.KeySource}
	for _, jump := range list.List() {
		if jump.Kind() != tomlpos.Table {
			jump.Expected(`a list like [{ up = 2, across = 3 }, { needs = "boots", up = 4, across = 4 }]`)
		}
		jump.Only("a jump", "up", "across", "needs")
		up, across := jump.Get("up"), jump.Get("across")
		if up == nil || across == nil {
			jump.Fail(jump.Source.Errorf("a jump does not say how high and how far it goes").Hintf("give it both, in cells: { up = 2, across = 3 }"))
		}
		view.Jumps = append(view.Jumps, world.JumpRule{
			Needs: Condition(jump.Get("needs")), Up: up.Int(0, world.MaxJump), Across: across.Int(0, world.MaxJump),
		})
	}
	return view
}
