package scene

import (
	"strings"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/access"
)

func (a *Access) childrenOf(id access.ID) []access.ID {
	s := a.scene
	if id == access.Window {
		return []access.ID{s.accessID(s.root)}
	}
	children := s.tree.Children(a.node(id))
	ids := make([]access.ID, len(children))
	for i, child := range children {
		ids[i] = s.accessID(child)
	}
	return ids
}

// describe returns all of an object but its children.
func (a *Access) describe(id access.ID) access.Object {
	s := a.scene
	if id == access.Window {
		return access.Object{Semantics: ipc.Semantics{Label: s.window.Title}, Flags: s.windowFlags(), Count: 1}
	}
	n := a.node(id)
	nd, parent := s.nodes[n], s.tree.Parent(n)
	o := access.Object{
		ID: id, Parent: s.accessID(parent), Kind: nd.kind, Key: nd.name, Semantics: s.semanticsOf(n), Flags: s.flagsOf(n),
		Count: uint64(len(s.tree.Children(n))),
	}
	if o.Role == ipc.RoleNone && parent != 0 && s.nodes[parent].kind == ipc.KindList {
		if o.Role = ipc.RoleListItem; o.Label == "" {
			o.Label = strings.Join(s.appendContent(nil, n), " ")
		}
	}
	if tip := s.deref(nd.peek().tooltip); o.Description == "" && s.isTooltip(tip) {
		o.Description = strings.Join(s.appendContent(nil, tip), " ")
	}
	switch nd.kind {
	case ipc.KindText:
		o.Text = nd.text
		o.Anchor, o.Caret = s.selectedIn(n)
	case ipc.KindEditor:
		o.Text, o.Anchor, o.Caret = nd.extra.field.Shown()
	case ipc.KindList:
		o.First, o.Count = nd.extra.list.First, nd.extra.list.Count
	default:
	}
	return o
}

func flagIf(flag access.Flags, on bool) access.Flags {
	if on {
		return flag
	}
	return 0
}

func (s *Scene) windowFlags() access.Flags {
	return access.Visible | access.Enabled | flagIf(access.Showing, !s.slots.hidden) | flagIf(access.Active, s.focus.activated && !s.focus.inactive)
}

func (s *Scene) flagsOf(n layout.Node) access.Flags {
	nd := s.nodes[n]
	visible := nd.style.Paint.Visibility == style.Visible && (nd.view != nil || s.isOpen(n))
	flags := access.Enabled | flagIf(access.Visible, visible) | flagIf(access.Showing, visible && nd.view != nil) |
		flagIf(access.Focusable, nd.focusable()) | flagIf(access.Focused, s.focus.node == s.ref(n) && !s.focus.inactive) |
		flagIf(access.Clickable, nd.events&ipc.Click.Mask() != 0) | flagIf(access.HasMenu, nd.events&ipc.ContextClick.Mask() != 0) |
		flagIf(access.Selectable, nd.selectable()) | flagIf(access.Scrolls, nd.peek().scroller != nil)
	for up := range s.lineage(n) {
		flags &^= flagIf(access.Enabled|access.Focusable, s.nodes[up].traits&ipc.Disabled != 0)
	}
	if field := nd.peek().field; field != nil {
		config := field.Config()
		flags |= access.Selectable | flagIf(access.Editable, !config.ReadOnly) | flagIf(access.Secret, config.Secret) | flagIf(access.Multiline, config.Multiline)
	}
	return flags
}
