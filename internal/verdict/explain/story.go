package explain

import (
	"fmt"
	"iter"
	"slices"

	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
)

// A Step is one thing that a play does that is worth telling.
type Step struct {
	Move int // counting from 1; 0 is before the first move
	Text string
}

// Story returns the texts of a legal play's [Steps].
func Story(w *world.World, play *world.Play) []string {
	story := []string{}
	for step := range Steps(w, play) {
		story = append(story, step.Text)
	}
	return story
}

// Steps tells a legal play: "take the key at 4,3", "open the door at 4,2, spending 1 key", and so on to its last move.
func Steps(w *world.World, play *world.Play) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		walker, free := trace.Begin(w, play.Starts)
		n := narrator{w: w, passed: map[world.ThingID]bool{}, crossed: map[*world.Kind]bool{}}
		if len(w.Ring) > 0 {
			n.say("start outside at " + w.Where(play.Starts[0]))
		}
		for _, e := range free {
			if e.Amount == e.Thing.Gives[0] {
				n.say("start with " + gifts(w, e.Thing.Gives))
			}
		}
		if !n.flush(0, "", yield) {
			return
		}
		for i, turn := range play.Turns {
			from := walker.At[turn.Player()]
			m, effects, _ := walker.Step(turn)
			n.tell(from, turn.Dir(), m, effects)
			if last := i == len(play.Turns)-1; last || play.Turns[i+1].Player() != turn.Player() {
				n.arrive(m, last)
			}
			if len(n.texts) > 0 && !n.flush(i+1, who(w, turn), yield) {
				return
			}
		}
	}
}

func who(w *world.World, turn world.Turn) string {
	if w.Players() == 1 {
		return ""
	}
	return fmt.Sprintf("player %d: ", turn.Player()+1)
}

type narrator struct {
	w       *world.World
	passed  map[world.ThingID]bool // the doors that have been told of
	crossed map[*world.Kind]bool   // and the kinds of terrain
	texts   []string
}

func (n *narrator) say(text string) { n.texts = append(n.texts, text) }

func (n *narrator) flush(move int, prefix string, yield func(Step) bool) bool {
	texts := n.texts
	n.texts = n.texts[:0]
	return !slices.ContainsFunc(texts, func(text string) bool { return !yield(Step{move, prefix + text}) })
}

// tell words one move. A run of cells of one kind, such as a lake or a long drop, is told once.
func (n *narrator) tell(from world.Cell, d world.Dir, m world.Move, effects []world.Effect) {
	w := n.w
	here, there := w.Tile(from), w.Tile(m.Target)
	for _, t := range m.Entered {
		if text := n.effectsOn(t, m.Target, effects); text != "" {
			n.say(text)
		} else if t.Needs != nil && t.Flags&(world.Link|world.Bump) == 0 && here != there && n.isNews(t, m.Target) {
			n.say(fmt.Sprintf("pass %s, which needs %s", Name(w, t, m.Target), condition(w, t.Needs)))
		}
		if t.Flags&world.Link != 0 {
			n.say(fmt.Sprintf("follow %s to %s", Name(w, t, m.Target), w.Where(m.Landing)))
		}
	}
	if there.Flags&world.OneWay != 0 && here.Flags&world.OneWay == 0 && m.Landing == m.Target {
		n.say(fmt.Sprintf("go %s through %s", d, nameBy(w, m.Target, world.OneWay)))
	}
}

// isNews reports whether passing a door is worth telling: once for each door, and once for each kind of terrain.
func (n *narrator) isNews(door world.Thing, at world.Cell) bool {
	if n.passed[door.ID] || n.crossed[door.Kind] {
		return false
	}
	n.passed[door.ID], n.crossed[door.Kind] = true, n.w.IsTerrain(at)
	return true
}

// effectsOn words what a thing did to the inventory, or returns "" if it did nothing.
func (n *narrator) effectsOn(t world.Thing, at world.Cell, effects []world.Effect) string {
	w := n.w
	var did world.Flags
	var turned string
	for _, e := range effects {
		if e.Thing.ID != t.ID {
			continue
		}
		if did |= e.Trait; e.Trait == world.Toggles {
			turned = ", turning " + w.Items[e.Item] + [...]string{" off", " on"}[e.N]
		}
	}
	if did == 0 {
		return ""
	}
	n.passed[t.ID] = true
	var text string
	switch {
	case did&world.Gives != 0 && t.Traits.Label != "" && t.Flags&world.Bump != 0:
		text = "use " + Name(w, t, at)
	case did&world.Gives != 0:
		text = "take " + Name(w, t, at)
	case did&world.Spends != 0 && w.IsTerrain(at):
		text = "break " + Name(w, t, at)
	case did&world.Spends != 0:
		text = "open " + Name(w, t, at)
	default:
		text = "flip " + Name(w, t, at)
	}
	if did&world.Spends != 0 {
		text += ", spending " + amounts(w, t.Spends)
	}
	return text + turned
}

// arrive words where a player stops, unless the move has been told already.
func (n *narrator) arrive(m world.Move, last bool) {
	switch flags := n.w.Tile(m.Landing).Flags; {
	case flags&world.Exit != 0 && last:
		n.say("reach " + nameBy(n.w, m.Landing, world.Exit))
	case len(n.texts) == 0:
		n.say("walk to " + n.w.Where(m.Landing))
	}
}
