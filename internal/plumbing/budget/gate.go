package budget

import "context"

type gateKey struct{}

// A gate lets searches that run side by side share one bound on memory without changing their answers:
// each may use the whole bound, but beyond a small share it first waits for its turn.
type gate struct {
	share int64
	wait  func()
}

// WithGate returns a context whose budgets call wait, once each, before they hold more than share bytes.
func WithGate(ctx context.Context, share int64, wait func()) context.Context {
	return context.WithValue(ctx, gateKey{}, &gate{share, wait})
}

// passGate is called by the first Take that leaves less than b.gateAt free, which is at first any Take.
func (b *Budget) passGate() {
	g, _ := b.ctx.Value(gateKey{}).(*gate)
	if g != nil && b.total-b.free <= g.share {
		b.gateAt = b.total - g.share
		return
	}
	if b.gateAt = 0; g != nil {
		g.wait()
	}
}
