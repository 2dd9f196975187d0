package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/latchkey/latchkey/internal/present/render"
	"github.com/latchkey/latchkey/internal/verdict/explain"
)

const mostSteps = 500 // of a story

var errStale = errors.New("the level has changed")

// endpoint turns a function into a handler that takes and gives JSON.
func endpoint[Request, Reply any](answer func(context.Context, Request) (Reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		decoder := json.NewDecoder(r.Body)
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			fail(w, err)
			return
		}
		reply, err := answer(r.Context(), request)
		if err != nil {
			fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false) // most of a reply is SVG, and it is never taken for HTML
		encoder.Encode(reply)
	})
}

func fail(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		status, err = http.StatusRequestEntityTooLarge, fmt.Errorf("a request may have %d KiB; serve a larger world from a file", maxRequest>>10)
	} else if errors.Is(err, errStale) {
		status = http.StatusConflict
	}
	http.Error(w, err.Error(), status)
}

type viewRequest struct {
	Revision int64  `json:"revision"`
	View     string `json:"view"`
	Move     int    `json:"move"` // for a frame
}

func (s *server) pictureAt(r viewRequest) (*level, *render.Picture, error) {
	l, err := s.levelAt(r.Revision)
	if err != nil {
		return nil, nil, err
	}
	p, err := l.picture(r.View)
	return l, p, err
}

type pictureReply struct {
	render.Parts
	Moves int    `json:"moves"`
	Steps []step `json:"steps"`
}

type step struct {
	Move int    `json:"move"`
	Text string `json:"text"`
}

func (s *server) picture(_ context.Context, r viewRequest) (*pictureReply, error) {
	l, p, err := s.pictureAt(r)
	if err != nil {
		return nil, err
	}
	reply := &pictureReply{Parts: p.Parts(), Moves: p.Moves(), Steps: []step{}}
	if p.Play() != nil {
		for told := range explain.Steps(l.w, p.Play()) {
			if reply.Steps = append(reply.Steps, step(told)); len(reply.Steps) == mostSteps {
				break
			}
		}
	}
	return reply, nil
}

func (s *server) frame(_ context.Context, r viewRequest) (render.Frame, error) {
	_, p, err := s.pictureAt(r)
	if err != nil {
		return render.Frame{}, err
	}
	if r.Move < 0 || r.Move > p.Moves() {
		return render.Frame{}, fmt.Errorf("there is no move %d", r.Move)
	}
	return p.Frame(r.Move), nil
}

// download sends a view as the file that the render command would write.
func (s *server) download(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	revision, _ := strconv.ParseInt(query.Get("revision"), 10, 64) // 0 is never current
	_, p, err := s.pictureAt(viewRequest{Revision: revision, View: query.Get("view")})
	if err != nil {
		fail(w, err)
		return
	}
	extension := query.Get("type")
	write := map[string]func(io.Writer) error{"svg": p.SVG, "png": p.PNG}[extension]
	if write == nil {
		fail(w, errors.New("the types are svg and png"))
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", query.Get("view")+"."+extension))
	write(w)
}
