package world

import (
	"slices"
	"strings"
	"unicode"
)

// A Turn is one move of a play: who moves, and where.
type Turn uint8

// NewTurn returns the turn of a player, counted from 0.
func NewTurn(player int, d Dir) Turn { return Turn(player)*Turn(Dirs) + Turn(d) }

// Player returns who moves, counted from 0.
func (t Turn) Player() int { return int(t / Turn(Dirs)) }

// Dir returns where the player moves.
func (t Turn) Dir() Dir { return Dir(t % Turn(Dirs)) }

// A Play is where the players begin and the moves that they make.
type Play struct {
	Starts []Cell
	Turns  []Turn
}

// PlayFrom returns a play of no moves. If the start is outside, it begins on that cell of the ring.
func (w *World) PlayFrom(ringCell Cell) *Play {
	if len(w.Starts) == 0 {
		return &Play{Starts: []Cell{ringCell}}
	}
	return &Play{Starts: w.Starts}
}

// Walk adds the steps of one player.
func (p *Play) Walk(player int, steps []Dir) {
	p.Turns = slices.Grow(p.Turns, len(steps))
	for _, d := range steps {
		p.Turns = append(p.Turns, NewTurn(player, d))
	}
}

// Letters writes the moves as U, D, L and R, with a digit wherever another player takes over.
func (p *Play) Letters() string {
	var text strings.Builder
	text.Grow(len(p.Turns))
	player := 0
	for _, t := range p.Turns {
		if t.Player() != player {
			player = t.Player()
			text.WriteByte('1' + byte(player))
		}
		text.WriteByte(t.Dir().Letter())
	}
	return text.String()
}

// ParseTurns reads what Letters writes, in either case and with any white space.
func (w *World) ParseTurns(text string) ([]Turn, error) {
	var turns []Turn
	player, position := 0, 0
	for _, r := range text {
		position++
		switch d := strings.IndexRune("UDLR", unicode.ToUpper(r)); {
		case d >= 0:
			turns = append(turns, NewTurn(player, Dir(d)))
		case r >= '1' && r < '1'+rune(w.Players()):
			player = int(r - '1')
		case unicode.IsDigit(r):
			return nil, Source{}.Errorf("character %d of the moves names player %c, but the world has %d", position, r, w.Players()).
				Hintf("a digit picks the player who moves; it is not a number of steps")
		case !unicode.IsSpace(r):
			return nil, Source{}.Errorf("character %d of the moves is %q", position, r).Hintf("use U, D, L and R, and a digit to change player")
		}
	}
	return turns, nil
}
