package clientlib

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
)

// Event is something that the user did to an element. Lengths are logical pixels.
type Event struct {
	// X and Y are the pointer's place, from the element's top left corner.
	X, Y float64
	// DX and DY are how far a drag has come since it started, or how far the wheel would scroll.
	DX, DY float64
	// Width and Height are the element's size.
	Width, Height float64
	Mods          Mods
	// Key names the key of [Element.OnKey], as in a shortcut: "a", "enter", "f5".
	Key string
	// Text is what was typed, for [Element.OnText].
	Text string

	passed *bool
	node   *node
}

// Forward is 1 if the element's rows run from left to right, as X and DX do, and -1 if
// they run from right to left. Call it within the handler.
func (e Event) Forward() float64 {
	if e.node.computed().Layout.Direction == style.RTL {
		return -1
	}
	return 1
}

// Pass hands the event on, once the handler returns, to the nearest ancestor with
// a handler of the same kind, in any view. Its place and size stay as they are.
func (e Event) Pass() {
	if e.passed != nil {
		*e.passed = true
	}
}

// Mods is a set of modifier keys.
type Mods uint8

// The modifier keys.
const (
	Shift Mods = 1 << iota
	Control
	Alt
	Super
)

// ScrollPosition is how far something is scrolled.
type ScrollPosition struct {
	// Row is the one at the top of a [List], and Y then counts from its top.
	Row   int
	X, Y  float64
	AtEnd bool
}

// listener is a link in an element's immutable list of handlers, newest first.
type listener struct {
	kind    ipc.EventKind
	handler any // a function of the kind's type, or a *shortcut
	next    *listener
}

// The kinds of event that come from mirrors and timers. They lie outside every mask.
const (
	eventFocus ipc.EventKind = 32 + iota
	eventBlur
	eventChange
	eventSelect
	eventTimeout
)

func listen[F func() | func(Event) | func(string) | func(float64, float64) | func(ScrollPosition) | func(Selection) | *shortcut](
	e Element, kind ipc.EventKind, handler F,
) Element {
	if handler != nil {
		e.detail = e.detail.clone()
		e.detail.listeners = &listener{kind, handler, e.detail.listeners}
	}
	return e
}

func (l *listener) mask() (mask ipc.EventMask) {
	for ; l != nil; l = l.next {
		mask |= l.kind.Mask()
	}
	return mask
}

func (l *listener) has(kind ipc.EventKind) bool {
	return l != nil && (l.kind == kind || l.next.has(kind))
}

// OnClick adds a handler for a click on e, or on a descendant that has none. Enter
// and Space click a [Element.Focusable] element too.
//
// After any handler, the view that rendered e is notified. A nil handler adds nothing.
func (e Element) OnClick(handler func()) Element { return listen(e, ipc.Click, handler) }

// OnClickAt is [Element.OnClick] for a handler that needs the place or the modifiers.
func (e Element) OnClickAt(handler func(Event)) Element { return listen(e, ipc.Click, handler) }

// OnDoubleClick adds a handler that follows the second of two quick clicks.
func (e Element) OnDoubleClick(handler func()) Element { return listen(e, ipc.DoubleClick, handler) }

// OnContextClick adds a handler for the secondary button and the menu key. See [PopupAt].
func (e Element) OnContextClick(handler func(Event)) Element {
	return listen(e, ipc.ContextClick, handler)
}

// OnDragStart adds a handler for a press of the primary button.
func (e Element) OnDragStart(handler func(Event)) Element { return listen(e, ipc.DragStart, handler) }

// OnDrag adds a handler for each movement after a press on e, wherever the pointer goes.
func (e Element) OnDrag(handler func(Event)) Element { return listen(e, ipc.DragMove, handler) }

// OnDragEnd adds a handler for the release after a press on e.
func (e Element) OnDragEnd(handler func(Event)) Element { return listen(e, ipc.DragEnd, handler) }

// OnEnter adds a handler for the pointer coming over e. For looks alone, use [Element.Hover].
func (e Element) OnEnter(handler func()) Element { return listen(e, ipc.Enter, handler) }

// OnLeave adds a handler for the pointer leaving e.
func (e Element) OnLeave(handler func()) Element { return listen(e, ipc.Leave, handler) }

// OnWheel adds a handler for the wheel, which then scrolls neither e nor its ancestors.
func (e Element) OnWheel(handler func(Event)) Element { return listen(e, ipc.Wheel, handler) }

// OnKey adds a handler for every key that no editor, shortcut or Tab uses while the
// focus is on or below e. Those keys then do not scroll, so for a few known ones
// prefer [Element.Shortcut].
func (e Element) OnKey(handler func(Event)) Element { return listen(e, ipc.KeyDown, handler) }

// OnText adds a handler for text typed while the focus is on or below e, in no editor.
func (e Element) OnText(handler func(Event)) Element { return listen(e, ipc.TextInput, handler) }

// OnResize adds a handler that is told e's size once it is laid out, and after each change.
func (e Element) OnResize(handler func(width, height float64)) Element {
	return listen(e, ipc.Resize, handler)
}

// OnFocus adds a handler for the keyboard coming to e or a descendant, from outside.
func (e Element) OnFocus(handler func()) Element { return listen(e, eventFocus, handler) }

// OnBlur adds a handler for the keyboard leaving e and its descendants, to another element or to none.
func (e Element) OnBlur(handler func()) Element { return listen(e, eventBlur, handler) }

// OnScroll adds a handler for each frame in which e has scrolled.
func (e Element) OnScroll(handler func(ScrollPosition)) Element {
	return listen(e, ipc.Scroll, handler)
}

// OnSelect adds a handler for the selection of an [Editor], a [List] or a selectable text.
func (e Element) OnSelect(handler func(Selection)) Element { return listen(e, eventSelect, handler) }
