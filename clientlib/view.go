package clientlib

import (
	"sync"
	"sync/atomic"
)

// Child is anything that can be shown: an [Element], a [View], or a widget. A
// widget is any other type with a Render method. It has no state of its own, and
// is rendered as part of the view that uses it. A nil Child shows nothing.
type Child interface {
	Render() Child
}

// View is a [Child] with a snapshot of its own: a pointer to a struct that embeds
// [Base]. It can be in one place at a time, and keeps its nodes when it moves
// within a window. If it is a [fmt.Stringer], errors name it by its String.
type View interface {
	Child
	base() *Base
}

// Base makes a [View] of the struct that embeds it. The zero value is ready.
type Base struct {
	notified atomic.Bool
	mount    atomic.Pointer[mount] // nil while the view is not shown

	mu    sync.Mutex
	app   *App     // the last to show the view
	early []func() // updates that wait for there to be one
}

func (b *Base) base() *Base { return b }

// Notify says that the view would now render differently. Any number of calls
// between two frames give one render. It is safe on any goroutine, never blocks,
// and does nothing to a view that is not shown.
func (b *Base) Notify() {
	if b.notified.Swap(true) {
		return
	}
	if m := b.mount.Load(); m != nil {
		m.tree.onNotify(m)
	}
}

// Update runs change on the UI goroutine and notifies the view. It is how other
// goroutines change a view's state, and it does not wait. Changes run in order;
// those made before the view is first shown run just before its first render.
func (b *Base) Update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.app == nil {
		b.early = append(b.early, change)
		return
	}
	b.app.post(task{run: change, notify: b})
}

// join ties the view to the app that shows it.
func (b *Base) join(app *App) {
	b.mu.Lock()
	early := b.early
	b.app, b.early = app, nil
	b.mu.Unlock()
	for _, change := range early {
		change()
	}
}

// Each returns a child for every item.
func Each[T any, C Child](items []T, child func(T) C) []Child {
	children := make([]Child, len(items))
	for i, item := range items {
		children[i] = child(item)
	}
	return children
}

// Children converts a slice of views, widgets or elements, to be spread into a box.
func Children[C Child](items []C) []Child {
	return Each(items, func(c C) C { return c })
}

// If returns child when condition holds, and otherwise nil, which keeps the
// child's position so that its siblings keep theirs.
func If(condition bool, child Child) Child {
	if condition {
		return child
	}
	return nil
}
