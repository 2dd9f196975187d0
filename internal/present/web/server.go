// Package web is the live page: a server on the loopback address that follows a level's files, or is a playground.
//
// The page only shows what the server sends. Pictures come from package render, and moves are played by the world's own rules.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"sync"
	"time"

	"github.com/latchkey/latchkey"
)

//go:embed page
var page embed.FS

// Config says what is served.
type Config struct {
	File    string // "" for the playground
	Name    string // of the world to show, if the file holds several; "" for the first
	Loading latchkey.LoadOptions
	Timeout time.Duration // of each question; 0 for none
	Memory  int64         // for all searches together
}

// A server shows one level, the same to every tab.
type server struct {
	Config
	*board
	probe   chan struct{} // held by the one search that play mode may run
	editing sync.Mutex    // held while a text from a request is loaded
}

// Listen opens a port on the loopback address, or any free one for 0.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers on the listener until the context ends.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	httpServer := &http.Server{
		Handler:           newServer(ctx, config).handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10, // cookies of other local servers arrive here too
	}
	context.AfterFunc(ctx, func() { httpServer.Close() })
	if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func newServer(ctx context.Context, config Config) *server {
	s := &server{Config: config, board: newBoard(ctx), probe: make(chan struct{}, 1)}
	if s.File == "" {
		s.edit(examples()[0].Source)
	} else {
		go s.follow(ctx, s.reload())
	}
	return s
}

func (s *server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.HandleFunc("GET /api/events", s.events)
	mux.HandleFunc("GET /api/download", s.download)
	mux.Handle("POST /api/picture", endpoint(s.picture))
	mux.Handle("POST /api/frame", endpoint(s.frame))
	mux.Handle("POST /api/play", endpoint(s.play))
	mux.Handle("POST /api/winnable", endpoint(s.winnable))
	if s.File == "" {
		mux.Handle("POST /api/toolbox", endpoint(s.toolbox))
		mux.Handle("POST /api/source", endpoint(s.setSource))
	}
	return guard(mux)
}

// servePage serves the embedded files. It names their types itself, since the system's table is often wrong about scripts.
func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	data, err := fs.ReadFile(page, "page"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	w.Write(data)
}
