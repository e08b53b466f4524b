package scene

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
)

// measurer gives layout the sizes of leaves.
type measurer Scene

// Measure implements [layout.Measurer].
func (m *measurer) Measure(leaf layout.Node, width geom.Unit) layout.Metrics {
	nd := m.nodes[leaf]
	switch nd.kind {
	case ipc.KindText:
		return layout.Metrics(nd.paragraph.Measure(&nd.style.Text.Flow, width))
	case ipc.KindEditor:
		return layout.Metrics(nd.extra.field.Measure(width))
	default:
		size := nd.naturalSize()
		return layout.Metrics{Size: size, Baseline: size.H, LastBaseline: size.H}
	}
}

// naturalSize returns the size of an image or a path that nothing constrains.
func (n *node) naturalSize() geom.Size {
	extra := n.peek()
	w, h := max(extra.path.high.X, 0), max(extra.path.high.Y, 0)
	if extra.picture != nil {
		w, h = float32(extra.picture.size.X), float32(extra.picture.size.Y)
	} else if view := extra.path.view; view.W > 0 && view.H > 0 {
		w, h = view.W, view.H
	}
	return geom.Size{W: geom.FromPx(float64(w)), H: geom.FromPx(float64(h))}
}
