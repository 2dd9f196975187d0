package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

func TestListensOnLoopbackOnly(t *testing.T) {
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if address := listener.Addr().(*net.TCPAddr); !address.IP.IsLoopback() {
		t.Errorf("listens on %v", address)
	}
}

// The foreign names are only written in headers. Every request goes to the test's own server.
func TestRefusesForeignHostsAndOrigins(t *testing.T) {
	s := start(t, Config{})
	for _, c := range []struct {
		status  int
		headers []string
	}{
		{200, nil},
		{200, []string{"Origin", s.url, "Sec-Fetch-Site", "same-origin"}},
		{200, []string{"Host", "localhost:8080", "Origin", "http://localhost:8080"}},
		{200, []string{"Host", "[::1]:8080"}},
		{403, []string{"Host", "other.test"}},
		{403, []string{"Host", "localhost.other.test:80"}},
		{403, []string{"Host", "other.test", "Origin", "http://other.test"}},
		{403, []string{"Origin", "http://other.test"}},
		{403, []string{"Origin", "null"}},
		{403, []string{"Host", "localhost:8080", "Origin", "http://localhost:8081"}},
	} {
		for _, target := range [][2]string{{"GET", "/"}, {"POST", "/api/toolbox"}} {
			if response, _ := s.send(target[0], target[1], "{}", c.headers...); response.StatusCode != c.status {
				t.Errorf("%v with %q: %s, want %d", target, c.headers, response.Status, c.status)
			}
		}
	}
	for path, want := range map[string]int{"/": 200, "/main.js": 403, "/api/events": 403} {
		if response, _ := s.send("GET", path, "", "Sec-Fetch-Site", "cross-site"); response.StatusCode != want {
			t.Errorf("%s from another site: %s, want %d", path, response.Status, want)
		}
	}
}

func TestBoundsTheSizeOfRequests(t *testing.T) {
	s := start(t, Config{})
	for name, field := range map[string]string{"source": "source", "play": "moves", "winnable": "moves", "picture": "view"} {
		body := fmt.Sprintf(`{%q: %q}`, field, strings.Repeat("U", maxRequest))
		if response, _ := s.send("POST", "/api/"+name, body); response.StatusCode != http.StatusRequestEntityTooLarge {
			t.Errorf("%s: %s", name, response.Status)
		}
	}
}

// tooHard returns a world whose best route is a tour of 250 treasures in a maze with loops, which no engine finishes.
func tooHard() string {
	r := rand.New(rand.NewPCG(1, 2))
	grid := worldtest.Maze(r, 121, 121, 0.3)
	grid.Scatter(r, strings.Fields("@"+strings.Repeat(" $", 250))...)
	return worldtest.Sketch{Floors: []string{grid.String()}}.String()
}

func TestBoundsEachSearch(t *testing.T) {
	for bound, config := range map[string]Config{"time": {Timeout: 20 * time.Millisecond}, "memory": {Memory: 64 << 10}} {
		views := start(t, config).paste(tooHard()).Views
		if route := views[len(views)-2]; route.Verdict != "undecided" || !strings.Contains(strings.ToLower(route.Note), bound) {
			t.Errorf("with little %s: %+v", bound, route)
		}
	}
}

func TestANewerEditCancelsTheSearch(t *testing.T) {
	s := newServer(t.Context(), Config{})
	stale, _ := s.levelAt(s.edit(tooHard()))
	select {
	case <-stale.done:
		t.Fatal("the search ended by itself")
	case <-time.After(50 * time.Millisecond):
	}
	fresh, _ := s.levelAt(s.edit(oneKey))
	select {
	case <-fresh.done: // which waits for the stale one
	case <-time.After(patience):
		t.Fatal("the stale search goes on")
	}
	if n, _ := s.latest(); stale.ctx.Err() != context.Canceled || n.Check.Verdict != "fail" || len(n.Views) != 3 {
		t.Errorf("the stale level: %v; the news: %+v", stale.ctx.Err(), n)
	}
}

func TestNoRequestNamesAFile(t *testing.T) {
	const secret = "@.....>"
	path := filepath.ToSlash(tempFile(t, "private.txt", secret))
	playground := start(t, Config{})
	n := playground.paste(fmt.Sprintf("[[floor]]\nfile = %q\n", path))
	if n.Problem == nil || !strings.Contains(n.Problem.Message, "reads no files") {
		t.Errorf("a floor in a file: %+v", n.Problem)
	}
	// An editor's map would send the reader looking for its project, so the text is always taken for a world file.
	tiled := fmt.Sprintf(`<map orientation="orthogonal" width="1" height="1"><tileset firstgid="1" source=%q/></map>`, path)
	if n := playground.paste(tiled); n.Problem == nil || !strings.HasPrefix(n.Problem.Where, playgroundName+":1:") || strings.Contains(n.Problem.Message, "private") {
		t.Errorf("an editor's map: %+v", n.Problem)
	}

	following := start(t, Config{File: tempFile(t, "level.toml", oneKey)})
	view, _ := json.Marshal(viewRequest{Revision: following.verdict("fail").Revision, View: path})
	for _, request := range [][3]string{
		{"POST", "/api/source", `{"source": ""}`},
		{"POST", "/api/picture", string(view)},
		{"POST", "/api/picture", fmt.Sprintf(`{"file": %q}`, path)},
		{"GET", "/" + strings.TrimPrefix(path, "/")},
		{"GET", "/server.go"},
		{"GET", "/..%2fserver.go"},
	} {
		if response, body := following.send(request[0], request[1], request[2]); response.StatusCode < 400 || strings.Contains(body, secret) {
			t.Errorf("%q: %s", request, response.Status)
		}
	}
}

func TestThePageStandsAlone(t *testing.T) {
	s := start(t, Config{})
	names, _ := fs.Glob(page, "page/*")
	risky := regexp.MustCompile(`https?://[^\s"']*|innerHTML|outerHTML|insertAdjacentHTML|@import url`)
	for _, name := range names {
		response, body := s.send("GET", strings.TrimPrefix(name, "page"), "")
		if policy := response.Header.Get("Content-Security-Policy"); response.StatusCode != 200 || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: %s, with the policy %q", name, response.Status, policy)
		}
		for _, found := range risky.FindAllString(body, -1) {
			if found != "http://www.w3.org/2000/svg" {
				t.Errorf("%s has %s", name, found)
			}
		}
	}
}
