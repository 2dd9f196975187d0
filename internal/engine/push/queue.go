package push

import "github.com/latchkey/latchkey/internal/plumbing/budget"

// A queue is a bucket queue: a linked list of visits for each rank, the latest first.
type queue struct {
	heads  []int32 // by rank: 1 + an index in visits, or 0
	visits []visit
	unused int32 // the head of the list of free places
	least  int   // no lower rank has a visit
}

func (q *queue) add(b *budget.Budget, rank int, v visit) error {
	if rank >= len(q.heads) || q.unused == 0 {
		if err := q.widen(b, rank); err != nil {
			return err
		}
	}
	place := q.unused
	q.unused, v.link = q.visits[place-1].link, q.heads[rank]
	q.visits[place-1], q.heads[rank], q.least = v, place, min(q.least, rank)
	return nil
}

func (q *queue) widen(b *budget.Budget, rank int) error {
	if more := rank + 1 - len(q.heads); more > 0 {
		if err := budget.Grow(b, &q.heads, more); err != nil {
			return err
		}
		q.heads = append(q.heads, make([]int32, more)...)
	}
	if err := budget.Grow(b, &q.visits, 1); err != nil {
		return err
	}
	q.visits = append(q.visits, visit{link: q.unused})
	q.unused = int32(len(q.visits))
	return nil
}

// advance brings least up to the first visit, and reports whether there is one.
func (q *queue) advance() bool {
	for q.least < len(q.heads) && q.heads[q.least] == 0 {
		q.least++
	}
	return q.least < len(q.heads)
}

// pop must follow advance.
func (q *queue) pop() visit {
	place := q.heads[q.least]
	v := q.visits[place-1]
	q.heads[q.least], q.visits[place-1].link, q.unused = v.link, q.unused, place
	return v
}
