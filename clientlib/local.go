package clientlib

import (
	"time"

	"github.com/compositord/compositord/layout/style"
)

// What widgets are made with, besides elements.

// Of returns the element that a widget renders, so that it can be styled, keyed or
// named. A view is put in a box, and nil gives an element that shows nothing.
func Of(child Child) Element {
	e := nothing
	if view, _ := expand(child, &e); view != nil {
		return Grid(view)
	}
	return e
}

// Stateful returns a box whose children come from build, which is called whenever
// the box is rendered. The state starts as the zero S, and lasts as long as the box
// keeps its identity. It is for what a widget's user need not know, such as whether
// a menu is open.
func Stateful[S any](build func(state *S) []Child) Element {
	return Box().behave(func(b *behavior) {
		b.build = func(n *node, _ *tree) []Child { return build(localState[S](n)) }
	})
}

// After returns an element that shows nothing, and calls handler once it has been
// rendered for a time. Removing it cancels the call, and another delay starts afresh.
func After(delay time.Duration, handler func()) Element {
	return listen(Box().Display(style.DisplayNone), eventTimeout, handler).behave(func(b *behavior) {
		b.build = func(n *node, t *tree) []Child {
			localState[timeout](n).start(t, n, delay)
			return nil
		}
	})
}

// childrenOf returns what the box n, now rendered as e, holds. With a nil tree it only looks, and starts no timer.
func (n *node) childrenOf(e *Element, t *tree) []Child {
	if build := e.detail.does().build; build != nil {
		return build(n, t)
	}
	n.dropLocal()
	return e.body.children()
}

func localState[S any](n *node) *S {
	if n.content == nil {
		n.content = new(content)
	}
	state, kept := n.content.local.(*S)
	if !kept {
		n.dropLocal()
		state = new(S)
		n.content.local = state
	}
	return state
}

func (n *node) dropLocal() {
	if n.content == nil {
		return
	}
	if t, timed := n.content.local.(*timeout); timed {
		t.stop()
	}
	n.content.local = nil
}

// timeout is the state of an [After].
type timeout struct {
	delay time.Duration
	timer *time.Timer // nil once stopped
}

func (o *timeout) start(t *tree, n *node, delay time.Duration) {
	if t == nil || o.timer != nil && o.delay == delay {
		return
	}
	o.stop()
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		t.app.Update(func() {
			if o.timer == timer {
				n.target().deliver(occurrence{kind: eventTimeout})
			}
		})
	})
	o.delay, o.timer = delay, timer
}

func (o *timeout) stop() {
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
}
