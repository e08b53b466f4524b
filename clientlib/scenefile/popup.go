package scenefile

import (
	ui "github.com/compositord/compositord/clientlib"
)

var (
	open      = define("open", flagType, "Whether it is shown. It is by default, until the user dismisses it.")
	side      = define("side", oneOf[int]("side", "below", "above", "right", "left"), "Where a popup goes, from its parent. It flips if it does not fit.")
	trapFocus = define("trap-focus", flagType, "Makes a popup take the focus, keep it, and give it back when it closes.")

	sides = []ui.Side{ui.Below, ui.Above, ui.RightOf, ui.LeftOf}
)

var popupKind = &kind{name: "popup", keys: keyChildren | open.bit | side.bit | trapFocus.bit, entry: open.bit, render: func(n *node) ui.Element {
	e := ui.Popup(n.children...).Place(sides[side.of(&n.content)], ui.Start, 0).OnDismiss(n.closer(Event{Kind: Dismiss}))
	if trapFocus.of(&n.content) {
		return e.TrapFocus()
	}
	return e
}}

func (n *node) isOpen() bool { return entered(n, open.or(&n.content, true)) }

// closer returns a handler that hides n and reports an event.
func (n *node) closer(event Event) func() {
	enter := n.enterer()
	return func() {
		enter(false)
		n.report(event)
	}
}
