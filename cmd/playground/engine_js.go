package main

import (
	"context"
	"encoding/json"
	"fmt"
	"syscall/js"
	"time"

	"github.com/latchkey/latchkey/internal/present/web/session"
)

const (
	timeout = time.Minute
	memory  = 1 << 30 // WebAssembly has 4 GiB at most, and never gives any back
	// slice is how long a search runs before messages are read: about a frame of the screen.
	slice = 15 * time.Millisecond
)

var self = js.Global()

// main is the playground's engine: a session that takes its requests from a web worker's messages. The page's worker.js starts it.
func main() {
	ctx := context.Background()
	s := session.New(ctx, session.Config{Playground: true, Timeout: timeout, Memory: memory, Yield: yielder()})
	running := map[int]context.CancelFunc{} // there is one thread
	self.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0].Get("data")
		id := message.Get("id").Int()
		if message.Get("name").IsUndefined() {
			if withdraw := running[id]; withdraw != nil {
				withdraw()
			}
			return nil
		}
		ctx, cancel := context.WithCancel(ctx)
		running[id] = cancel
		go func() {
			defer cancel()
			defer delete(running, id)
			defer func() { // as a server would, so that one request cannot end them all
				if fault := recover(); fault != nil {
					post(map[string]any{"id": id, "error": fmt.Sprint("a bug in latchkey: ", fault)})
				}
			}()
			if reply, err := s.Call(ctx, message.Get("name").String(), []byte(message.Get("request").String())); err != nil {
				post(map[string]any{"id": id, "error": err.Error()})
			} else {
				post(map[string]any{"id": id, "reply": string(reply)})
			}
		}()
		return nil
	}))
	s.Watch(ctx, func(news session.News) error {
		data, err := json.Marshal(news)
		post(map[string]any{"news": string(data)})
		return err
	})
}

func post(message map[string]any) { self.Call("postMessage", message) }

// yielder returns a function that, once a slice is used up, waits until the worker has read its messages.
// Nothing else interrupts a goroutine here. A message to oneself comes back sooner than a timer would.
func yielder() func() {
	channel, resumed := self.Get("MessageChannel").New(), time.Now()
	var waiting []chan struct{}
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(waiting[0])
		waiting, resumed = waiting[1:], time.Now()
		return nil
	}))
	return func() {
		if time.Since(resumed) >= slice {
			turn := make(chan struct{})
			waiting = append(waiting, turn)
			channel.Get("port2").Call("postMessage", nil)
			<-turn
		}
	}
}
