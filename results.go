package latchkey

// A Status is the verdict on a question. The zero value is [Undecided].
type Status uint8

// The verdicts. Each question gives its own, or Undecided.
const (
	Undecided  Status = iota // time or memory ran out, or the context ended
	Solved                   // Solve: the route is the best there is
	Unsolvable               // Solve: no play wins
	OverLimit                // Solve: the cheapest win costs more than the limit
	Decided                  // Reach
	Pass                     // Check: every question is settled and no finding is an error
	Fail                     // Check: some finding is an error
	Won                      // Replay
	Playing                  // Replay: every move is legal, and the play is not won
	Illegal                  // Replay
)

var statusNames = [...]string{"undecided", "solved", "unsolvable", "over_limit", "decided", "pass", "fail", "won", "playing", "illegal"}

// String returns the status as JSON has it, such as "over_limit".
func (s Status) String() string { return statusNames[s] }

// MarshalText returns String's text.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// A Place is a cell: its floor, and its column and row from 0 at the top left.
type Place struct {
	Floor string `json:"floor"`
	X     int    `json:"x"`
	Y     int    `json:"y"`
}

// A Route is a play.
type Route struct {
	Cost   int     `json:"cost"`
	Moves  string  `json:"moves"`  // U, D, L and R; a digit makes that player the one who moves
	Starts []Place `json:"starts"` // a place for each player
	Events []Event `json:"events"`
}

// An EventKind says what happened to an item.
type EventKind string

// The kinds of event.
const (
	Gained  EventKind = "gained"
	Spent   EventKind = "spent"
	Toggled EventKind = "toggled"
)

// An Event is one change to the inventory.
type Event struct {
	Kind   EventKind `json:"kind"`
	Item   string    `json:"item"`
	Count  int       `json:"count"` // how many; for Toggled, the count afterwards
	At     Place     `json:"at"`
	Move   int       `json:"move"`   // counting letters from 1; 0 for a pickup under a start
	Player int       `json:"player"` // from 1
}

// A Solution is the answer of Solve.
type Solution struct {
	Status     Status
	Route      *Route // nil if no win is known; if Undecided, the best so far
	Gained     int    // how much of the item the route gains, when the best haul was asked for
	LowerBound int    // if Undecided: no win costs less
	Reason     string // why it is not Solved
	Stopped    error  // if Undecided: ErrMemory, or the context's error
}

// Reachability is the answer of Reach.
type Reachability struct {
	Status     Status
	Exit       bool // an exit can be stood on
	Items      map[string]Tally
	Pickups    []Pickup // by floor, row and column
	ExitReason string   // why no exit can be stood on, if the world has one
	Reason     string   // why it is Undecided
	Stopped    error    // if Undecided: ErrMemory, or the context's error
}

// A Tally counts an item in units.
type Tally struct {
	Reachable int `json:"reachable"`
	Total     int `json:"total"`
}

// A Pickup is a thing that gives something, and whether a play can take it.
type Pickup struct {
	At        Place          `json:"at"`
	Gives     map[string]int `json:"gives"` // shared between pickups of one kind
	Reachable bool           `json:"reachable"`
	Round     int            `json:"round,omitempty"`  // from 1, in worlds that have rounds
	Reason    string         `json:"reason,omitempty"` // why it is not reachable
}

// A Report is the answer of Check.
type Report struct {
	Status   Status
	Findings []Finding
	Win      string   // the condition under which it was checked
	Proved   []string // what is settled in the world's favour, a sentence each
	Open     []string // the questions that stayed undecided, a sentence each
	Remarks  []string // what is legal but looks like a slip
	Stopped  error    // if a question is Open: ErrMemory, or the context's error
}

// A FindingKind names what is wrong.
type FindingKind string

// The kinds of finding.
const (
	FindingUnwinnable  FindingKind = "unwinnable"
	FindingOverLimit   FindingKind = "over_limit"
	FindingSoftlock    FindingKind = "softlock"
	FindingBypass      FindingKind = "bypass"
	FindingOrder       FindingKind = "order"
	FindingUnreachable FindingKind = "unreachable"
)

// A Severity says whether a finding fails the check.
type Severity string

// The severities. Only SeverityError fails the check.
const (
	SeverityError    Severity = "error"
	SeverityWarning  Severity = "warning"
	SeverityAccepted Severity = "accepted"
)

// A Finding is one fault of a world.
type Finding struct {
	Kind     FindingKind
	Severity Severity
	Message  string
	At       *Place   // the fatal move's cell, the pickup, or whatever else the message is about
	Source   Source   // where that was written
	Object   string   // the editor's own id of the thing there
	Item     string   // for bypass and order
	Witness  *Route   // for softlock, bypass and order
	Story    []string // the witness in words, a step each
	Reason   string   // why the world file accepts it
}

// A Source is a position in a file. Lines and columns count characters from 1; 0 means unknown.
type Source struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// An Outcome is the answer of Replay.
type Outcome struct {
	Status Status
	Route  Route          // the legal moves
	At     []Place        // where the players then stand
	Have   map[string]int // and what they hold
	Move   int            // if Illegal: which move, counting letters from 1
	Reason string         // and why
}
