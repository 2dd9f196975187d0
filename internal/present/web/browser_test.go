//go:build browser

package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A tab is the real page in headless Chromium. Anything that the page logs, such as a breach of its content policy, fails the test.
type tab struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, config Config) tab {
	url := start(t, config).url
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1360, 900), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	ctx, cancel := context.WithTimeout(ctx, 4*patience)
	b := tab{t, ctx}
	logged := make(chan struct{})
	t.Cleanup(func() { cancel(); closeTab(); stopBrowser(); <-logged })
	messages := chromedp.Console(ctx)
	go func() {
		defer close(logged)
		for message, err := range messages {
			// A request about a level that has just been replaced is refused with 409, which the page expects.
			if err == nil && !strings.Contains(message.Text, "409") {
				t.Errorf("the page logged: %s", message.Text)
			}
		}
	}()
	b.do(chromedp.Navigate(url))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

// see waits until the element is displayed and has the text.
func (b tab) see(id, want string) {
	b.Helper()
	expression := fmt.Sprintf(`(e => e?.checkVisibility() ? e.value ?? e.textContent : "(hidden)")(document.getElementById(%q))`, id)
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if got := evaluate[string](b, expression); strings.Contains(got, want) {
			return
		} else if time.Now().After(deadline) {
			b.Fatalf("#%s shows %q, want %q", id, got, want)
		}
	}
}

func (b tab) click(selector string) { b.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

func (b tab) press(keys ...string) { b.Helper(); b.do(chromedp.KeyEvent(strings.Join(keys, ""))) }

// cell returns where the middle of a cell is in the window, for a map of one floor with cells of 40 pixels.
func (b tab) cell(column, row float64) (x, y float64) {
	at := evaluate[[2]float64](b, fmt.Sprintf(`(p => [p.x, p.y])(new DOMPoint(%v, %v).matrixTransform(camera.getScreenCTM()))`, 40*column+20, 40*row+20))
	return at[0], at[1]
}

func TestBrowserFollowsTheFile(t *testing.T) {
	file := tempFile(t, "level.toml", oneKey)
	b := open(t, Config{File: file})
	b.see("verdict", "fail")
	b.see("overlay", "fatal move")

	save(t, file, oneKey[:len(oneKey)/2])
	b.see("problem", "level.toml:")
	b.see("overlay", "fatal move")

	save(t, file, strings.Replace(oneKey, "#.D.k", "#...k", 1))
	b.see("verdict", "pass")
	b.see("problem", "(hidden)")
	b.see("counter", "Move 4 of 4")
}

func TestBrowserPlaysAWitness(t *testing.T) {
	legend, _, _ := strings.Cut(oneKey, "grid")
	b := open(t, Config{File: tempFile(t, "level.toml", legend+"grid = '.D"+strings.Repeat(".", 20)+"k@D>'")})
	b.see("answers", "all in reach")
	b.see("counter", "Move 22 of 22")
	b.click("#view-finding-1")
	b.see("held", "key")
	b.see("overlay", "fatal move")
	b.see("held", "nothing")

	b.do(chromedp.Focus(chromedp.CSS("#scrubber")))
	b.press(kb.Home, kb.ArrowRight)
	b.see("counter", "Move 1 of 22")
	b.see("held", "key")
}

func TestBrowserPlaysIntoASoftlock(t *testing.T) {
	b := open(t, Config{File: tempFile(t, "level.toml", oneKey)})
	b.see("verdict", "fail")
	b.click("#mode-play")
	b.see("play-title", "Still winnable")
	// Both keys come before the server can answer the first, and the refusal of the second must stay on show.
	evaluate[[]bool](b, `[1, 2].map(() => document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowUp"})))`)
	b.see("play-note", "Move 1")
	b.see("held", "key")
	b.see("refusal", "wall")
	b.press(kb.ArrowLeft, kb.ArrowLeft, kb.ArrowLeft)
	b.see("play-title", "Soft-locked")
	b.see("play-note", "Move 4, cost 4. No win remains: move 3 was fatal")
	b.press("zz")
	b.see("play-title", "Still winnable")
	b.press(kb.ArrowRight, kb.ArrowRight, kb.ArrowRight, kb.ArrowRight)
	b.see("play-title", "Won")
}

func TestBrowserPaintsAWall(t *testing.T) {
	b := open(t, Config{})
	b.see("verdict", "pass")
	b.see("overlay", "red_key")
	b.do(chromedp.MouseClickXY(b.cell(17, 4))) // behind the last door
	b.see("verdict", "fail")
	b.see("findings", "unwinnable")
	b.click("summary")
	b.see("source", "#.....#.~~g~~.#..#..#")

	b.do(chromedp.Focus(chromedp.CSS("#map")))
	b.press("z")
	b.see("verdict", "pass")
	b.press(kb.ArrowDown, kb.ArrowDown, " ") // before that door
	b.see("source", "#.....#..~~~..#..#..#")
	b.see("verdict", "fail")
}

func TestBrowserDownloadsThePaintedLevel(t *testing.T) {
	b := open(t, Config{})
	folder := t.TempDir()
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}); err != nil {
		t.Fatal(err)
	}
	b.see("overlay", "red_key")
	b.do(chromedp.MouseClickXY(b.cell(17, 4)))
	b.see("verdict", "fail")
	b.click("#download")
	want := evaluate[string](b, `document.getElementById("source").value`)
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		if got, err := os.ReadFile(filepath.Join(folder, playgroundName)); string(got) == want {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("the download is %q (%v), want %q", got, err, want)
		}
	}
}

func TestBrowserPansAndZooms(t *testing.T) {
	b := open(t, Config{File: tempFile(t, "level.toml", oneKey)})
	b.see("overlay", "fatal move")
	x, y := b.cell(1, 1)
	b.do(chromedp.DragAndDropXY(x, y, x+50, y+30))
	if movedX, movedY := b.cell(1, 1); int(movedX-x+0.5) != 50 || int(movedY-y+0.5) != 30 {
		t.Errorf("a drag moved the map by %v, %v", movedX-x, movedY-y)
	}
	scale := func() float64 { return evaluate[float64](b, "camera.getScreenCTM().a") }
	before := scale()
	if b.press("+"); scale() <= before {
		t.Errorf("the scale went from %v to %v", before, scale())
	}
}

func TestBrowserKeepsNamesAsText(t *testing.T) {
	const name = `</title><b id="leak">&`
	level := strings.ReplaceAll(oneKey, `"key"`, strconv.Quote(name)) + "name = " + strconv.Quote(name) + "\n[[floor]]\ngrid = '.'\n"
	b := open(t, Config{File: tempFile(t, "level.toml", level)})
	for _, id := range []string{"findings", "steps", "legend", "ground", "overlay"} {
		b.see(id, name)
	}
	if evaluate[bool](b, `document.getElementById("leak") !== null`) {
		t.Error("a name became an element")
	}
}
