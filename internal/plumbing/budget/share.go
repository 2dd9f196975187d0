package budget

import "errors"

// ErrShare is the error of a share that has done all the work allowed to it.
var ErrShare = errors.New("the share of the budget is used up")

// Share returns a budget for a side question. It ends with b, or after so much work or memory, and so at the same point on any machine.
func (b *Budget) Share(work int, memory int64) *Budget {
	end := b.Done() + work
	if b.workEnd > 0 {
		end = min(end, b.workEnd)
	}
	share := *b
	share.report, share.free, share.work, share.workEnd = nil, min(b.free, memory), 0, end
	share.gateAt = 0 // it is too small to wait for a turn
	return &share
}

// Done returns a count that rises with the work of the budget and of its shares and races, to within a poll of each.
func (b *Budget) Done() int {
	if b.done == nil {
		b.done = new(int)
	}
	return *b.done + b.work
}
