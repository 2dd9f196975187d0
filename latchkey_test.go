package latchkey

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fromRows(rows ...string) *World {
	var b Builder
	b.AddRows("", rows...)
	return must(b.Build())
}

func TestARouteReplaysToItselfAndItsEventsAddUp(t *testing.T) {
	random, solved := rand.New(rand.NewPCG(3, 4)), 0
	for range 200 {
		inner, sketch := worldtest.Random(random, worldtest.Every)
		w := wrap(inner)
		route := must(w.Solve(t.Context(), nil)).Route
		if route == nil {
			continue
		}
		solved++
		outcome := must(w.Replay(route.Moves, route.Starts...))
		if outcome.Status != Won || !reflect.DeepEqual(outcome.Route, *route) {
			t.Fatalf("%+v replays as %+v\n%v", *route, outcome, sketch)
		}
		// The rules alone are the judge of what is held, so that the walker's short cut is tested too.
		last, cost, err := worldtest.Replay(inner, &world.Play{Starts: cellsOf(inner, route.Starts), Turns: must(inner.ParseTurns(route.Moves))}, true)
		if err != nil || cost != route.Cost {
			t.Fatalf("cost %d, want %d (%v)\n%v", route.Cost, cost, err, sketch)
		}
		for item, name := range inner.Items {
			slot := world.Item(item).Count()
			if told := afterEvents(inner.Initial[slot], name, route.Events); told != last.Inventory[slot] || told != outcome.Have[name] {
				t.Fatalf("%s: the events give %d, the rules %d and Have %d\n%v", name, told, last.Inventory[slot], outcome.Have[name], sketch)
			}
		}
	}
	if solved < 50 {
		t.Errorf("only %d worlds had a route", solved)
	}
}

func cellsOf(w *world.World, places []Place) (cells []world.Cell) {
	for _, p := range places {
		cells = append(cells, must(w.FindCell(world.Setting{Text: p.String()})))
	}
	return cells
}

func afterEvents(count int, item string, events []Event) int {
	for _, e := range events {
		if e.Item == item {
			count = map[EventKind]int{EventGained: count + e.Count, EventSpent: count - e.Count, EventToggled: e.Count}[e.Kind]
		}
	}
	return count
}

func TestAPickupUnderAStartIsCreditedToItsPlayer(t *testing.T) {
	b := NewBuilder(must(NewLegend(map[rune]Traits{'&': {Start: true, Gives: map[string]int{"coin": 2}}})))
	b.AddRows("hall", "@.&>")
	got := must(must(b.Build()).Replay("")).Route.Events
	if want := []Event{{Kind: EventGained, Item: "coin", Count: 2, At: Place{"hall", 2, 0}, Player: 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReplayAllocatesNothingPerMove(t *testing.T) {
	w := fromRows("@aAA.>")
	allocations := func(laps int) float64 {
		play := &world.Play{Starts: world.Of(w).Starts, Turns: must(world.Of(w).ParseTurns(strings.Repeat("RRRRLLLL", laps)))}
		return testing.AllocsPerRun(3, func() { routeOf(world.Of(w), play) })
	}
	if short, long := allocations(1), allocations(1000); long > short {
		t.Errorf("8 moves allocate %v times, and 8000 moves %v times", short, long)
	}
}

// tour returns a world with so many treasures that no exact search ends soon.
func tour() *World {
	var b Builder
	floor, random := b.AddFloor("", 60, 60), rand.New(rand.NewPCG(1, 0))
	for range 200 {
		floor.Set(random.IntN(60), random.IntN(60), '$')
	}
	floor.Set(0, 0, '@')
	return must(b.Build())
}

func TestRunningOutIsUndecidedAndNoError(t *testing.T) {
	s := must(tour().Solve(t.Context(), &Options{Memory: 256 << 10}))
	if s.Status != Undecided || !errors.Is(s.Stopped, ErrMemory) {
		t.Errorf("with little memory: %v, stopped by %v", s.Status, s.Stopped)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s = must(tour().Solve(ctx, &Options{Progress: func(Progress) { cancel() }}))
	if s.Status != Undecided || !errors.Is(s.Stopped, context.Canceled) {
		t.Errorf("cancelled at the first report: %v, stopped by %v", s.Status, s.Stopped)
	}
}

func TestAWorldIsSafeToShare(t *testing.T) {
	w := must(Load("examples/escape.txt", nil))
	solution, reach := must(w.Solve(t.Context(), nil)), must(w.Reach(t.Context(), nil))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if !reflect.DeepEqual(must(w.Solve(t.Context(), nil)), solution) || !reflect.DeepEqual(must(w.Reach(t.Context(), nil)), reach) {
				t.Error("the answers differ")
			}
		})
	}
	group.Wait()
}

func TestBuildingAgainLeavesEarlierWorldsAlone(t *testing.T) {
	var b Builder
	floor := b.AddRows("", "@..>")
	open := must(b.Build())
	floor.Fill(1, 0, 2, 1, '#')
	walled := must(b.Build())
	b.Reset()
	b.Outside, b.Have, b.Win = true, map[string]int{"a": 1}, "exit and a"
	b.AddRows("", "###", "#>A", "###")
	ringed := must(b.Build())
	for w, want := range map[*World]string{open: "RRR", walled: "", ringed: "LL"} {
		if route := must(w.Solve(t.Context(), nil)).Route; (route == nil) != (want == "") || route != nil && route.Moves != want {
			t.Errorf("got %+v, want %q", route, want)
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	build := func(draw func(*Builder)) error {
		var b Builder
		draw(&b)
		_, err := b.Build()
		return err
	}
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"no floor":                   build(func(*Builder) {}),
		"no start":                   build(func(b *Builder) { b.AddRows("", ".>") }),
		"is empty":                   build(func(b *Builder) { b.AddFloor("", -1, 3).Fill(0, 0, 2, 2, '#') }),
		"8192 x 8192":                build(func(b *Builder) { b.AddFloor("", math.MaxInt, math.MaxInt) }),
		"unknown glyph '?'":          build(func(b *Builder) { b.AddFloor("", 2, 2).Set(0, 0, '?') }),
		"2,0 is off floor":           build(func(b *Builder) { b.AddFloor("", 2, 2).Set(2, 0, '#') }),
		"is off floor":               build(func(b *Builder) { b.AddFloor("", 2, 2).Fill(0, 0, math.MaxInt, math.MaxInt, '#') }),
		`two floors are named "a"`:   build(func(b *Builder) { b.AddRows("a", "@"); b.AddRows("a", ">") }),
		`required names "lamp"`:      build(func(b *Builder) { b.AddRows("", "@a"); b.Required = []string{"lamp"} }),
		"legend entry 'x': oneway":   second(NewLegend(map[rune]Traits{'x': {OneWay: "north"}})),
		"no exit, no pickup":         second(fromRows("@.").Solve(t.Context(), nil)),
		`"gold", which no pickup`:    second(fromRows("@$").Most(t.Context(), "gold", nil)),
		"character 1 of the moves":   second(fromRows("@>").Replay("N")),
		"cannot be chosen":           second(fromRows("@.>").Replay("R", Place{X: 1})),
		"in: the file holds 2 world": second(Read("in", strings.NewReader("1 2\n01\n1 2\n01"), &LoadOptions{Format: "boj-1194"})),
	} {
		if _, ok := err.(*Error); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %T %v, want an *Error with %q", err, err, want)
		}
	}
}

func TestReadFileStandsInForTheDisk(t *testing.T) {
	files := fstest.MapFS{"level.toml": {Data: []byte("[[floor]]\nfile = 'hall.txt'")}, "hall.txt": {Data: []byte("@.>")}}
	opts := &LoadOptions{ReadFile: files.ReadFile}
	if s := must(must(Load("level.toml", opts)).Solve(t.Context(), nil)); s.Route.Moves != "RR" {
		t.Errorf("got %+v", s.Route)
	}
	for _, opts := range []*LoadOptions{opts, nil} {
		if _, err := Load("missing.toml", opts); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v, want it to wrap fs.ErrNotExist", err)
		}
	}
}

func TestAResetBuilderSpoilsNeitherOldWorldsNorNewFloors(t *testing.T) {
	var b Builder
	draw := func(row string) (*Floor, *World) {
		b.Reset()
		floor := b.AddFloor("", 4, 1)
		for x, glyph := range row {
			floor.Set(x, 0, glyph)
		}
		return floor, must(b.Build())
	}
	stale, first := draw("@.#>")
	_, second := draw("@")
	if got := must(first.Reach(t.Context(), nil)); got.Exit {
		t.Error("the first world lost its wall")
	}
	if _, err := second.Solve(t.Context(), nil); err == nil {
		t.Error("the second world kept the first one's exit")
	}
	stale.Set(3, 0, '>')
	if _, err := b.Build(); err == nil {
		t.Error("a floor from before the reset was drawn on")
	}
}
