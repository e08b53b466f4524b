package clientlib

import (
	"math"

	"github.com/compositord/compositord/ipc"
)

// command is something to be done once, after a pass has rendered.
type command struct {
	verb verb
	// The element is node or, until the pass looks it up, that of ref. The clipboard needs none.
	ref       *Ref
	node      *node
	to        ipc.ScrollTarget
	selection ipc.Selection
	text      string
}

type verb uint8

const (
	focus verb = iota
	blur
	reveal
	scroll
	selectText
	selectAll
	setText
	showPopup
	setClipboard
	copyRows
)

// SetClipboard puts text on the clipboard.
func (s *Surface) SetClipboard(text string) {
	s.app.postTo(s.id, func(s *Surface) { s.tree.enqueue(command{verb: setClipboard, text: text}) })
}

// SetClipboard puts text on the clipboard, if the view is shown. It is safe on any goroutine.
func (b *Base) SetClipboard(text string) {
	if m := b.mount.Load(); m != nil {
		m.tree.app.Update(func() { m.tree.enqueue(command{verb: setClipboard, text: text}) })
	}
}

// enqueue asks for a pass that carries c.
func (t *tree) enqueue(c command) {
	t.commands = append(t.commands, c)
	t.onWork(false)
}

// prepareCommands finds each command's element, and does the client's part of it.
func (t *tree) prepareCommands() {
	for next := 0; next < len(t.commands); { // the rows that one renders may bring more
		c := t.commands[next]
		next++
		if c.ref != nil {
			var holder *tree
			if holder, c.node = c.ref.find(t.app, c); holder != t {
				if holder != nil {
					holder.enqueue(c)
				}
				continue
			}
		}
		if (c.node == nil || c.node.within(&t.top)) && t.prepare(&c) {
			t.issued = append(t.issued, c)
		}
	}
	t.commands = emptied(t.commands)
}

// prepare reports whether c has anything to send.
func (t *tree) prepare(c *command) bool {
	l := c.node.list()
	switch c.verb {
	case focus:
		if !c.node.takesFocus() {
			c.node = c.node.firstTabStop()
		}
		return c.node != nil
	case blur:
		return t.focused == c.node || !c.node.takesFocus() && t.focused.within(c.node)
	case scroll:
		if l != nil {
			t.anticipate(l, c.to)
		}
	case selectAll:
		c.verb, c.selection.Caret.Offset = selectText, math.MaxInt32
		if l != nil {
			c.selection.Caret.Row = ipc.MaxRows
		}
		return t.prepare(c)
	case selectText:
		if l != nil {
			c.selection = l.selectRows(c.selection)
		}
	case setText:
		t.takeText(c.node, c.ref)
		return false
	case copyRows:
		c.verb, c.text = setClipboard, t.selectedText(l)
	default:
	}
	return true
}

func (t *tree) sendCommands(commands []command) {
	for _, c := range commands {
		n := c.node
		switch {
		case c.verb == setClipboard:
			t.ops.SetClipboard(c.text)
		case n.marks&markDestroyed != 0:
		case c.verb == focus:
			t.ops.Focus(n.id)
		case c.verb == blur:
			t.ops.Focus(0)
		case c.verb == reveal:
			t.ops.Reveal(n.id, c.to.Smooth)
		case c.verb == scroll:
			t.ops.Scroll(n.id, c.to)
		case c.verb == selectText:
			t.ops.Select(n.id, c.selection)
		case c.verb == showPopup && n.detail.does().popup.Side != ipc.NoPopup:
			t.ops.SetPopup(n.id, n.detail.popup())
		}
	}
}
