package budget

import "errors"

// ErrShare is the error of a share that has done all the work allowed to it.
var ErrShare = errors.New("the share of the budget is used up")

// Share returns a budget for a side question. It ends with b, or after so much work or memory, and so at the same point on any machine.
func (b *Budget) Share(work int, memory int64) *Budget {
	share := *b
	share.report, share.free, share.work, share.isShare, share.workLeft = nil, min(b.free, memory), 0, true, work
	share.gateAt = 0 // it is too small to wait for a turn
	return &share
}
