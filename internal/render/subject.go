package render

import (
	"fmt"
	"strings"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/world"
)

// A Tone says how welcome a verdict is.
type Tone string

// The tones.
const (
	Good     Tone = "good"
	Bad      Tone = "bad"
	Doubtful Tone = "doubtful"
)

// A Caption is an answer in words.
type Caption struct {
	Verdict string `json:"verdict"` // a word or two
	Tone    Tone   `json:"tone"`
	Note    string `json:"note"`
}

// A Subject is what a picture shows on top of the map. The zero value is nothing: the bare map.
type Subject struct {
	Caption
	route   *latchkey.Route
	reach   *latchkey.Reachability
	finding *latchkey.Finding
}

// OfSolution shows a route. If there is none it shows the reach, which may be nil, for how far a play gets.
func OfSolution(s latchkey.Solution, reach *latchkey.Reachability) Subject {
	subject := Subject{route: s.Route}
	switch s.Status {
	case latchkey.Solved:
		subject.Caption = Caption{"solved", Good, "The best route costs " + costOf(s.Route) + "."}
		if s.Gained > 0 {
			subject.Note = fmt.Sprintf("The best haul is %d. Its route costs %s.", s.Gained, costOf(s.Route))
		}
	case latchkey.OverLimit:
		subject.Caption = Caption{"over the limit", Bad, sentence(s.Reason)}
	case latchkey.Unsolvable:
		subject.Caption, subject.reach = Caption{"unsolvable", Bad, sentence(s.Reason)}, reach
	default:
		subject.Caption = Caption{"undecided", Doubtful, fmt.Sprintf("%s No win costs less than %d.", sentence(s.Reason), s.LowerBound)}
		if s.Route != nil {
			subject.Note += " The best route so far costs " + costOf(s.Route) + "."
		}
	}
	return subject
}

func costOf(r *latchkey.Route) string {
	moves := len(r.Moves)
	for player := range world.MaxPlayers {
		moves -= strings.Count(r.Moves, string(rune('1'+player)))
	}
	if moves == r.Cost {
		return counted(moves, "move")
	}
	return fmt.Sprintf("%d, in %s", r.Cost, counted(moves, "move"))
}

// OfReach shows what can be reached, round by round, and what is locked away.
func OfReach(r latchkey.Reachability) Subject {
	if r.Status != latchkey.Decided {
		return Subject{Caption: Caption{"undecided", Doubtful, sentence(r.Reason)}}
	}
	reachable, rounds := 0, 0
	for _, p := range r.Pickups {
		if rounds = max(rounds, p.Round); p.Reachable {
			reachable++
		}
	}
	c := Caption{"all in reach", Good, fmt.Sprintf("%d of %s can be taken", reachable, counted(len(r.Pickups), "pickup"))}
	if rounds > 0 {
		c.Note += ", in " + counted(rounds, "round")
	}
	if c.Note += "."; r.Exit {
		c.Note += " The exit can be reached."
	} else if r.ExitReason != "" {
		c.Note += " " + sentence(r.ExitReason)
	}
	if reachable < len(r.Pickups) || r.ExitReason != "" {
		c.Verdict, c.Tone = "not all in reach", Bad
	}
	return Subject{Caption: c, reach: &r}
}

// OfFinding shows a finding and its witness. One that has no witness is shown with the route
// or the reach, either of which may be nil.
func OfFinding(f latchkey.Finding, route *latchkey.Route, reach *latchkey.Reachability) Subject {
	s := Subject{Caption: Caption{findingName(f.Kind), Bad, sentence(f.Message)}, route: f.Witness, finding: &f}
	switch f.Severity {
	case latchkey.SeverityWarning:
		s.Tone = Doubtful
	case latchkey.SeverityAccepted:
		s.Verdict, s.Tone, s.Note = s.Verdict+", accepted", Doubtful, s.Note+" Accepted: "+f.Reason
	}
	if f.Kind == latchkey.FindingOverLimit && f.Witness == nil {
		s.route = route
	} else if f.Witness == nil {
		s.reach = reach
	}
	return s
}

// OfReport shows the bare map under a check's verdict.
func OfReport(r latchkey.Report) Subject {
	notes := r.Proved
	c := Caption{Verdict: "pass", Tone: Good}
	switch r.Status {
	case latchkey.Fail:
		c.Verdict, c.Tone, notes = "fail", Bad, nil
	case latchkey.Undecided:
		c.Verdict, c.Tone, notes = "undecided", Doubtful, r.Open
	}
	for _, note := range notes {
		c.Note = strings.TrimSpace(c.Note + " " + sentence(note))
	}
	return Subject{Caption: c}
}

func findingName(kind latchkey.FindingKind) string {
	switch kind {
	case latchkey.FindingSoftlock:
		return "soft-lock"
	case latchkey.FindingOverLimit:
		return "over the limit"
	case latchkey.FindingOrder:
		return "out of order"
	}
	return string(kind)
}

// sentence gives a clause a capital and a full stop.
func sentence(clause string) string {
	if clause == "" {
		return ""
	}
	if first := clause[0]; first >= 'a' && first <= 'z' {
		clause = string(first-'a'+'A') + clause[1:]
	}
	return strings.TrimSuffix(clause, ".") + "."
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
