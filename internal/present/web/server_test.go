package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/present/render"
)

func TestFollowsEveryWayOfSaving(t *testing.T) {
	const sound, blocked = "@.a.A>", "@.A.a>"
	folder := t.TempDir()
	grid := save(t, filepath.Join(folder, "grid.txt"), sound)
	file := save(t, filepath.Join(folder, "level.toml"), "[[floor]]\nfile = 'grid.txt'\n")
	s := start(t, Config{File: file})
	s.verdict("pass")

	t.Log("in place, with the same size and time")
	before, _ := os.Stat(grid)
	save(t, grid, blocked)
	if err := os.Chtimes(grid, before.ModTime(), before.ModTime()); err != nil {
		t.Fatal(err)
	}
	s.verdict("fail")

	t.Log("by renaming")
	if err := os.Rename(save(t, grid+".new", sound), grid); err != nil {
		t.Fatal(err)
	}
	good := s.verdict("pass")

	t.Log("by removing and writing again")
	os.Remove(grid)
	broken := s.await("the missing file", func(n news) bool { return n.Problem != nil })
	if broken.Revision != good.Revision || !strings.Contains(fmt.Sprint(*broken.Problem), "grid.txt") {
		t.Errorf("revision %d after %d, with %+v", broken.Revision, good.Revision, broken.Problem)
	}
	if last := call[pictureReply](s, "picture", viewRequest{Revision: good.Revision, View: "route"}); last.Moves != 5 {
		t.Errorf("the last good route has %d moves", last.Moves)
	}
	save(t, grid, blocked)
	s.verdict("fail")
	if response, _ := s.send("POST", "/api/picture", fmt.Sprintf(`{"revision": %d, "view": "route"}`, good.Revision)); response.StatusCode != http.StatusConflict {
		t.Errorf("a stale revision: %s", response.Status)
	}
}

func TestAFileThatIsBrokenAtFirst(t *testing.T) {
	file := tempFile(t, "level.toml", oneKey[:len(oneKey)/2])
	s := start(t, Config{File: file})
	if n := s.await("the error", func(n news) bool { return n.Problem != nil }); n.Revision != 0 || !strings.Contains(n.Problem.Where, "level.toml:") {
		t.Errorf("%+v, %+v", n, n.Problem)
	}
	save(t, file, oneKey)
	s.verdict("fail")
}

func TestFramesOfAWitness(t *testing.T) {
	s := start(t, Config{File: tempFile(t, "level.toml", oneKey)})
	request := viewRequest{Revision: s.verdict("fail").Revision, View: "finding-1"}
	if picture := call[pictureReply](s, "picture", request); picture.Moves != 3 || len(picture.Steps) != 2 {
		t.Fatalf("%d moves, told as %v", picture.Moves, picture.Steps)
	}
	for move, held := range []int{0, 1, 1, 0} {
		request.Move = move
		if frame := call[render.Frame](s, "frame", request); len(frame.Held) != held || strings.Contains(frame.Overlay, "fatal move") != (move == 3) {
			t.Errorf("move %d: holds %v", move, frame.Held)
		}
	}
	if response, _ := s.send("POST", "/api/frame", fmt.Sprintf(`{"revision": %d, "view": "finding-1", "move": 4}`, request.Revision)); response.StatusCode != 400 {
		t.Errorf("a move past the end: %s", response.Status)
	}
	if _, body := s.send("GET", fmt.Sprintf("/api/download?revision=%d&view=finding-1&type=svg", request.Revision), ""); !strings.Contains(body, ">soft-lock<") {
		t.Errorf("the download is %.200s", body)
	}
}

func TestPlay(t *testing.T) {
	s := start(t, Config{File: tempFile(t, "level.toml", oneKey)})
	revision := s.verdict("fail").Revision
	for _, c := range []struct {
		moves, refusal, answer string
		made, fatal            int
		won                    bool
	}{
		{moves: "", answer: "yes"},
		{moves: "UL", made: 2, answer: "yes"},
		{moves: "UUL", made: 1, refusal: "wall", answer: "yes"},
		{moves: "URRR", made: 4, won: true, answer: "yes"},
		{moves: "ULLRRRR", made: 6, refusal: "takes 1 key", answer: "no", fatal: 3},
	} {
		request := playRequest{Revision: revision, Moves: c.moves}
		reply, verdict := call[playReply](s, "play", request), call[winnableReply](s, "winnable", request)
		if reply.Made != c.made || reply.Won != c.won || !strings.Contains(reply.Refusal, c.refusal) || (reply.Refusal == "") != (c.refusal == "") {
			t.Errorf("%s: made %d, won %v, %q", c.moves, reply.Made, reply.Won, reply.Refusal)
		}
		if verdict.Answer != c.answer || c.answer == "no" && *verdict.Fatal != c.fatal {
			t.Errorf("%s: %+v", c.moves, verdict)
		}
	}
}

func TestPlayIsUndecidedWithoutMemory(t *testing.T) {
	s := start(t, Config{Memory: 2})
	if verdict := call[winnableReply](s, "winnable", playRequest{Revision: s.paste(oneKey).Revision}); verdict.Answer != "undecided" {
		t.Errorf("%+v", verdict)
	}
}

func TestPlayFromOutside(t *testing.T) {
	s := start(t, Config{})
	revision := s.paste("start = 'outside'\n[[floor]]\ngrid = '#>#'").Revision
	for start, won := range map[*latchkey.Place]bool{nil: false, {X: 1, Y: -1}: true, {X: 1, Y: 0}: false} {
		if reply := call[playReply](s, "play", playRequest{revision, "D", start}); reply.Won != won || reply.Made != 1 {
			t.Errorf("from %v: won %v after %d moves", start, reply.Won, reply.Made)
		}
	}
}

func TestThePlaygroundsExamples(t *testing.T) {
	s := start(t, Config{})
	box := call[toolbox](s, "toolbox", struct{}{})
	var verdicts []string
	for _, e := range box.Examples {
		verdicts = append(verdicts, s.paste(e.Source).Check.Verdict)
	}
	if got := strings.Join(verdicts, " "); got != "pass fail fail pass pass" {
		t.Errorf("the verdicts are %s", got)
	}
	icons := map[string]bool{}
	for _, b := range box.Brushes {
		icons[b.Icon] = true
	}
	if len(icons) != len(brushNames) {
		t.Errorf("%d brushes have %d different icons", len(brushNames), len(icons))
	}
}
