package clientlib

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Side is where a popup goes. It flips to the other side if it does not fit.
type Side = ipc.Side

// The sides of an anchor.
const (
	Below   = ipc.Below
	Above   = ipc.Above
	RightOf = ipc.RightOf
	LeftOf  = ipc.LeftOf
)

func floating(popup ipc.Popup, children []Child) Element {
	return Column(children...).behave(func(b *behavior) { b.popup = popup })
}

// Popup returns a column that floats below its parent, the anchor, over all else
// and unclipped. It is shown for as long as it is rendered, and takes no room.
// Percentages in its size refer to the anchor.
func Popup(children ...Child) Element { return floating(ipc.Popup{Side: Below}, children) }

// PopupAt returns a [Popup] at a point of its parent, such as that of a context click.
func PopupAt(x, y float64, children ...Child) Element {
	return floating(ipc.Popup{Side: Below, AtPoint: true, At: point(x, y)}, children)
}

// Tooltip returns a [Popup] that the daemon shows while the pointer rests on its parent.
func Tooltip(children ...Child) Element {
	return floating(ipc.Popup{Side: Below, Align: ipc.PopupCenter, Gap: 4 * geom.Px, Tooltip: true}, children)
}

// Modal returns a backdrop that covers the window, with its children in the middle.
// It takes the focus, keeps it, and gives it back when it goes.
func Modal(children ...Child) Element {
	return floating(ipc.Popup{Side: ipc.WholeWindow, TrapsFocus: true}, children).Center()
}

// Place puts a popup or tooltip on a side of its anchor, gap pixels away, and at the
// [Start], [Center] or [End] of that side.
func (e Element) Place(side Side, along Alignment, gap float32) Element {
	return e.behave(func(b *behavior) {
		b.popup.Side, b.popup.Gap = side, geom.FromPx(float64(gap))
		switch along {
		case style.AlignCenter:
			b.popup.Align = ipc.PopupCenter
		case style.AlignEnd:
			b.popup.Align = ipc.PopupEnd
		default:
			b.popup.Align = ipc.PopupStart
		}
	})
}

// TrapFocus makes a popup treat the focus as a [Modal] does, as a menu should.
func (e Element) TrapFocus() Element {
	return e.behave(func(b *behavior) { b.popup.TrapsFocus = true })
}

// OnDismiss lets Escape or a press outside hide a popup or modal at once. The
// handler should stop rendering it: one that is still rendered shows again.
func (e Element) OnDismiss(handler func()) Element { return listen(e, ipc.Dismiss, handler) }

func (d *detail) popup() ipc.Popup {
	popup := d.does().popup
	popup.Dismissible = popup.Side != ipc.NoPopup && d.listeners.has(ipc.Dismiss)
	return popup
}
