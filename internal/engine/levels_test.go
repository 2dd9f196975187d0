package engine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

// The seeded levels of the benchmarks and of the tests at scale.

func unbounded() *budget.Budget { return budget.New(context.Background(), 0, nil) }

type terrain func(r *rand.Rand, side int) worldtest.Grid

func openGround(r *rand.Rand, side int) worldtest.Grid { return worldtest.Field(r, side, side, 0.1) }

func maze(r *rand.Rand, side int) worldtest.Grid { return worldtest.Maze(r, side, side, 0) }

func braidedMaze(r *rand.Rand, side int) worldtest.Grid { return worldtest.Maze(r, side, side, 0.05) }

// marsh is open ground with a tenth of it mud, and another tenth water that key c crosses.
func marsh(r *rand.Rand, side int) worldtest.Grid {
	g := openGround(r, side)
	for range side * side / 10 {
		g.Scatter(r, "~", "C")
	}
	return g
}

// spiral is one corridor that winds in to the middle.
func spiral(_ *rand.Rand, side int) worldtest.Grid {
	g := worldtest.Filled(side, side, '#')
	x, y, dx, dy := 0, 0, 1, 0
	for turn, length := 0, side-1; length > 0; turn++ {
		for range length {
			g[y][x], x, y = '.', x+dx, y+dy
		}
		if dx, dy = -dy, dx; turn > 0 && turn%2 == 0 {
			length -= 2
		}
	}
	return g
}

func letters(first rune, n, copies int) (pieces []string) {
	for i := range n * copies {
		pieces = append(pieces, string(first+rune(i%n)))
	}
	return pieces
}

// heist is entered from outside, with 26 kinds of key and door, and documents to steal.
func heist(r *rand.Rand, ground terrain, side int) worldtest.Sketch {
	g := ground(r, side)
	g.Scatter(r, slices.Concat(letters('a', 26, 2), letters('A', 26, 8), letters('$', 1, side))...)
	s := worldtest.Sketch{Floors: []string{g.String()}}
	s.Start.Text = "outside"
	return s
}

// escape has six keys, and an exit in a corner behind their six doors.
func escape(r *rand.Rand, ground terrain, side int) worldtest.Sketch {
	g := ground(r, side)
	g.Scatter(r, append(letters('a', 6, 1), "@")...)
	g = append(worldtest.Filled(side, 2, '#'), g...)
	copy(g[0], []rune("ABCDEF>"))
	g[1][0], g[2][0] = '.', '.'
	return worldtest.Sketch{Floors: []string{g.String()}, Legend: map[rune]world.Traits{'~': {Cost: 3}}}
}

// crossing goes from corner to corner, through walls that are what the traits say.
func crossing(g worldtest.Grid, wall world.Traits) worldtest.Sketch {
	last := len(g) - 1
	g[0][0], g[last][last] = '@', '>'
	legend := map[rune]world.Traits{'#': wall, '/': {Gives: worldtest.Count("sword", 1)}}
	return worldtest.Sketch{Floors: []string{g.String()}, Legend: legend}
}

func rescue(r *rand.Rand, ground terrain, side int) worldtest.Sketch {
	g := ground(r, side)
	g.Scatter(r, "/")
	return crossing(g, worldtest.Needs("sword"))
}

func rubble(r *rand.Rand, side, bombs int) worldtest.Sketch {
	s := crossing(worldtest.Field(r, side, side, 0.4), world.Traits{Spends: worldtest.Count("bomb", 1)})
	s.Have = worldtest.Count("bomb", bombs)
	return s
}

// vault is four mazes around a hall, with keys to collect and their doors, for one player or one in each maze. It can be won.
func vault(r *rand.Rand, keys, players int, loops float64) worldtest.Sketch {
	const half = 39
	g := worldtest.Filled(2*half+1, 2*half+1, '#')
	for quarter := range 4 {
		for y, row := range worldtest.Maze(r, half, half, loops) {
			copy(g[quarter/2*(half+1)+y][quarter%2*(half+1):], row)
		}
	}
	hall := func(rows ...string) worldtest.Sketch {
		for i, row := range rows {
			copy(g[half-1+i][half-1:], []rune(row))
		}
		return worldtest.Sketch{Floors: []string{g.String()}}
	}
	hall("@#@", "###", "@#@")
	g.Scatter(r, letters('a', keys, 1)...)
	for _, door := range letters('A', keys, 1) {
		for x, y := 0, 0; ; g[y][x] = '.' {
			for x, y = half, half; g[y][x] != '.'; x, y = r.IntN(len(g)), r.IntN(len(g)) {
			}
			g[y][x] = rune(door[0])
			w, _ := hall().Build()
			if reach, _ := Reach(unbounded(), w); !slices.Contains(reach.Round, 0) {
				break
			}
		}
	}
	if players == 1 {
		return hall("...", ".@.", "...")
	}
	return hall()
}

// chain is a row of rooms, each with the keys to the door of the next.
func chain(r *rand.Rand, rooms, keysPerRoom int) worldtest.Sketch {
	const side = 7
	s := worldtest.Sketch{Legend: map[rune]world.Traits{}}
	g := make(worldtest.Grid, side)
	for room := range rooms {
		floor := worldtest.Filled(side, side, '.')
		var names []string
		for range keysPerRoom {
			glyph := '一' + rune(len(s.Legend))
			names = append(names, fmt.Sprint("key", len(s.Legend)))
			s.Legend[glyph] = world.Traits{Gives: worldtest.Count(names[len(names)-1], 1)}
			floor.Scatter(r, string(glyph))
		}
		if room == 0 {
			floor.Scatter(r, "@")
		}
		door := '一' + rune(len(s.Legend))
		s.Legend[door] = worldtest.Needs(strings.Join(names, " and "))
		for y := range g {
			g[y] = append(append(g[y], floor[y]...), '#')
		}
		g[r.IntN(side)][len(g[0])-1] = door
	}
	for y := range g {
		g[y] = append(g[y], '>')
	}
	s.Floors = []string{g.String()}
	return s
}
