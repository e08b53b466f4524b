package clientlib

import (
	"context"
	"time"
)

// maxBatch bounds what a feed holds, and so how long it keeps the UI goroutine at a time.
const maxBatch = 1024

// Feed passes what arrives on source to apply, on the UI goroutine, in order and
// in batches. If apply reports a change, view is notified. It must not keep the slice.
//
// An item that comes after a quiet spell is passed on at once. Others gather for a
// frame's time, or until there are 1,024. Nothing is received while a batch waits
// to be applied, so a sender that outruns the app blocks, and nothing piles up.
//
// Feed returns once source is closed and all of it is applied, or when ctx ends.
// What it has received by then is still applied. Start it from [Mounter.Mount]:
//
//	go ui.Feed(ctx, v, v.ticks, v.apply)
func Feed[T any](ctx context.Context, view View, source <-chan T, apply func(batch []T) (changed bool)) {
	var (
		batch   []T
		due     time.Time
		applied = make(chan struct{}, 1)
	)
	for open := true; open && ctx.Err() == nil; {
		if batch, open = gather(ctx, source, emptied(batch), due); len(batch) == 0 {
			return
		}
		due = time.Now().Add(idleFrame)
		view.base().post(task{run: func() {
			if apply(batch) {
				view.base().Notify()
			}
			applied <- struct{}{}
		}})
		select {
		case <-applied:
		case <-ctx.Done():
		}
	}
}

// gather waits for an item, and adds it to batch with all that come until due.
// It reports whether there may be more.
func gather[T any](ctx context.Context, source <-chan T, batch []T, due time.Time) (_ []T, open bool) {
	var expired <-chan time.Time // nil until there is an item, so that a quiet feed has no timer
	for len(batch) < maxBatch {
		var item T
		select {
		case item, open = <-source:
		default:
			if len(batch) > 0 && expired == nil {
				expired = time.After(time.Until(due))
			}
			select {
			case item, open = <-source:
			case <-expired:
				return batch, true
			case <-ctx.Done():
				return batch, false
			}
		}
		if !open {
			return batch, false
		}
		batch = append(batch, item)
	}
	return batch, true
}
