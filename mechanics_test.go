package latchkey_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/latchkey/latchkey"
)

func TestABuilderHasEachMechanic(t *testing.T) {
	legend, err := latchkey.NewLegend(map[rune]latchkey.Traits{
		'F': {Gives: map[string]int{"hp": 3}, Again: true}, 'S': {Sets: map[string]int{"hp": 1}},
		'%': {Crumbles: true}, 'R': {Resets: true}, 'P': {Checkpoint: true}, 'X': {Deadly: true, Unless: "a"},
		'~': {Slide: latchkey.Onward}, '(': {Slide: latchkey.Left},
		'B': {Block: true}, 'O': {Hole: true}, '=': {Plate: "held", Heavy: true}, '-': {Platform: true}, 'H': {Climb: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		set               func(*latchkey.Builder)
		rows, moves, want string
	}{
		{func(b *latchkey.Builder) { b.Cap = map[string]int{"hp": 2} }, "@FS", "RRL", "1,0 map[hp:2] gained lost set gained lost"},
		{nil, "@%R", "RRLLR", "0,0 map[] the crumbling floor at 1,0 has crumbled"},
		{nil, "@P.XaX", "RRR", "1,0 map[]"},
		{nil, "@aX", "RR", "2,0 map[a:1] gained"},
		{nil, "@~~.(", "RR", "3,0 map[]"},
		{nil, "@BOB==", "RRRR", "4,0 map[held:1]"},
		{func(b *latchkey.Builder) { b.Warp = true }, "@.", "RH", "0,0 map[]"},
		{func(b *latchkey.Builder) { b.WarpNeeds = "a" }, "@.a", "RH", "1,0 map[] going home needs key a"},
		{func(b *latchkey.Builder) { b.Diagonal = latchkey.DiagonalOneOpen }, "@. #.", "C", "1,1 map[]"},
		{func(b *latchkey.Builder) { b.Jump = []latchkey.Jump{{Up: 2}} }, ". - @", "UUD", "0,0 map[] the platform at 0,1 cannot be entered from above"},
		{func(b *latchkey.Builder) { b.Jump = []latchkey.Jump{} }, ".. .H @H", "RUUU", "1,0 map[] a move up from 1,0 leaves the floor"},
	} {
		b := latchkey.NewBuilder(legend)
		if b.Win = "never"; c.set != nil {
			c.set(b)
		}
		b.AddRows("", strings.Fields(c.rows)...)
		w, err := b.Build()
		if err != nil {
			t.Fatal(err)
		}
		out, err := w.Replay(c.moves)
		got := fmt.Sprintf("%d,%d %v", out.At[0].X, out.At[0].Y, out.Have)
		for _, e := range out.Route.Events {
			got += " " + string(e.Kind)
		}
		if got = strings.TrimSpace(got + " " + out.Reason); err != nil || got != c.want {
			t.Errorf("%s on %s: got %q, %v; want %q", c.moves, c.rows, got, err, c.want)
		}
	}
}
