package clientlib

import (
	"container/heap"
	"context"
	"time"
)

// Every runs tick on the UI goroutine once in each period, until ctx or the app
// ends. Ticks that fall due while that goroutine is busy come as one. It costs
// fewer wake-ups than a [time.Ticker] and [App.Update] do, and like
// [time.NewTicker] it panics unless period is positive.
func (a *App) Every(ctx context.Context, period time.Duration, tick func()) {
	if period <= 0 {
		panic("clientlib: the period of Every must be positive")
	}
	t := &ticker{ctx: ctx, period: period, tick: tick, due: time.Now().Add(period)}
	a.Update(func() {
		heap.Push(&a.tickers, t)
		context.AfterFunc(ctx, func() {
			a.Update(func() { heap.Remove(&a.tickers, t.index) })
		})
	})
}

// Every is [App.Every] for a view, which is notified after each change. Call it
// from [Mounter.Mount], with that context.
func (b *Base) Every(ctx context.Context, period time.Duration, change func()) {
	b.post(task{run: func() {
		b.app.Every(ctx, period, func() {
			change()
			b.Notify()
		})
	}})
}

type ticker struct {
	ctx    context.Context
	period time.Duration
	tick   func()
	due    time.Time
	index  int // in its heap
}

// runTickers runs those that are due, and has the UI goroutine wake for the next.
func (a *App) runTickers() {
	if len(a.tickers) == 0 {
		return
	}
	for now := time.Now(); !a.tickers[0].due.After(now); {
		t := a.tickers[0]
		t.due = now.Add(t.period - now.Sub(t.due)%t.period)
		if heap.Fix(&a.tickers, 0); t.ctx.Err() == nil {
			a.turns++
			t.tick()
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.wakeAt(a.tickers[0].due)
}

// tickers is a heap, with the one that is due first on top.
type tickers []*ticker

func (h tickers) Len() int           { return len(h) }
func (h tickers) Less(i, j int) bool { return h[i].due.Before(h[j].due) }

func (h tickers) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *tickers) Push(x any) {
	t := x.(*ticker)
	t.index, *h = len(*h), append(*h, t)
}

func (h *tickers) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return t
}
