package session

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/present/render"
)

const findingsAtOnce = 200 // that the page lists

// An inquiry is the searches that follow a save or a choice: all the shown level's, and the check of each other one.
type inquiry struct {
	s      *Session
	ctx    context.Context
	cancel context.CancelFunc
	done   chan struct{} // closed when its questions are answered or given up
}

// searchMemory is a share each for the shown level, for play mode, and for the search that runs aside.
func (s *Session) searchMemory() int64 { return s.Memory / 3 }

// inquire ends the last inquiry, and begins the next once that has let go of its memory. It is called under the lock.
func (s *Session) inquire(shown *entry) {
	stale, q, l := s.inquiry, &inquiry{s: s, done: make(chan struct{})}, s.level
	q.ctx, q.cancel = context.WithCancel(s.ctx)
	others := slices.DeleteFunc(slices.Clone(s.shelf), func(e *entry) bool { return e == shown || e.check.Verdict != "" && !e.check.Undecided })
	s.inquiry, s.news.Searching, s.news.Stopped = q, true, false
	go func() {
		defer close(q.done)
		if stale != nil {
			stale.cancel()
			<-stale.done
		}
		var beside sync.WaitGroup
		beside.Go(func() {
			for _, e := range others {
				s.aside.Lock()
				q.check(e, render.Ask(e.world, &latchkey.Options{Memory: s.searchMemory()}))
				s.aside.Unlock()
			}
		})
		if shown.world != nil {
			q.answer(shown, l)
		}
		beside.Wait()
		q.publish(func(n *News) { n.Searching = false })
	}()
}

// stop gives up the searches. What they have not settled is undecided.
func (s *Session) stop(context.Context, struct{}) (bool, error) {
	s.update(func() {
		if s.repair.stop(); s.news.Searching {
			s.news.Stopped = true
			s.inquiry.cancel()
		}
	})
	return true, nil
}

// publish changes the news, unless a later inquiry has begun.
func (q *inquiry) publish(change func(*News)) {
	q.s.update(func() {
		if q.s.inquiry == q {
			change(&q.s.news)
		}
	})
}

func (q *inquiry) ask(question func(context.Context) (render.Subject, error)) render.Subject {
	if q.ctx.Err() != nil {
		return render.Subject{Caption: render.Caption{Verdict: "undecided", Tone: render.Doubtful, Note: "The search was stopped.", Undecided: true}}
	}
	ctx, cancel := q.s.search(q.ctx, q.s.Timeout)
	defer cancel()
	subject, err := question(ctx)
	if err != nil {
		subject.Caption = render.Caption{Verdict: "no verdict", Tone: render.Doubtful, Note: err.Error()}
	}
	return subject
}

func (q *inquiry) check(e *entry, answers *render.Answers) (*latchkey.Report, render.Caption) {
	report := &latchkey.Report{}
	verdict := q.ask(func(ctx context.Context) (render.Subject, error) {
		if world.Of(e.world).CheckGoal() != nil {
			return answers.Route(ctx, "") // which says that there is no goal
		}
		checked, subject, err := answers.Check(ctx)
		if err == nil {
			report = checked
		}
		return subject, err
	})
	q.publish(func(*News) { e.check = verdict.Caption })
	return report, verdict.Caption
}

// answer asks the shown level's questions in turn.
func (q *inquiry) answer(e *entry, l *level) {
	answers := render.Ask(e.world, &latchkey.Options{Memory: q.s.searchMemory()})
	report, verdict := q.check(e, answers)
	q.publish(func(n *News) { n.Check, n.Remarks = verdict, append(slices.Clip(n.Remarks), report.Remarks...) })
	for i := range report.Findings {
		ctx, cancel := q.s.search(q.ctx, q.s.Timeout) // a finding stands even if the search is stopped
		subject, _ := answers.Finding(ctx, i+1)       // and keeps its caption if what is drawn under it fails
		cancel()
		number := strconv.Itoa(i + 1)
		view := l.offer("finding-"+number, "Finding "+number, subject)
		q.publish(func(n *News) {
			l.findings = append(l.findings, view)
			l.list(n, max(len(n.Findings), findingsAtOnce))
		})
	}
	add := func(id, title string, question func(context.Context) (render.Subject, error)) {
		view := l.offer(id, title, q.ask(question))
		q.publish(func(n *News) { n.Answers = append(slices.Clip(n.Answers), view) })
	}
	add("route", "Best route", func(ctx context.Context) (render.Subject, error) { return answers.Route(ctx, "") })
	add("reach", "Reach", answers.Reach)
}

// list puts at most so many of the findings in the news.
func (l *level) list(n *News, most int) {
	n.Findings = l.findings[:min(most, len(l.findings))]
	n.Unlisted = len(l.findings) - len(n.Findings)
}

func (s *Session) moreFindings(context.Context, struct{}) (bool, error) {
	s.update(func() {
		if s.level != nil {
			s.level.list(&s.news, len(s.news.Findings)+findingsAtOnce)
		}
	})
	return true, nil
}
