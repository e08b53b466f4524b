package clientlib

import (
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// The methods that style what the pointer and the keyboard do.

// The shapes of the pointer.
const (
	CursorDefault      = style.CursorDefault
	CursorPointer      = style.CursorPointer
	CursorText         = style.CursorText
	CursorCrosshair    = style.CursorCrosshair
	CursorColumnResize = style.CursorColumnResize
	CursorRowResize    = style.CursorRowResize
	CursorNone         = style.CursorNone
)

// Focus has the daemon apply s while e has the keyboard, in place of the focus ring.
func (e Element) Focus(s Style) Element { return e.styled(e.rule.apply(s.rule, style.Focus)) }

// Disabled has the daemon apply s while e is disabled by [Element.Disable].
func (e Element) Disabled(s Style) Element { return e.styled(e.rule.apply(s.rule, style.Disabled)) }

// Cursor sets the shape of the pointer over e and its descendants.
func (e Element) Cursor(v style.Cursor) Element { return e.keyword(property.Cursor, uint8(v)) }

// IgnorePointer lets the pointer through e and its descendants, to what lies beneath.
func (e Element) IgnorePointer() Element {
	return e.keyword(property.PointerEvents, uint8(style.PointerNone))
}

// Selectable lets the user select and copy the texts in e. In a [List], a selection runs across rows.
func (e Element) Selectable() Element { return e.keyword(property.UserSelect, uint8(style.SelectText)) }

// Scroll lets the user scroll what does not fit in e, both ways. Children shrink
// to fit first, unless they have Shrink(0).
func (e Element) Scroll() Element { return e.Overflow(style.OverflowAuto) }

// ScrollX is [Element.Scroll] sideways only.
func (e Element) ScrollX() Element {
	return e.Clip().keyword(property.OverflowX, uint8(style.OverflowAuto))
}

// ScrollY is [Element.Scroll] up and down only.
func (e Element) ScrollY() Element {
	return e.Clip().keyword(property.OverflowY, uint8(style.OverflowAuto))
}

// Sticky keeps e at least top pixels below the top of what scrolls it, while its parent is in view.
func (e Element) Sticky(top float32) Element {
	return e.keyword(property.Position, uint8(style.Sticky)).Top(top)
}

// CaretColor sets the colour of an editor's caret.
func (e Element) CaretColor(c Color) Element { return e.color(c, properties(property.CaretColor)) }

// SelectionColor sets the colour behind selected text.
func (e Element) SelectionColor(c Color) Element {
	return e.color(c, properties(property.SelectionColor))
}

// PlaceholderColor sets the colour of an editor's placeholder.
func (e Element) PlaceholderColor(c Color) Element {
	return e.color(c, properties(property.PlaceholderColor))
}
