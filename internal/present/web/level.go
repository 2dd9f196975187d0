package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/present/render"
)

const (
	mostFindings = 200 // that the page lists
	mostPictures = 4   // that a level keeps laid out
)

// A level is one good version of the world.
type level struct {
	public *latchkey.World
	w      *world.World
	ctx    context.Context // ends when a newer level replaces this one
	cancel context.CancelFunc
	done   chan struct{} // closed when its questions are answered or given up

	mu       sync.Mutex
	subjects map[string]render.Subject // by view
	pictures map[string]*render.Picture
}

// A view is a picture that the page can ask for.
type view struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	render.Caption
}

// bareMap is the view that every level has from the start.
const bareMap = "map"

// show puts what was just loaded on the board, and returns the number of the edit.
// After an error the last good level stays. Otherwise that level's searches are cancelled, and the new one's begin.
func (s *server) show(name, source string, worlds []*latchkey.World, err error) (edit int64) {
	var l *level
	if err == nil {
		l, err = s.newLevel(worlds)
	}
	s.update(func() {
		n := &s.news
		n.Edit++
		n.File, n.Playground, n.Source, n.Problem, edit = name, s.File == "", source, problemOf(err), n.Edit
		if err != nil {
			return
		}
		n.Revision, n.Players, n.Outside, n.Limit = n.Edit, l.w.Players(), len(l.w.Ring) > 0, nil
		if l.w.Limit != world.NoLimit {
			n.Limit = &l.w.Limit
		}
		n.Searching, n.Check, n.Views, n.Remarks = true, render.Caption{}, []view{}, remarksOf(l.w, len(worlds))
		go s.answer(l, s.level)
		s.level = l
	})
	return edit
}

func (s *server) newLevel(worlds []*latchkey.World) (*level, error) {
	i := slices.IndexFunc(worlds, func(w *latchkey.World) bool { return s.Name == "" || w.Name() == s.Name })
	if i < 0 {
		return nil, fmt.Errorf("the file holds no world named %q", s.Name)
	}
	l := &level{public: worlds[i], w: world.Of(worlds[i]), done: make(chan struct{}),
		subjects: map[string]render.Subject{bareMap: {}}, pictures: map[string]*render.Picture{}}
	l.ctx, l.cancel = context.WithCancel(s.ctx)
	return l, nil
}

func problemOf(err error) *problem {
	if bad, ok := errors.AsType[*latchkey.Error](err); ok {
		return &problem{world.Source(bad.Source).String(), bad.Message, bad.Hint}
	} else if err != nil {
		return &problem{Message: err.Error()}
	}
	return nil
}

func remarksOf(w *world.World, worlds int) []string {
	remarks := append([]string{}, w.Warnings...)
	if len(w.Uncovered) > 0 {
		remarks = append(remarks, "no rule covers "+strings.Join(w.Uncovered, ", "))
	}
	if worlds > 1 {
		remarks = append(remarks, fmt.Sprintf("this is %q, one of %d worlds in the file; --name picks another", w.Name, worlds))
	}
	return remarks
}

// within returns a context that ends after the timeout, unless that is 0.
func within(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, timeout)
}

// answer asks the level's questions in turn, once the stale level has let go of its memory.
func (s *server) answer(l, stale *level) {
	defer close(l.done)
	if stale != nil {
		stale.cancel()
		<-stale.done
	}
	answers := render.Ask(l.public, &latchkey.Options{Memory: s.Memory / 2})
	publish := func(change func(*news)) {
		s.update(func() {
			if s.level == l {
				change(&s.news)
			}
		})
	}
	ask := func(question func(context.Context) (render.Subject, error)) render.Subject {
		if l.ctx.Err() != nil {
			return render.Subject{}
		}
		ctx, cancel := within(l.ctx, s.Timeout)
		defer cancel()
		subject, err := question(ctx)
		if err != nil {
			subject.Caption = render.Caption{Verdict: "no verdict", Tone: render.Doubtful, Note: err.Error()}
		}
		return subject
	}
	add := func(id, title string, question func(context.Context) (render.Subject, error)) {
		subject := ask(question)
		l.mu.Lock()
		l.subjects[id] = subject
		l.mu.Unlock()
		publish(func(n *news) { n.Views = append(slices.Clip(n.Views), view{id, title, subject.Caption}) })
	}

	report := &latchkey.Report{}
	verdict := ask(func(ctx context.Context) (render.Subject, error) {
		checked, subject, err := answers.Check(ctx)
		if err == nil {
			report = checked
		}
		return subject, err
	})
	publish(func(n *news) { n.Check, n.Remarks = verdict.Caption, append(slices.Clip(n.Remarks), report.Remarks...) })
	for i := range min(len(report.Findings), mostFindings) {
		number := strconv.Itoa(i + 1)
		add("finding-"+number, "Finding "+number, func(ctx context.Context) (render.Subject, error) { return answers.Finding(ctx, i+1) })
	}
	add("route", "Best route", func(ctx context.Context) (render.Subject, error) { return answers.Route(ctx, "") })
	add("reach", "Reach", answers.Reach)
	publish(func(n *news) { n.Searching = false })
}

// picture returns a view, laid out.
func (l *level) picture(id string) (*render.Picture, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if p := l.pictures[id]; p != nil {
		return p, nil
	}
	subject, ok := l.subjects[id]
	if !ok {
		return nil, fmt.Errorf("there is no view %q", id)
	}
	p, err := render.New(l.w, subject, 0)
	if len(l.pictures) >= mostPictures {
		clear(l.pictures)
	}
	l.pictures[id] = p
	return p, err
}
