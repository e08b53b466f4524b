package clientlib

import (
	"context"
	"reflect"
	"sync"
	"sync/atomic"
)

// Child is anything that can be shown: an [Element], a [View], or a widget. A
// widget is any other type with a Render method. It has no state of its own, and
// is rendered as part of the view that uses it. A nil Child or pointer shows nothing.
type Child interface {
	Render() Child
}

func isNil(child Child) bool {
	value := reflect.ValueOf(child)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}

// View is a [Child] with a snapshot of its own: a pointer to a struct that embeds
// [Base]. It can be in one place at a time, and keeps its nodes when it moves
// within a window. If it is a [fmt.Stringer], errors name it by its String.
type View interface {
	Child
	base() *Base
}

// Mounter is a [View] with work to do while it is shown, such as a [Feed].
type Mounter interface {
	// Mount is called on the UI goroutine when the view enters a window, before its
	// first render there. ctx ends when it leaves, or the window closes. A move
	// within a window is neither.
	Mount(ctx context.Context)
}

// Unmounter is a [View] with something to do when it leaves its window.
type Unmounter interface {
	// Unmount is called on the UI goroutine, after the context of [Mounter.Mount] has ended.
	Unmount()
}

// Base makes a [View] of the struct that embeds it. The zero value is ready.
type Base struct {
	notified atomic.Bool
	mount    atomic.Pointer[mount] // nil while the view is not shown

	mu    sync.Mutex
	app   *App   // the last to show the view
	early []task // updates that wait for there to be one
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

// Surface returns the window that shows the view, to close or configure it, or nil if
// none does. It is safe on any goroutine.
func (b *Base) Surface() *Surface {
	if m := b.mount.Load(); m != nil {
		return m.tree.surface
	}
	return nil
}

// Update runs change on the UI goroutine and notifies the view. It is how other
// goroutines change a view's state, and it does not wait. Changes run in order;
// those made before the view is first shown run just before its first render.
func (b *Base) Update(change func()) { b.post(task{run: change, notify: b}) }

func (b *Base) post(t task) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.app == nil {
		b.early = append(b.early, t)
		return
	}
	b.app.post(t)
}

// join ties the view to the app that shows it.
func (b *Base) join(app *App) {
	b.mu.Lock()
	early := b.early
	b.app, b.early = app, nil
	b.mu.Unlock()
	for _, t := range early {
		t.run()
	}
}

// Set gives one of a view's fields a value, and notifies the view if that is new:
//
//	ui.Set(chart, &chart.Symbol, "AAPL")
//
// It is how a parent, or anything else on the UI goroutine, passes a property to a
// child. The parent is not rendered for it, and may call it in each of its own renders.
func Set[T comparable](view View, field *T, value T) {
	if *field != value {
		*field = value
		view.base().Notify()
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
