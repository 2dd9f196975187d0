package latchkey_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/latchkey/latchkey"
)

func Example() {
	world, err := latchkey.Load("examples/escape.txt", nil)
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	solution, err := world.Solve(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	if solution.Status != latchkey.Solved {
		log.Fatal(solution.Reason)
	}
	fmt.Println("cost", solution.Route.Cost)
	for _, e := range solution.Route.Events {
		fmt.Println("move", e.Move, e.Kind, e.Item, "at", e.At)
	}
	// Output:
	// cost 54
	// move 6 gained a at 1:3,1
	// move 18 gained b at 1:3,5
}

func ExampleRead() {
	maze := "*****\n*S E*\n*****\n"
	_, err := latchkey.Read("maze.txt", strings.NewReader(maze), nil)
	if bad, ok := errors.AsType[*latchkey.Error](err); ok {
		fmt.Printf("line %d, column %d: %s\n", bad.Source.Line, bad.Source.Column, bad.Message)
	}

	world, err := latchkey.Read("maze.txt", strings.NewReader(maze), &latchkey.LoadOptions{Walls: "*", Start: "S", Exit: "E"})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := world.Solve(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Route.Moves)
	// Output:
	// line 1, column 1: unknown glyph '*' at 0,0
	// RR
}

// A generator compiles its legend once, and then draws, builds and asks as often as it likes.
func ExampleBuilder() {
	legend, err := latchkey.NewLegend(map[rune]latchkey.Traits{
		'k': {Gives: map[string]int{"key": 1}},
		'D': {Spends: map[string]int{"key": 1}},
	})
	if err != nil {
		log.Fatal(err)
	}
	b := latchkey.NewBuilder(legend)
	for _, keyColumn := range []int{1, 4} {
		b.Reset()
		floor := b.AddFloor("hall", 7, 1)
		floor.Set(0, 0, '@')
		floor.Set(3, 0, 'D')
		floor.Set(6, 0, '>')
		floor.Set(keyColumn, 0, 'k')
		world, err := b.Build()
		if err != nil {
			log.Fatal(err)
		}
		solution, err := world.Solve(context.Background(), nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("key in column", keyColumn, "is", solution.Status)
	}
	// Output:
	// key in column 1 is solved
	// key in column 4 is unsolvable
}

func ExampleWorld_Most() {
	b := latchkey.Builder{Limit: new(4)}
	b.AddRows("", "$....@.$$")
	world, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	haul, err := world.Most(context.Background(), "treasure", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(haul.Gained, haul.Route.Moves)
	// Output: 2 RRR
}

func ExampleWorld_Reach() {
	var b latchkey.Builder
	b.AddRows("", "$B@aAc")
	world, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	reach, err := world.Reach(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range reach.Pickups {
		if p.Reachable {
			fmt.Println(p.Gives, "can be taken")
		} else {
			fmt.Println(p.Gives, p.Reason)
		}
	}
	// Output:
	// map[treasure:1] it is behind the door at 1,0, which needs key b, but nothing gives key b
	// map[a:1] can be taken
	// map[c:1] can be taken
}

func ExampleWorld_Replay() {
	var b latchkey.Builder
	b.AddRows("", "a@A>")
	world, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	for _, moves := range []string{"LRRR", "L", "R"} {
		outcome, err := world.Replay(moves)
		if err != nil {
			log.Fatal(err)
		}
		if outcome.Status == latchkey.Illegal {
			fmt.Println(moves, "is illegal:", outcome.Reason)
		} else {
			fmt.Println(moves, "is", outcome.Status, "holding", outcome.Have)
		}
	}
	// Output:
	// LRRR is won holding map[a:1]
	// L is playing holding map[a:1]
	// R is illegal: the door at 2,0 needs key a
}

func ExampleWorld_Mend() {
	world, err := latchkey.Load("examples/check/wasted-key.toml", nil)
	if err != nil {
		log.Fatal(err)
	}
	report, _ := world.CheckAll(context.Background(), nil)
	for _, f := range report.Findings {
		fmt.Println(f.Kind, "at", f.Places, "by", f.Witness.Moves)
	}
	repair, _ := world.Mend(context.Background(), 0, nil)
	fmt.Println(repair.Status, "by", repair.Mends[0].Edits[0].Message)
	report, _ = repair.Mends[0].World.Check(context.Background(), nil)
	fmt.Println(report.Status)
	// Output:
	// softlock at [1:2,1] by ULL
	// mended by add a key at 3,1
	// pass
}
