package world

// A Dir is the direction of a move. This file and [World.Steps] are all that the model knows of the neighbourhood.
type Dir uint8

// The four directions. Opposites differ in the lowest bit.
const (
	Up Dir = iota
	Down
	Left
	Right
	Dirs // how many there are: for d := range Dirs
)

var dirNames = [Dirs]string{"up", "down", "left", "right"}

// Back returns the opposite direction.
func (d Dir) Back() Dir { return d ^ 1 }

// Letter returns the direction's letter in a written play.
func (d Dir) Letter() byte { return "UDLR"[d] }

func (d Dir) String() string { return dirNames[d] }

// A DirSet is a set of directions.
type DirSet uint8

// AnyDir holds every direction.
const AnyDir DirSet = 1<<Dirs - 1

// Has reports whether d is in the set.
func (s DirSet) Has(d Dir) bool { return s>>d&1 != 0 }
