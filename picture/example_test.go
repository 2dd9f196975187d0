package picture_test

import (
	"context"
	"fmt"
	"io"
	"log"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/picture"
)

func Example() {
	world, err := latchkey.Load("../examples/rooms/tower.toml", nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, opts := range []*picture.Options{nil, {Show: picture.Reach}, {Play: &latchkey.Route{Moves: "gate-armoury"}}} {
		p, err := picture.New(context.Background(), world, opts)
		if err == nil {
			err = p.Write(io.Discard, picture.SVG)
		}
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.Note)
	}
	// Output:
	// The best route takes 4 moves.
	// 2 of 2 pickups can be taken. The exit can be reached.
	// The play takes 1 move.
}
