package session

import (
	"cmp"
	"context"
	"fmt"
	"sort"
	"time"

	"github.com/latchkey/latchkey"
)

// probeTime bounds the search after a move, whatever the session's own time-out.
const probeTime = 10 * time.Second

// The answers to "can this play still be won?".
const (
	winnable   = "winnable"
	maybeLate  = "maybe late" // a win remains, but whether within the limit is undecided
	tooLate    = "too late"
	stranded   = "stranded"
	noGoal     = "no goal"
	notDecided = "undecided"
)

type outlookReply struct {
	Answer  string               `json:"answer"`
	Fatal   *int                 `json:"fatal"`   // the move that lost the play, 0 if it was lost from the start, or null if that is not known
	Message string               `json:"message"` // about that move, with its place
	Cause   []latchkey.CauseLink `json:"cause"`
}

// outlook says whether a win remains after the play, and within the limit.
func (s *Session) outlook(ctx context.Context, r playRequest) (*outlookReply, error) {
	l, err := s.levelAt(r.Revision)
	if err != nil {
		return nil, err
	}
	if l.public == nil || l.w.CheckGoal() != nil {
		return &outlookReply{Answer: noGoal}, nil
	}
	ctx, cancel := s.search(ctx, min(cmp.Or(s.Timeout, probeTime), probeTime))
	defer cancel()
	defer context.AfterFunc(l.ctx, cancel)()
	select {
	case s.probe <- struct{}{}:
		defer func() { <-s.probe }()
	case <-ctx.Done():
		return &outlookReply{Answer: notDecided}, nil
	}
	return judge{l, ctx, &latchkey.Options{Memory: s.searchMemory()}, r.moves}.outlook()
}

// A judge weighs one play.
type judge struct {
	*level
	ctx   context.Context
	opts  *latchkey.Options
	moves moves
}

// after returns the game after so many of the moves.
func (j judge) after(count int) *latchkey.Game {
	game, _, _ := j.play(moves{j.moves.Moves[:count], j.moves.Start}) // the level has a world
	return game
}

func (j judge) outlook() (*outlookReply, error) {
	game := j.after(len(j.moves.Moves))
	switch status, err := game.CanWin(j.ctx, j.opts); status {
	case latchkey.Undecided:
		return &outlookReply{Answer: notDecided}, err
	case latchkey.Unsolvable:
		return j.blame(stranded, (*latchkey.Game).CanWin, (*latchkey.Game).WhyStranded)
	}
	status, err := game.CanWinInTime(j.ctx, j.opts)
	switch status {
	case latchkey.Solved:
		return &outlookReply{Answer: winnable}, nil
	case latchkey.OverLimit:
		return j.blame(tooLate, (*latchkey.Game).CanWinInTime, j.whyLate)
	}
	return &outlookReply{Answer: maybeLate}, err
}

type (
	question func(*latchkey.Game, context.Context, *latchkey.Options) (latchkey.Status, error)
	reason   func(*latchkey.Game, context.Context, *latchkey.Options) (string, []latchkey.CauseLink)
)

// blame looks for the move that lost the play. What is lost stays lost, so it can be found by halving.
func (j judge) blame(answer string, hope question, why reason) (*outlookReply, error) {
	reply, isSure := &outlookReply{Answer: answer}, true
	var failure error
	fatal := sort.Search(len(j.moves.Moves), func(count int) bool {
		status, err := hope(j.after(count), j.ctx, j.opts)
		isSure, failure = isSure && status != latchkey.Undecided, cmp.Or(failure, err)
		return status != latchkey.Solved
	})
	if isSure {
		if reply.Fatal = &fatal; fatal > 0 {
			reply.Message, reply.Cause = why(j.after(fatal), j.ctx, j.opts)
		}
	}
	return reply, failure
}

func (j judge) whyLate(game *latchkey.Game, _ context.Context, _ *latchkey.Options) (string, []latchkey.CauseLink) {
	turns := j.trace(game).Turns
	at := j.public.Where(game.At()[turns[len(turns)-1].Player()])
	return fmt.Sprintf("it led to %s at a cost of %d, and from there no win fits the limit of %d", at, game.Cost(), j.w.Limit), nil
}
