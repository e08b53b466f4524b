package scene

import (
	"strings"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
)

// copySelection puts the selected plain text on the clipboard, if key asks for that.
func (s *Scene) copySelection(key input.Key) bool {
	sel := &s.selection
	owner := s.deref(sel.owner)
	if key.Mods != input.Ctrl || key.Name != "c" && key.Name != "insert" || owner == 0 || sel.Anchor == sel.Caret {
		return false
	}
	if selected, known := s.selectedText(owner); known {
		s.options.Host.SetClipboard(selected)
	} else {
		s.options.Host.Send(ipc.CopyWanted{Surface: s.options.Surface, Serial: s.serial, Node: s.nodes[owner].id, Selection: sel.Selection})
	}
	return true
}

// selectedText returns the selected plain text, unless some of its rows are not here.
func (s *Scene) selectedText(owner layout.Node) (selected string, known bool) {
	start, end := s.selection.Ordered()
	rows := []layout.Node{owner}
	if nd := s.nodes[owner]; nd.kind == ipc.KindList {
		first, children := nd.extra.list.First, s.tree.Children(owner)
		if start.Row < first || end.Row >= first+uint64(len(children)) {
			return "", false
		}
		rows = children[start.Row-first : end.Row-first+1]
	}
	lines := make([]ipc.RowText, len(rows))
	for i, row := range rows {
		var parts []string
		for n := range s.texts(row) {
			if parts = append(parts, s.nodes[n].text); len(parts) == 1 {
				lines[i].RunsOn = s.nodes[n].traits&ipc.RunsOn != 0
			}
		}
		lines[i].Text = strings.Join(parts, "\t")
	}
	return s.selection.Cut(lines), true
}
