package latchkey

// A Report is the answer of [World.Check].
type Report struct {
	Status   Status // Pass, Fail or Undecided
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
	FindingUnwinnable  FindingKind = "unwinnable"  // no play wins
	FindingOverLimit   FindingKind = "over_limit"  // the cheapest win costs more than the limit
	FindingSoftlock    FindingKind = "softlock"    // some play reaches a state from which it cannot win
	FindingBypass      FindingKind = "bypass"      // some winning play never gains a required item
	FindingOrder       FindingKind = "order"       // some play gains an item before the one listed ahead of it
	FindingUnreachable FindingKind = "unreachable" // no play takes a pickup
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
