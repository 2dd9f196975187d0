// Package latchkey solves and checks lock-and-key maps: grids with keys, doors, abilities, single-use keys,
// one-way drops, links, switches, hazards, ice, pushed blocks and jumps.
// Its answers are exact.
//
// Get a [World] from a file with [Load], or make one in memory with a [Builder]. Then ask:
//
//   - [World.Solve]: what is the cheapest winning route?
//   - [World.Most]: which route gains the most of an item within the limit?
//   - [World.Reach]: what can be collected, and why not the rest?
//   - [World.Check]: can it be won, and can a player get stuck for good?
//   - [World.Replay]: what do these moves do?
//
// Each answer has a [Status]. A search that runs out of time or memory has the status [Undecided] and says what
// is known so far; it never guesses, and that is not an error. Errors are for bad input, or an [ErrBug], and are always an [*Error].
//
// A World never changes, so any number of goroutines may ask about it at once. One question runs on one goroutine.
// The same world and options give the same answer on every run, unless the context cuts the search short.
//
// The sentences in answers and errors are for people, and their wording may change between versions. They quote names
// from the level as they are, so escape them for wherever they are shown.
package latchkey
