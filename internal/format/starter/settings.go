package starter

import (
	"fmt"
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/format/editor"
)

// A setting is a line for the top of the file.
type setting struct {
	line, question string
	doubtful       bool // it is written as a comment
}

func (g *guesser) settings() []setting {
	var list []setting
	if len(g.Levels) > 1 {
		if slices.ContainsFunc(g.Levels, func(l *editor.Level) bool { return l.Placed }) && !g.isSeparate {
			list = append(list, setting{"adjoin = true", "can the player walk between levels that touch?", !g.levelsTouch()})
		}
		if !g.isLinked && (g.isSeparate || len(list) == 0) {
			list = append(list, setting{"separate = true", "is each level a puzzle of its own? If the player walks from one to the next, write adjoin instead.", !g.isSeparate})
		}
	}
	setsPlayers := func(l *editor.Level) bool {
		players, _ := l.Properties.Get("players")
		return len(players) > 0 && players.String() != "1"
	}
	if slices.ContainsFunc(g.Levels, setsPlayers) && len(g.marked("start")) == 0 {
		list = append(list, setting{line: "players = 1", question: "a map's own property says how many players there are. Is it enough to check one?"})
	}
	if g.isSideView {
		list = append(list, setting{line: "jump = [{ up = 3, across = 4 }]", question: "this looks like a platformer. How many cells can the player jump, " +
			"up and across? These numbers are not from the map: measure them in the game. If it is seen from above, remove the line."})
	}
	list = append(list, g.playerSize()...)
	return append(list, setting{`win = "exit and all"`, "what wins? By default it is standing on an exit or, if there is none, taking every pickup.", true})
}

// areaOf returns where a level lies in the editor's world.
func areaOf(l *editor.Level) editor.Box {
	return editor.Box{Min: l.Bounds.Min.Add(l.Origin), Max: l.Bounds.Max.Add(l.Origin)}
}

func inOneSpace(a, b *editor.Level) bool {
	return a.Placed && b.Placed && a.World == b.World && a.Depth == b.Depth
}

func (g *guesser) levelsTouch() bool {
	for i, a := range g.Levels {
		for _, b := range g.Levels[:i] {
			p, q := areaOf(a), areaOf(b)
			if inOneSpace(a, b) && p.Min.X <= q.Max.X && q.Min.X <= p.Max.X && p.Min.Y <= q.Max.Y && q.Min.Y <= p.Max.Y {
				return true
			}
		}
	}
	return false
}

// playerSize proposes the box of the player's object, where cells alone could mislead: it is larger than one, or walls are drawn freehand.
func (g *guesser) playerSize() []setting {
	kinds := filter(g.startKinds(), (*kind).isObject)
	if len(kinds) == 0 {
		return nil
	}
	player := kinds[0].things[0]
	size, cell := player.box().Max.Sub(player.box().Min), player.level.Grid
	isLarge := size.X > cell.X || size.Y > cell.Y
	isFreehand := slices.ContainsFunc(thingsOf(g.withRole(wall, door, ground)), func(t *thing) bool {
		isOffGrid := func(p editor.Vec) bool { return math.Mod(p.X, cell.X) != 0 || math.Mod(p.Y, cell.Y) != 0 }
		return t.isObject() && (len(t.Shape.Points) != 4 || slices.ContainsFunc(t.Shape.Points, isOffGrid))
	})
	if !isLarge && !isFreehand {
		return nil
	}
	// A spawn point is drawn at any size, a point has none, and a tile has its picture's. A box of between one and two
	// cells is mostly a picture too: three of four such public players did not fit through their own doors and shafts.
	isBody := size.X >= 1 && size.Y >= 1 && says(kinds[0].name, playerWords) && player.Tile == nil &&
		(!isLarge || size.X >= 2*cell.X || size.Y >= 2*cell.Y)
	if g.isSideView && len(g.withRole(ladder)) > 0 {
		size.X = min(size.X, cell.X) // a ladder's shaft is one cell wide
	}
	if size.X < 1 || size.Y < 1 {
		size = cell.Mul(editor.Vec{X: 0.5, Y: 0.5})
	}
	return []setting{{
		fmt.Sprintf("player_size = [%.0f, %.0f]", math.Ceil(size.X), math.Ceil(size.Y)),
		"is this the box, in pixels, with which the player collides? It is often smaller than the picture.", !isBody,
	}}
}
