package clientlib

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/compositord/compositord/ipc"
)

// Ref gives commands to the element that [Element.Ref] attaches it to. The zero
// value is ready, and must not be copied.
//
// Its methods are safe on any goroutine, do not wait, and render no view. A command
// acts in order with updates, after the next render, so a handler can show an
// element and focus it. While no element has the Ref, the last command of each
// kind waits for one.
type Ref struct {
	list atomic.Pointer[list]
	// text is that of SetText until an editor takes it, which must be before any typing that waits.
	text atomic.Pointer[string]

	mu      sync.Mutex
	app     *App // the last to show the element
	tree    *tree
	node    *node
	waiting []command
}

// Focus gives the element the keyboard, and scrolls it into view. An element that
// cannot have it, such as the box around a widget, passes it to its first tab stop.
func (r *Ref) Focus() { r.post(command{verb: focus}) }

// Blur takes the keyboard away, if the element has it or, being one that passes it on, holds it.
func (r *Ref) Blur() { r.post(command{verb: blur}) }

// Glide says whether a scroll is animated.
type Glide bool

// The ways to scroll.
const (
	Jump   Glide = false
	Smooth Glide = true
)

// Reveal scrolls the element's ancestors as little as brings it into view.
func (r *Ref) Reveal(how Glide) {
	r.post(command{verb: reveal, to: ipc.ScrollTarget{Smooth: bool(how)}})
}

// ScrollTo scrolls the element to a distance from its start.
func (r *Ref) ScrollTo(x, y float64, how Glide) { r.scroll(ipc.ScrollTo, 0, x, y, how) }

// ScrollBy scrolls the element further.
func (r *Ref) ScrollBy(x, y float64, how Glide) { r.scroll(ipc.ScrollBy, 0, x, y, how) }

// ScrollToEnd scrolls the element to its bottom.
func (r *Ref) ScrollToEnd(how Glide) { r.scroll(ipc.ScrollToEnd, 0, 0, 0, how) }

// ScrollToRow scrolls a [List] until a row is at its top. Like the two that follow,
// it takes an index out of range as the nearest row.
func (r *Ref) ScrollToRow(index int, how Glide) { r.scroll(ipc.ScrollTo, index, 0, 0, how) }

// CenterRow scrolls a [List] until a row is in its middle.
func (r *Ref) CenterRow(index int, how Glide) { r.scroll(ipc.ScrollToCenter, index, 0, 0, how) }

// RevealRow scrolls a [List] as little as brings a row into view.
func (r *Ref) RevealRow(index int, how Glide) { r.scroll(ipc.ScrollToShow, index, 0, 0, how) }

func (r *Ref) scroll(mode ipc.ScrollMode, row int, x, y float64, how Glide) {
	r.post(command{verb: scroll, to: ipc.ScrollTarget{Mode: mode, Row: uint64(max(row, 0)), Offset: point(x, y), Smooth: bool(how)}})
}

// Select sets the selection of an [Editor], a [List] or a selectable text.
func (r *Ref) Select(s Selection) { r.post(command{verb: selectText, selection: s.wire()}) }

// SelectAll selects all the text.
func (r *Ref) SelectAll() { r.post(command{verb: selectAll}) }

// SetText replaces the text of an [Editor], and does not call OnChange. It is for
// an editor that is not bound to a value.
func (r *Ref) SetText(text string) {
	r.text.Store(&text)
	r.post(command{verb: setText})
}

// NotifyRow has the [List] render the row with a key again, and nothing else. If
// that row does not exist just now, it costs one lookup and wakes nothing.
func (r *Ref) NotifyRow(key any) {
	if l := r.list.Load(); l != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		if row := l.byKey[key]; row != nil {
			row.Notify()
		}
	}
}

// NotifyRows has the [List] render all the rows that exist again, but not its owner.
func (r *Ref) NotifyRows() {
	if l := r.list.Load(); l != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, row := range l.byKey {
			row.Notify()
		}
	}
}

func (r *Ref) post(c command) {
	c.ref = r
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.app == nil {
		r.wait(c)
		return
	}
	app := r.app
	app.Update(func() {
		if t, _ := r.find(app, c); t != nil {
			t.enqueue(c)
		}
	})
}

// find returns the element. If app shows none, c waits for one.
func (r *Ref) find(app *App, c command) (*tree, *node) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.node == nil || r.app != app {
		r.wait(c)
		return nil, nil
	}
	return r.tree, r.node
}

func (r *Ref) wait(c command) {
	r.waiting = append(slices.DeleteFunc(r.waiting, func(old command) bool { return old.verb == c.verb }), c)
}

func (r *Ref) attach(t *tree, n *node) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.app, r.tree, r.node = t.app, t, n
	r.list.Store(n.list())
	t.commands, r.waiting = append(t.commands, r.waiting...), nil
}

func (r *Ref) detach(n *node) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.node == n {
		r.tree, r.node = nil, nil
		r.list.Store(nil)
	}
}
