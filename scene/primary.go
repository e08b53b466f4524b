package scene

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
)

// offerPrimary makes what the user has just selected in owner the primary
// selection. Secret text is not offered, nor rows that only the client has.
func (s *Scene) offerPrimary(owner layout.Node) {
	if owner == 0 {
		return
	}
	var selected string
	if field := s.nodes[owner].peek().field; field != nil {
		selected = field.SelectedText()
	} else {
		selected, _ = s.selectedText(owner)
	}
	if selected != "" {
		s.options.Host.SetPrimary(selected)
	}
}

// pastePrimary asks for the primary selection, to insert where an editor was pressed.
func (s *Scene) pastePrimary(hit *view) {
	if hit.node == 0 || s.nodes[hit.node].kind != ipc.KindEditor {
		return
	}
	if field := s.nodes[hit.node].extra.field; !field.Config().ReadOnly {
		field.Press(hit.inContent(s.pointer.at), 1, false)
		s.edited(hit.node)
		s.focus.pasteTo = s.ref(hit.node)
		s.options.Host.RequestPrimary()
	}
}
