package clientlib

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// takesFocus reports whether n's element can have the keyboard itself.
func (n *node) takesFocus() bool {
	does := n.detail.does()
	return n.form == formEditor || does.slot != nil || does.traits&ipc.Focusable != 0
}

// firstTabStop returns the first element inside n that Tab would reach, or nil.
func (n *node) firstTabStop() *node {
	for _, child := range n.children {
		child = child.element()
		traits := child.detail.does().traits
		if traits&ipc.Disabled != 0 || child.undisplayed() {
			continue
		}
		if child.takesFocus() && traits&ipc.SkipTab == 0 {
			return child
		}
		if stop := child.firstTabStop(); stop != nil {
			return stop
		}
	}
	return nil
}

func (n *node) undisplayed() bool {
	return property.Compute(n.rule.resolve().declared, 0, nil).Layout.Display == style.DisplayNone
}
